// Only the treasurer can withdraw but it is never assigned; the fix sets it at construction.
pragma solidity 0.8.39;

abstract contract Treasured {
    address public treasurer;

    modifier onlyTreasurer() {
        require(msg.sender == treasurer, "treasurer");
        _;
    }
}

contract Fundraiser is Treasured {
    uint256 public immutable goal;
    mapping(address => uint256) public given;

    constructor(uint256 goal_) {
        goal = goal_;
        treasurer = msg.sender; //+
    }
    receive() external payable {
        given[msg.sender] += msg.value;
    }

    function collect() external onlyTreasurer {
        (bool ok, ) = msg.sender.call{value: address(this).balance}("");
        require(ok, "collect");
    }
}
