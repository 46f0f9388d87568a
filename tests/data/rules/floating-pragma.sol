pragma solidity >=0.8.4 <0.9.0; //~ info

// This pragma names no compiler.
pragma abicoder v2;

contract Release {
    // A range in a string binds no compiler.
    string public constant BUILT_WITH = "pragma solidity ^0.8.0;";
    uint public builds;
    uint public latest;

    function record() external {
        builds += 1;
        latest = block.number;
    }
}
