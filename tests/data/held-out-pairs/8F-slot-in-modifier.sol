// The pause flag is read and written with raw storage opcodes; the fix uses a state variable.
pragma solidity 0.7.6;

abstract contract Haltable {
    bytes32 private constant SLOT = keccak256("haltable.flag"); //-
    bool private halted; //+

    modifier running() {
        bytes32 at = SLOT; //-
        bool halted; //-
        assembly { halted := sload(at) } //-
        require(!halted, "halted");
        _;
    }

    function _halt(bool on) internal {
        bytes32 at = SLOT; //-
        assembly { sstore(at, on) } //-
        halted = on; //+
    }
}

contract Turnstile is Haltable {
    address public immutable steward = msg.sender;
    event Entered(address indexed visitor);

    function halt(bool on) external {
        require(msg.sender == steward, "not steward");
        _halt(on);
    }

    function enter() external running {
        emit Entered(msg.sender);
    }
}
