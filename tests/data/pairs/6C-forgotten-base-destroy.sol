// A base contract's bare destroy is inherited next to a guarded wrapper; the fix makes it internal.
pragma solidity ^0.4.24;

contract Destructible {
    function destroy(address recipient) public { //-
    function destroy(address recipient) internal { //+
        selfdestruct(recipient);
    }
}

contract Crowdfund is Destructible {
    address public creator = msg.sender;
    uint256 public raised;
    uint256 public goal;
    mapping(address => uint256) public pledged;
    constructor(uint256 target) public { goal = target; }
    function pledge() external payable {
        pledged[msg.sender] += msg.value;
        raised += msg.value;
    }
    function finish() external {
        require(msg.sender == creator);
        require(raised >= goal);
        destroy(creator);
    }
}
