// Declarations that 0.5 took away.
pragma solidity ^0.4.0;
pragma experimental ABIEncoderV2;

interface Loose { function run(uint[] list) returns (uint); function done() public; function() payable; }

contract Parent {
    struct Nothing {}
    uint constant STAMP = now;
    function Parent(uint) internal {}
    modifier guard(bytes data) { _; }
    function open(uint[] list) external returns (uint[] copy) { copy = list; }
    function later() guard("");
}

contract Both is Parent(1) {
    function Both() Parent(2) {}
    function later() {}
}

contract NoArguments { function NoArguments() {} }
contract Named is NoArguments() { constructor() NoArguments {} }

contract Words {
    uint alias; uint apply; uint auto; uint copyof; uint define; uint immutable; uint implements;
    uint macro; uint mutable; uint override; uint partial; uint promise; uint reference; uint sealed;
    uint sizeof; uint supports; uint typedef; uint unchecked; uint virtual; uint gwei; uint unicode;
    struct error { uint receive; uint fallback; uint calldata; uint emit; uint constructor; }
    error transient;
    event revert(uint);

    function receive() {}
    function fallback() { receive(); }
    function all() constant public returns (uint) {
        unchecked = immutable + gwei + unicode + transient.calldata + transient.constructor;
        return alias + apply + auto + copyof + define + implements + macro + mutable + override + partial
            + promise + reference + sealed + sizeof + supports + typedef + virtual;
    }
}

contract Modifiers {
    modifier virtual { _; }
    modifier override(uint) { _; }
    function run() virtual override(1) {}
}

contract Pointers {
    function(uint named) constant returns (uint result) reader;
    function() payable external public hook;
    function() internal[] queue;
    function() { queue[0](); }
}
