// The modifier checks the current admin instead of the new one; the fix passes the argument.
pragma solidity 0.8.39;

abstract contract Checks {
    error ZeroAddress();

    modifier nonZero(address a) {
        if (a == address(0)) revert ZeroAddress();
        _;
    }
}

contract BridgeAdmin is Checks {
    address public admin = msg.sender;
    event Handover(address indexed to);
    function handOver(address next) external nonZero(admin) { //-
    function handOver(address next) external nonZero(next) { //+
        require(msg.sender == admin, "admin");
        _install(next);
    }

    function _install(address next) private {
        admin = next;
        emit Handover(next);
    }
}
