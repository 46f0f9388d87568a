// The bridge discards the result of an assembly call and marks the release as done; the fix reverts on failure.
pragma solidity ^0.8.19;

abstract contract Sender {
    function _deliver(address to, uint256 amount) internal {
        assembly {
            pop(call(gas(), to, amount, 0, 0, 0, 0)) //-
            if iszero(call(gas(), to, amount, 0, 0, 0, 0)) { revert(0, 0) } //+
        }
    }
}

contract BridgeExit is Sender {
    address public immutable relayer = msg.sender;
    mapping(bytes32 => bool) public released;
    event Locked(address indexed from, uint256 amount);
    event Released(bytes32 indexed id);
    function lock() external payable {
        emit Locked(msg.sender, msg.value);
    }
    function release(bytes32 id, address to, uint256 amount) external {
        require(msg.sender == relayer && !released[id], "refused");
        released[id] = true;
        _deliver(to, amount);
        emit Released(id);
    }
}
