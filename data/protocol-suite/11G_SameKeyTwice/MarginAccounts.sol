// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract MarginAccounts {
    struct Account {
        uint256 cash;
        uint256 touchedAt;
    }

    mapping(address => mapping(uint256 => Account)) public accounts;

    event Rebalanced(address indexed trader, uint256 from, uint256 to, uint256 amount);

    function fund(uint256 id) external payable {
        Account storage account = accounts[msg.sender][id];
        account.cash += msg.value;
        account.touchedAt = block.timestamp;
    }

    function rebalance(uint256 from, uint256 to, uint256 amount) external {
        Account memory source = accounts[msg.sender][from];
        Account memory target = accounts[msg.sender][to];
        require(source.cash >= amount, "Too little cash");
        accounts[msg.sender][from] = Account(source.cash - amount, block.timestamp);
        accounts[msg.sender][to] = Account(target.cash + amount, block.timestamp);
        emit Rebalanced(msg.sender, from, to, amount);
    }

    function withdraw(uint256 id, uint256 amount) external {
        Account storage account = accounts[msg.sender][id];
        account.cash -= amount;
        account.touchedAt = block.timestamp;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "Payment failed");
    }
}
