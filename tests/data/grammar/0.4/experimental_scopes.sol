pragma solidity ^0.4.0;

pragma experimental "v0.5.0"; contract C { uint x; function f() public view returns (uint) { { uint x = 1; x; } { bool x; x; } return x; } }
