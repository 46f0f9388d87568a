// Two private helpers are reachable from nowhere; the fix uses them through the modifier.
pragma solidity 0.8.39;

contract Faucet {
    mapping(address => uint256) public lastDrip;
    mapping(address => uint256) public units;

    modifier throttled() {
        require(block.timestamp >= lastDrip[msg.sender] + 1 days, "wait"); //-
        require(_ready(msg.sender), "wait"); //+
        _;
    }

    function drip() external throttled {
        lastDrip[msg.sender] = block.timestamp;
        units[msg.sender] += 100;
    }

    function _ready(address who) private view returns (bool) {
        return block.timestamp >= _next(who);
    }

    function _next(address who) private view returns (uint256) {
        return lastDrip[who] + 1 days;
    }
}
