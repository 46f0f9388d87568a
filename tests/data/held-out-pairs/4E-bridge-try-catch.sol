// A message counts as delivered even when the caught call ran out of gas; the fix makes a failed message retryable.
pragma solidity 0.8.39;

interface IApp {
    function receiveMessage(bytes calldata body) external;
}

contract BridgeInbox {
    address public immutable attester = msg.sender;
    mapping(bytes32 => bool) public ready;
    event Failed(bytes32 indexed id);

    function attest(bytes32 id) external {
        require(msg.sender == attester, "not attester");
        ready[id] = true;
    }

    function deliver(IApp app, uint256 seq, bytes calldata body) external {
        bytes32 id = keccak256(abi.encode(app, seq, body));
        require(ready[id], "not ready");
        ready[id] = false;
        try app.receiveMessage(body) {} catch {
            _failed(id);
        }
    }

    function _failed(bytes32 id) private {
        ready[id] = true; //+
        emit Failed(id);
    }
}
