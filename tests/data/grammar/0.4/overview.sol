// What only 0.4 accepts.
pragma solidity ^0.4.24;

library Sums {
    function plus(uint a, uint b) internal pure returns (uint) { return a + b; }
    function total(uint[] storage items) returns (uint sum) {
        for (var i = 0; i < items.length; i++) sum += items[i];
    }
}

contract Base {
    using Sums for *;
    uint stock;
    event Moved(address indexed to, uint) anonymous;
    function Base(uint start) { stock = start; }
    modifier paid { if (msg.value < 1 finney + 2 szabo) throw; _; }
    function abstractOne() constant returns (uint);
}

contract Old is Base(1 years) {
    struct Entry { uint amount; mapping(address => bool) seen; }
    uint stock;
    uint[] items;
    Entry[] entries;
    byte mark;
    function () external returns (uint) hook;

    function Old() payable { Base.stock = +1.; }
    function () payable paid { Moved(msg.sender, msg.gas); }
    function abstractOne() constant returns (uint) { return stock.plus(items.total()); }
    function three() returns (uint, bool, bytes32) { return (1, true, block.blockhash(now)); }

    function words(uint emit, uint calldata, uint override, uint virtual) external returns (uint) {
        return emit + calldata + override + virtual;
    }

    function scopes(bytes data, uint[] list) external returns (uint) {
        later = 1;
        { uint later; }
        var (a, b, ) = three();
        var (, last) = three();
        var entry = entries[a];
        Entry loose;
        loose.amount = entry.amount;
        entries.push(Entry(2));
        items.length--;
        return b && last == sha3(a, data, "x") ? later : items.push(list[0]);
    }

    function calls(Old other) {
        address plain = other;
        other.send(other.balance);
        plain.call.value(1).gas(2300)(bytes4(keccak256("f(uint256)")), 1);
        plain.callcode();
        (new Paid).value(1)();
        suicide(plain);
    }

    function stack(uint x) returns (uint y) {
        assembly "evmasm" {
            let p := sload(stock_slot)
            x 1 add =: y
          again:
            y : = sub(y, stock_offset)
            jumpi(again, gt(y, gas))
            caller pop
        }
    }
}

contract Paid { constructor() public payable {} }
