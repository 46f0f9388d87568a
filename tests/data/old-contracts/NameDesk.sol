pragma solidity ^0.4.6;

contract NameDesk {
    struct Rec { address holder; address points; }
    mapping (bytes32 => Rec) public recs;
    address registrar;
    bool retiring;

    function NameDesk() { registrar = msg.sender; }

    function reserve(bytes32 name) payable {
        if (msg.value < 100 finney || recs[name].holder != 0) throw;
        recs[name].holder = msg.sender; // defect: 2B
    }

    function point(bytes32 name, address a) {
        if (recs[name].holder != tx.origin) throw; // defect: 6A
        recs[name].points = a;
    }

    function resolve(bytes32 name) constant returns (address) {
        return recs[name].points;
    }

    function announceRetirement() {
        if (msg.sender == registrar) retiring = true;
    }

    function retire(address heir) { // defect: 6C 6B
        if (!retiring) throw;
        suicide(heir);
    }
}
