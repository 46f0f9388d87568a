// A relayer can starve the inner call while the intent is marked used; the fix checks the gas left against the intent's figure.
pragma solidity 0.8.39;

contract IntentRelay {
    struct Intent { address target; uint256 gasNeeded; bytes data; bool used; }
    Intent[] public intents;
    address public immutable account = msg.sender;
    event Relayed(uint256 indexed id, bool success);

    function post(address target, uint256 gasNeeded, bytes calldata data) external {
        require(msg.sender == account, "not account");
        intents.push(Intent(target, gasNeeded, data, false));
    }

    function relay(uint256 id) external {
        Intent storage it = intents[id];
        require(!it.used, "used");
        it.used = true;
        emit Relayed(id, _forward(it));
    }

    function _forward(Intent memory it) private returns (bool ok) {
        require(gasleft() > it.gasNeeded * 64 / 63 + 10_000, "too little gas"); //+
        (ok, ) = it.target.call{gas: it.gasNeeded}(it.data);
    }
}
