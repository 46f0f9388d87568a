pragma solidity ^0.4.15;

contract MigratingToken {
    mapping (address => uint) public balances;
    uint public totalSupply = 21000000;
    event Transfer(address indexed from, address indexed to, uint v);

    function MigratingToken() {
        balances[msg.sender] = totalSupply;
    }

    function transfer(address to, uint v) returns (bool) {
        if (balances[msg.sender] < v) return false;
        balances[msg.sender] -= v;
        balances[to] += v;
        Transfer(msg.sender, to, v);
        return true;
    }

    function burn(uint v) {
        balances[msg.sender] -= v; // defect: 7A
        if (v > totalSupply) throw;
        totalSupply -= v;
    }

    function migrate(address agent) {
        if (balances[msg.sender] == 0) throw;
        _hook(agent, bytes4(sha3("migrateFrom(address)")));
    }

    function _hook(address a, bytes4 sig) private {
        assert(a.delegatecall(sig, msg.sender)); // defect: 1E
    }
}
