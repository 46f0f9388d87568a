// Expressions and statements that 0.5 took away.
pragma solidity ^0.4.24;

contract Expressions {
    struct Item { uint n; }
    enum Level { Low }
    event Noted(uint);
    Item[] items;
    mapping(uint => Item) byId;

    function() payable {}
    function three() returns (uint, bool, bytes32) {}

    function literals() returns (uint x, bytes32 b, address who) {
        x = 0XFF + 0x10 ether + 1 years + 1 szabo + 1 finney + 1.;
        b = 1;
        b = 0x01;
        who = 0;
        who = 0x123;
        b = "\b\f\v é";
        x = +x;
    }

    function inference(bool p) {
        var small = 255;
        var large = 256;
        var negative = -129;
        var text = "text";
        var list = [1, 2];
        var map = byId;
        var item = map[small];
        var copy = Item(1);
        var level = Level.Low;
        var self = this;
        var either = p ? small : large;
        (negative, text, list, item.n, copy.n, level, self.balance, either);
    }

    function unpacking() {
        var inner = three;
        var outer = this.three;
        var (a, b) = (1, "two");
        var (alone) = 1;
        var (, middle, ) = inner();
        var (head, ) = outer();
        (a, b, alone, middle, head);
    }

    function tuples() returns (uint x, bytes32 z) {
        (x, ) = three();
        (, z) = three();
        (x, ) = (1, 2, 3, 4);
        (uint first, ) = three();
        (, bytes32 last) = three();
        (first, last);
        return;
    }

    function scopes(bool p) returns (uint) {
        if (p) uint inside = 1;
        for (uint i; i < 1; i++) var each = i;
        while (p) uint[] memory list;
        Item unset;
        Item[] storage all;
        return inside + i + each + list.length + unset.n + all.length;
    }

    function conversions(bytes4 b, uint16 n, Expressions other) {
        (uint(b), bytes32(n), address(b), bytes1(256), uint(other), Expressions(n), Expressions(0), byte(1));
        (other == msg.sender, n << -n, int(-1) >> int(1));
    }

    function builtins(address who) payable {
        Noted(msg.gas);
        emit Noted(1);
        (sha3(), keccak256(1, "a", who), sha256(1, 2), ripemd160(who, 1), block.blockhash(1));
        bool ok = who.call() && who.delegatecall(1, "a") && who.callcode.value(1)(2) && this.call.gas(1)();
        this.transfer(this.balance);
        log0(1);
        log4(1, 2, 3, 4, 5);
        if (!ok) throw;
        suicide(who);
    }
}
