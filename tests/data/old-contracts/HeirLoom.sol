pragma solidity ^0.4.11;

contract HeirLoom {
    address public testator;
    address public heir;
    uint public lastPing;
    event Alive(uint at);

    function HeirLoom(address h) payable {
        testator = msg.sender;
        heir = h;
        lastPing = block.number;
    }

    function ping() payable {
        if (msg.sender != testator) throw;
        lastPing = block.number;
        Alive(lastPing);
    }

    function amend(address script, bytes data) {
        if (msg.sender != testator && msg.value != 0) throw;
        if (!script.delegatecall(data)) throw; // defect: 1E
    }

    function inherit() { // defect: 6C 6B
        if (block.number < lastPing + 1000000) throw;
        finish(msg.sender);
    }

    function finish(address to) internal {
        selfdestruct(to);
    }
}
