// A thirty-day cover is measured in blocks of an assumed length; the fix measures seconds and keeps the height only in a log.
pragma solidity 0.8.39;

library Calendar {
    function today() internal view returns (uint256) {
        return block.number / 6500; //-
        return block.timestamp / 1 days; //+
    }
}

contract TravelCover {
    mapping(address => uint256) public lastDay;
    address payable public immutable insurer = payable(msg.sender);
    event Covered(address indexed traveller, uint256 height);
    event Claimed(address indexed traveller, bytes32 evidence);

    function insure() external payable {
        require(msg.value == 0.02 ether, "wrong premium");
        lastDay[msg.sender] = Calendar.today() + 30;
        emit Covered(msg.sender, block.number);
        insurer.transfer(msg.value);
    }

    function claim(bytes32 evidence) external {
        require(Calendar.today() <= lastDay[msg.sender], "lapsed");
        emit Claimed(msg.sender, evidence);
    }
}
