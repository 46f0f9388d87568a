// A base contract keeps the recovery password in a private string; the fix uses a private recovery address.
pragma solidity ^0.7.6;

abstract contract Recoverable {
    address public owner = msg.sender;
    string private recoveryKey; //-
    address private recoveryKey; //+
    constructor(string memory key) { recoveryKey = key; } //-
    constructor(address key) { recoveryKey = key; } //+
    function recover(address next, string calldata key) external { //-
        require(keccak256(bytes(key)) == keccak256(bytes(recoveryKey)), "denied"); //-
    function recover(address next) external { //+
        require(msg.sender == recoveryKey, "denied"); //+
        require(next != address(0), "zero");
        owner = next;
    }
}

contract FamilyWallet is Recoverable {
    event Spent(address indexed to, uint256 amount);
    constructor(string memory key) Recoverable(key) {} //-
    constructor(address key) Recoverable(key) {} //+
    receive() external payable {}
    function spend(address payable to, uint256 amount) external {
        require(msg.sender == owner, "not owner");
        to.transfer(amount);
        emit Spent(to, amount);
    }
}
