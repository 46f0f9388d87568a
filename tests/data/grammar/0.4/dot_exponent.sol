pragma solidity ^0.4.0;

contract C {
    function f() public {
        uint a = 1.e2;
    }
}
