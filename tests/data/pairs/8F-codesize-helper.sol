// A library reads code size in assembly; the fix uses the built-in member.
pragma solidity 0.8.39;

library Code {
    function present(address a) internal view returns (bool) {
        uint256 size;
        assembly { size := extcodesize(a) } //-
        size = a.code.length; //+
        return size != 0;
    }
}

contract Modules {
    address public immutable assemblyChair = msg.sender;
    mapping(address => bool) public enabled;

    function enable(address m) external {
        require(msg.sender == assemblyChair, "assembly chair only");
        require(Code.present(m), "no code");
        enabled[m] = true;
    }
}
