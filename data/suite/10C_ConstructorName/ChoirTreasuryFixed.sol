// SPDX-License-Identifier: MIT
pragma solidity 0.4.26;

contract ChoirTreasury {
    address public treasurer;
    mapping(address => uint256) public duesPaid;

    event DuesPaid(address indexed singer, uint256 amount);
    event Spent(uint256 amount);

    constructor() public {
        treasurer = msg.sender;
    }

    function payDues() external payable {
        duesPaid[msg.sender] += msg.value;
        emit DuesPaid(msg.sender, msg.value);
    }

    function spend(uint256 amount) external {
        require(msg.sender == treasurer, "Not the treasurer");
        require(amount <= address(this).balance, "Not enough funds");
        emit Spent(amount);
        msg.sender.transfer(amount);
    }
}
