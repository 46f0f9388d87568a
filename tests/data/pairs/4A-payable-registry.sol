// Registration accepts ether that can never leave; the fix rejects any value in a modifier.
pragma solidity 0.6.12;

contract Guarded {
    modifier entry(bytes32 label) {
        require(label != bytes32(0), "label");
        require(msg.value == 0, "no ether"); //+
        _;
    }
}

contract NameRegistry is Guarded {
    mapping(bytes32 => address) public holder;
    event Assigned(bytes32 indexed label, address indexed to);

    function register(bytes32 label) external payable entry(label) {
        require(holder[label] == address(0), "taken");
        holder[label] = msg.sender;
        emit Assigned(label, msg.sender);
    }

    function transfer(bytes32 label, address to) external {
        require(holder[label] == msg.sender && to != address(0), "denied");
        holder[label] = to;
        emit Assigned(label, to);
    }
}
