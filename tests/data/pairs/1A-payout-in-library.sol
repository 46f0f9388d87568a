// The library pays before clearing the account through a storage pointer; the fix clears it first and only logs after the call.
pragma solidity ^0.8.10;

library Accounts {
    struct Account { uint256 credit; uint256 openedAt; }
    function settle(Account storage a, address to) internal returns (uint256 due) {
        due = a.credit;
        a.credit = 0; //+
        push(to, due);
        a.credit = 0; //-
    }
    function push(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "push failed");
    }
}

contract SavingsVault {
    using Accounts for Accounts.Account;
    mapping(address => Accounts.Account) private accounts;
    event Closed(address indexed who, uint256 amount);
    function deposit() external payable {
        Accounts.Account storage a = accounts[msg.sender];
        if (a.credit == 0) a.openedAt = block.timestamp;
        a.credit += msg.value;
    }
    function close() external {
        uint256 paid = accounts[msg.sender].settle(msg.sender);
        emit Closed(msg.sender, paid);
    }
}
