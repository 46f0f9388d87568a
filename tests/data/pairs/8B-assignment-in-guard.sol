// The modifier assigns the flag instead of comparing it; the fix compares.
pragma solidity 0.8.39;

abstract contract Switchable {
    bool public open;
    address public immutable guardian = msg.sender;

    modifier whenOpen() {
        require(open = true, "closed"); //-
        require(open == true, "closed"); //+
        _;
    }

    function setOpen(bool value) external {
        require(msg.sender == guardian, "guardian");
        open = value;
    }
}

contract Waitlist is Switchable {
    mapping(address => uint256) public place;
    uint256 public size;

    function enter() external whenOpen {
        require(place[msg.sender] == 0, "listed");
        place[msg.sender] = ++size;
    }
}
