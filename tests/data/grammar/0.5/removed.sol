// What 0.6 took away.
pragma solidity ^0.5.0;

contract Unfinished {
    uint shared;
    function hook() public returns (uint);
    function plain() public returns (uint) { return shared; }
    modifier guard { _; }
}

contract Removed is Unfinished {
    uint shared;
    uint virtual;
    uint[] list;
    bytes blob;

    modifier guard { virtual++; _; }
    function hook() public guard returns (uint) { return shared + Unfinished.shared; }
    function plain() public returns (uint) { return super.plain(); }
    function receive() public payable {}
    function fallback(uint leave) public { receive(); virtual = leave; }
    function() external {}

    function arrays() public returns (uint) {
        list.length = 2;
        list.length += 1;
        blob.length--;
        delete list.length;
        return list.push(1) + blob.push("a");
    }

    function options() public {
        this.receive.value(1).gas(2)();
        this.receive.gas(1).value(2)();
    }

    function yul(uint x) public view returns (uint y) {
        assembly {
            let leave := add(gas, address)
            let a.b := calldatasize
            function f.g(x.y) -> z { z := x.y }
            y := f.g(add(a.b, add(leave, x)))
            if callvalue { invalid() }
        }
    }
}
