pragma solidity ^0.4.10;

contract HodlLocker {
    struct Box { uint amount; uint until; }
    mapping (address => Box) public boxes;
    event Locked(address who, uint amount);

    function lockUp() payable {
        var b = boxes[msg.sender];
        b.amount += msg.value;
        b.until = block.number + 2000000;
        Locked(msg.sender, msg.value);
    }

    function extend(uint blocks) {
        boxes[msg.sender].until += blocks; // defect: 7A
    }

    function unlock() {
        unlockFor(msg.sender, msg.sender);
    }

    function unlockFor(address holder, address to) { // defect: 6D 6B
        var b = boxes[holder];
        if (block.number < b.until) throw;
        var v = b.amount;
        b.amount = 0;
        to.transfer(v);
    }

    function () { throw; }
}
