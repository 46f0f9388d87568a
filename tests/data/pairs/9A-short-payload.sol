// Transfers accept short call data and a zero recipient; the fix checks both in a modifier.
pragma solidity 0.4.26;

contract Vouchers {
    mapping(address => uint256) private balances;
    event Transfer(address indexed from, address indexed to, uint256 value);
    modifier wellFormed(address to) { //+
        require(msg.data.length >= 68 && to != address(0), "malformed"); //+
        _; //+
    } //+
    constructor() public {
        balances[msg.sender] = 1e24;
    }
    function transfer(address to, uint256 value) public returns (bool) { //-
    function transfer(address to, uint256 value) public wellFormed(to) returns (bool) { //+
        _move(to, value);
        return true;
    }

    function myBalance() public view returns (uint256) {
        return balances[msg.sender];
    }

    function _move(address to, uint256 value) private {
        require(balances[msg.sender] >= value, "balance");
        balances[msg.sender] -= value;
        balances[to] += value;
        emit Transfer(msg.sender, to, value);
    }
}
