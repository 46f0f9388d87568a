pragma solidity ^0.4.8;

contract TrioWallet {
    struct Tx { address to; uint value; bytes data; uint yes; bool done; }
    mapping (uint => Tx) public txs;
    mapping (uint => mapping (address => bool)) signed;
    mapping (address => bool) public partner;
    uint public count;

    modifier partners { if (!partner[msg.sender]) throw; _; }

    function TrioWallet(address b, address c) {
        partner[msg.sender] = true;
        partner[b] = true;
        partner[c] = true;
    }

    function propose(address to, uint value, bytes data) partners returns (uint id) {
        id = count++;
        txs[id] = Tx(to, value, data, 0, false);
    }

    function sign(uint id) partners {
        if (id >= count || signed[id][msg.sender]) throw;
        signed[id][msg.sender] = true;
        txs[id].yes++;
    }

    // anybody may push a signed tx through
    function run(uint id) {
        Tx t = txs[id];
        if (t.done || t.yes < 2) return;
        if (t.to.call.value(t.value)(t.data)) // defect: 1A
            t.done = true;
    }

    function () payable {}
}
