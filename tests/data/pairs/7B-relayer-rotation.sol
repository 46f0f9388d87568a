// The rotation takes a modulus by an empty list's length; the fix adds a guarding modifier.
pragma solidity 0.7.6;

contract RelayerSet {
    address[] internal relayers;
    address public immutable admin = msg.sender;
    modifier staffed() { //+
        require(relayers.length != 0, "no relayers"); //+
        _; //+
    } //+
    function add(address r) external {
        require(msg.sender == admin && r != address(0), "denied");
        relayers.push(r);
    }

    function _pick(uint256 n) internal view returns (address) {
        return relayers[n % relayers.length];
    }
}

contract Outbox is RelayerSet {
    uint256 public nonce;
    event Posted(address indexed relayer, bytes32 digest);
    function post(bytes32 digest) external { //-
    function post(bytes32 digest) external staffed { //+
        emit Posted(_pick(nonce++), digest);
    }
}
