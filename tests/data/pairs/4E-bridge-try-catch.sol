// A starved delivery is caught and the message still counts as consumed; the fix keeps it retryable.
pragma solidity 0.8.39;

interface IReceiver { function onMessage(bytes calldata body) external; }

contract Inbox {
    address public immutable attester = msg.sender;
    mapping(bytes32 => bool) public pending;
    event Delivered(bytes32 indexed id);
    event Failed(bytes32 indexed id);

    function attest(bytes32 id) external {
        require(msg.sender == attester, "attester");
        pending[id] = true;
    }

    function deliver(IReceiver to, bytes calldata body, uint256 seq) external {
        bytes32 id = keccak256(abi.encode(to, body, seq));
        require(pending[id], "unknown");
        pending[id] = false;
        try to.onMessage(body) {
            emit Delivered(id);
        } catch {
            pending[id] = true; //+
            emit Failed(id);
        }
    }
}
