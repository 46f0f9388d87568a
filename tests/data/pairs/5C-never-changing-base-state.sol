// Base values that never change occupy storage; the fix makes them constant and immutable.
pragma solidity 0.8.39;

abstract contract Epochs {
    uint256 internal period = 7 days; //-
    uint256 internal genesis; //-
    uint256 internal constant period = 7 days; //+
    uint256 internal immutable genesis; //+
    uint256 internal turnout;
    constructor() { genesis = block.timestamp; }

    function _epoch() internal view returns (uint256) {
        return (block.timestamp - genesis) / period;
    }
}

contract Heartbeat is Epochs {
    mapping(address => uint256) public seen;

    function ping() external returns (uint256) {
        seen[msg.sender] = _epoch();
        return ++turnout;
    }
}
