// The modifier returns the change before the body records the sale; the fix returns it after the body.
pragma solidity 0.8.39;

abstract contract Priced {
    modifier costs(uint256 price) {
        require(msg.value >= price, "underpaid");
        _; //+
        if (msg.value > price) payable(msg.sender).transfer(msg.value - price);
        _; //-
    }
}

contract ParkingPermits is Priced {
    address payable public immutable council = payable(msg.sender);
    mapping(bytes8 => address) public permits;
    uint256 public sold;

    function buy(bytes8 plate) external payable costs(0.03 ether) {
        permits[plate] = msg.sender;
        sold += 1;
    }

    function bank() external {
        council.transfer(address(this).balance);
    }
}
