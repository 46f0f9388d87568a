// A grant with end equal to start makes the divisor zero; the fix demands a strictly later end.
pragma solidity 0.8.39;

contract Grants {
    struct Grant { uint256 amount; uint256 start; uint256 end; }
    mapping(address => Grant) private grants;
    address public immutable admin = msg.sender;

    function grant(address to, uint256 amount, uint256 start, uint256 end) external {
        require(msg.sender == admin && to != address(0), "denied");
        require(end >= start, "span"); //-
        require(end > start, "span"); //+
        grants[to] = Grant(amount, start, end);
    }

    function vested(address who) external view returns (uint256) {
        Grant storage g = grants[who];
        if (g.amount == 0 || block.timestamp < g.start) return 0;
        return _linear(g, block.timestamp > g.end ? g.end : block.timestamp);
    }

    function _linear(Grant storage g, uint256 t) private view returns (uint256) {
        return g.amount * (t - g.start) / (g.end - g.start);
    }
}
