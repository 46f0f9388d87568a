pragma solidity ^0.4.8;

contract BandRoyalties {
    address[5] public members;
    uint public joined;
    address manager;
    event Split(uint each);

    function BandRoyalties() {
        manager = msg.sender;
    }

    function hire(address m) {
        if (tx.origin != manager) throw; // defect: 6A
        members[joined++] = m;
    }

    function () payable {}

    function split() {
        if (joined == 0) throw;
        var each = this.balance / joined;
        for (uint k = 0; k < joined; k++)
        {
            if (!members[k].send(each)) // defect: 4D 3B
                throw;
        }
        Split(each);
    }
}
