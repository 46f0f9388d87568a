pragma solidity >=0.6.0 <0.7.0; //~ low

// This pragma names no compiler.
pragma experimental ABIEncoderV2;

contract Release {
    // A version in a string binds no compiler.
    string public constant BUILT_WITH = "pragma solidity 0.4.11;";
    uint public builds;
    uint public latest;

    function record() external {
        builds += 1;
        latest = block.number;
    }
}
