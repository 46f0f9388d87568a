pragma solidity ^0.8.0;

contract C {
    struct revert { uint a; } function f() public { revert memory x; revert[] memory y; x = revert(1); }
}
