// The farm calls and believes whatever old pool the user names; the fix requires the known predecessor.
pragma solidity ^0.8.7;

interface IOldPool {
    function surrender(address user) external returns (uint256);
}

contract Farm {
    address public immutable predecessor;
    mapping(address => uint256) public stakeOf;
    uint256 public totalStake;
    event Migrated(address indexed user, uint256 amount);
    constructor(address old) {
        require(old != address(0), "zero");
        predecessor = old;
    }
    function migrate(address pool) external {
        require(pool == predecessor, "unknown pool"); //+
        _credit(msg.sender, IOldPool(pool).surrender(msg.sender));
    }
    function _credit(address user, uint256 amount) private {
        stakeOf[user] += amount;
        totalStake += amount;
        emit Migrated(user, amount);
    }
}
