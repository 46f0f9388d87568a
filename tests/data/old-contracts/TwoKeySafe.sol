pragma solidity ^0.4.12;

contract TwoKeySafe {
    mapping (address => bool) public keyholder;
    mapping (bytes32 => address) firstKey;
    event Sent(address to, uint v);

    function TwoKeySafe(address other) {
        addKey(msg.sender);
        addKey(other);
    }

    function addKey(address k) { // defect: 6B
        keyholder[k] = true;
    }

    modifier both(bytes32 op) {
        if (!keyholder[msg.sender]) throw;
        if (firstKey[op] == 0) {
            firstKey[op] = msg.sender;
        } else if (firstKey[op] != msg.sender) {
            delete firstKey[op];
            _;
        }
    }

    function pay(address to, uint v, bytes data) both(sha3(msg.data)) {
        to.call.value(v)(data); // defect: 3A
        Sent(to, v);
    }

    function () payable { }
}
