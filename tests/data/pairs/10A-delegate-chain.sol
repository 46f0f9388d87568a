// Resolving a delegate recurses along a chain of any length; the fix bounds the depth.
pragma solidity 0.8.39;

contract LiquidVote {
    mapping(address => address) public delegateOf;
    event Cast(address indexed through, bytes32 choice);

    function delegate(address to) external {
        require(to != msg.sender, "self");
        delegateOf[msg.sender] = to;
    }

    function castFor(address holder, bytes32 choice) external {
        require(_resolve(holder, 0) == msg.sender, "delegate");
        emit Cast(holder, choice);
    }

    function _resolve(address who, uint256 depth) private view returns (address) {
        require(depth < 8, "chain too long"); //+
        address next = delegateOf[who];
        if (next == address(0)) return who;
        return _resolve(next, depth + 1);
    }
}
