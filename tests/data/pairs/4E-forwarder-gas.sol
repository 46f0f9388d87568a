// The relayer can starve the signed call while the nonce is spent; the fix checks the gas left first.
pragma solidity 0.8.39;

contract Forwarder {
    struct Request { address from; address to; uint256 gas; bytes data; }
    mapping(address => uint256) public nonces;
    event Relayed(address indexed from, bool ok);

    function relay(Request calldata q, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 h = keccak256(abi.encode(block.chainid, address(this), q, nonces[q.from]++));
        require(q.from != address(0) && ecrecover(h, v, r, s) == q.from, "signature");
        emit Relayed(q.from, _forward(q));
    }

    function cancel() external {
        nonces[msg.sender]++;
    }

    function _forward(Request calldata q) private returns (bool ok) {
        bytes memory payload = abi.encodePacked(q.data, q.from);
        require(gasleft() >= q.gas * 64 / 63 + 10000, "gas"); //+
        (ok, ) = q.to.call{gas: q.gas}(payload);
    }
}
