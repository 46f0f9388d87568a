pragma solidity ^0.4.14;

contract mortal {
    address public owner;
    function mortal() { owner = msg.sender; }
    function kill() { // defect: 6C 6B
        selfdestruct(msg.sender);
    }
}

contract FamilyWallet is mortal {
    mapping (address => uint) public pocketMoney;
    event Paid(address to, uint v);

    function isParent() internal constant returns (bool) {
        return owner == tx.origin; // defect: 6A
    }

    function allow(address kid, uint v) {
        if (!isParent()) throw;
        pocketMoney[kid] = v;
    }

    function spend(address shop, uint v) {
        if (pocketMoney[msg.sender] < v) throw;
        pocketMoney[msg.sender] -= v;
        shop.transfer(v);
        Paid(shop, v);
    }

    function () payable {}
}
