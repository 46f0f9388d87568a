// The dispatcher checks the operator for every command except shutdown; the fix checks before it dispatches.
pragma solidity ^0.8.13;

contract SaleConsole {
    enum Command { Pause, Resume, Shutdown }
    address public immutable operator = msg.sender;
    bool public paused;
    mapping(address => uint256) public bought;

    function buy() external payable {
        require(!paused, "paused");
        bought[msg.sender] += msg.value;
    }
    function command(Command c) external {
        _auth(); //+
        if (c == Command.Shutdown) {
            selfdestruct(payable(msg.sender));
        } else {
            _auth(); //-
            paused = c == Command.Pause;
        }
    }
    function _auth() private view {
        require(msg.sender == operator, "not operator");
    }
}
