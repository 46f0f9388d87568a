pragma solidity 0.8.30;

contract Desks {
    address owner = msg.sender;
    mapping(bytes32 => bool) listed;
    mapping(bytes32 => mapping(address => uint)) held;

    function list(bytes32 id) external {
        require(msg.sender == owner);
        listed[id] = true;
    }

    function deposit(string calldata desk) external payable {
        held[keccak256(bytes(desk))][msg.sender] += msg.value;
    }

    // That the desk is listed says nothing of whose credit is taken.
    function draw(string calldata desk, address from, address payable to, uint n) external { //~ high
        bytes32 id = keccak256(bytes(desk));
        require(listed[id]);
        held[id][from] -= n;
        to.transfer(n);
    }

    // The owner listed this very payment.
    function redeem(address payable to, uint n) external {
        bytes32 id = keccak256(abi.encode(to, n));
        require(listed[id]);
        listed[id] = false;
        to.transfer(n);
    }
}
