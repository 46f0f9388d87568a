// The batch runner delegates to a target decoded from the caller's bytes; the fix delegates only to the contract itself.
pragma solidity 0.8.39;

library Steps {
    function perform(address code, bytes memory data) internal {
        (bool ok, ) = code.delegatecall(data);
        require(ok, "step failed");
    }
}

contract PointsLedger {
    mapping(address => uint256) public points;

    constructor() {
        points[msg.sender] = 1e24;
    }

    function give(address to, uint256 amount) external {
        points[msg.sender] -= amount;
        points[to] += amount;
    }

    function batch(bytes[] calldata steps) external {
        for (uint256 i; i < steps.length; ++i) {
            (address self, bytes memory data) = abi.decode(steps[i], (address, bytes)); //-
            (address self, bytes memory data) = (address(this), steps[i]); //+
            Steps.perform(self, data);
        }
    }
}
