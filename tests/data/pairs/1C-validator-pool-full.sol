// The pool launches only at a balance of exactly 32 ether; the fix counts the seats sold.
pragma solidity ^0.5.17;

contract ValidatorPool {
    uint256 constant SEAT = 4 ether;
    uint256 constant TARGET = 32 ether;
    address payable public operator = msg.sender;
    address[] public members;
    bool public launched;

    function join() external payable {
        require(msg.value == SEAT, "one seat");
        require(!launched && members.length < 8, "closed");
        members.push(msg.sender);
    }
    function isFull() public view returns (bool) {
        return address(this).balance == TARGET; //-
        return members.length * SEAT == TARGET; //+
    }
    function launch() external {
        require(isFull() && !launched, "not ready");
        launched = true;
        operator.transfer(address(this).balance);
    }
}
