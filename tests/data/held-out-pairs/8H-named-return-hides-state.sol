// A named return hides the inherited counter, so every ticket gets number one; the fix renames it.
pragma solidity 0.8.39;

abstract contract Numbered {
    uint256 public serial;
}

contract RepairDesk is Numbered {
    struct Ticket { uint256 serial; address customer; string fault; }
    mapping(uint256 => Ticket) public tickets;
    event Opened(uint256 indexed number, address indexed customer);

    function open(string calldata fault) external {
        uint256 id = _next();
        tickets[id] = Ticket(id, msg.sender, fault);
        emit Opened(id, msg.sender);
    }

    function customerOf(uint256 id) external view returns (address) {
        return tickets[id].customer;
    }

    function _next() private returns (uint256 serial) { //-
    function _next() private returns (uint256 fresh) { //+
        serial += 1;
        fresh = serial; //+
    }
}
