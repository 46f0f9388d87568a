// A public batch function is never called internally; the fix makes it external while the used one stays public.
pragma solidity 0.8.39;

abstract contract Allowlist {
    address internal immutable curator = msg.sender;
    mapping(address => bool) private listed;

    function allow(address who) public {
        require(msg.sender == curator, "curator");
        listed[who] = true;
    }

    function isListed(address who) external view returns (bool) {
        return listed[who];
    }
}

contract Presale is Allowlist {
    function allowMany(address[] calldata list) public { //-
    function allowMany(address[] calldata list) external { //+
        for (uint256 i; i < list.length; ++i) {
            allow(list[i]);
        }
    }
}
