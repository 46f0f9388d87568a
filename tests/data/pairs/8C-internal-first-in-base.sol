// The base puts an internal function before an external one; the fix moves it down.
pragma solidity 0.7.6;

abstract contract Delegation {
    mapping(address => address) private delegates;
    function _voter(address a) internal view returns (address) { //-
        return delegates[a] == address(0) ? a : delegates[a]; //-
    } //-
    function delegate(address to) external {
        delegates[msg.sender] = to;
    }
    function _voter(address a) internal view returns (address) { //+
        return delegates[a] == address(0) ? a : delegates[a]; //+
    } //+
}

contract Signals is Delegation {
    event Signal(address indexed holder, bytes32 topic);

    function signal(address holder, bytes32 topic) external {
        require(_voter(holder) == msg.sender, "voter");
        emit Signal(holder, topic);
    }
}
