// A caller-supplied step names the delegatecall target; the fix admits only adapters fixed at deployment.
pragma solidity ^0.8.15;

library Exec {
    function run(address code, bytes memory input) internal returns (bytes memory) {
        (bool ok, bytes memory out) = code.delegatecall(input);
        require(ok, "step failed");
        return out;
    }
}

contract ZapRouter {
    struct Step { address adapter; uint256 amount; }
    mapping(address => bool) public audited;
    event Zapped(address indexed user, uint256 steps);
    constructor(address[] memory adapters) {
        for (uint256 i; i < adapters.length; ++i) audited[adapters[i]] = true;
    }
    function zap(Step[] calldata steps) external {
        for (uint256 i; i < steps.length; ++i) _step(steps[i]);
        emit Zapped(msg.sender, steps.length);
    }
    function _step(Step calldata s) private {
        require(s.adapter.code.length > 0, "no code"); //-
        require(audited[s.adapter], "unknown adapter"); //+
        Exec.run(s.adapter, abi.encodeWithSignature("swap(address,uint256)", msg.sender, s.amount));
    }
}
