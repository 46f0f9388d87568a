// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract HouseholdPurse {
    address public immutable holder = msg.sender;

    event Received(address indexed from, uint256 amount);
    event Paid(address indexed to, uint256 amount);

    modifier onlyHolder() {
        require(tx.origin == holder, "Not the holder");
        _;
    }

    receive() external payable {
        emit Received(msg.sender, msg.value);
    }

    function pay(address to, uint256 amount) external onlyHolder {
        require(to != address(0), "No payee");
        require(amount <= address(this).balance, "Not enough funds");
        emit Paid(to, amount);
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
