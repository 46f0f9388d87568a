// The child redeclares a grandparent's flag, so pausing has no effect; the fix drops the copy.
pragma solidity 0.5.17;

contract Haltable {
    bool internal halted;

    modifier running() {
        require(!halted, "halted");
        _;
    }
}

contract Orders is Haltable {
    mapping(address => uint256) public wanted;

    function place(uint256 v) external running {
        wanted[msg.sender] = v;
    }
}

contract Desk is Orders {
    bool internal halted; //-
    address public guardian = msg.sender;

    function halt(bool value) external {
        require(msg.sender == guardian, "guardian");
        halted = value;
    }
}
