// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract RoofFund {
    uint256 public constant GOAL = 20 ether;
    address public immutable builder = msg.sender;
    uint256 public raised;

    event Contributed(address indexed donor, uint256 amount);
    event Released(uint256 amount);

    function contribute() external payable {
        require(raised + msg.value <= GOAL, "Above the goal");
        raised += msg.value;
        emit Contributed(msg.sender, msg.value);
    }

    function release() external {
        require(msg.sender == builder, "Not the builder");
        uint256 amount = address(this).balance;
        require(amount >= GOAL, "Goal not met");
        emit Released(amount);
        (bool ok, ) = builder.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
