// Confirmations are credited to tx.origin through a local variable; the fix credits msg.sender and only records the origin.
pragma solidity ^0.4.25;

contract JointWallet {
    struct Payment { address to; uint256 value; uint8 votes; address lastRelayer; }
    mapping(address => bool) public isSigner;
    mapping(uint256 => mapping(address => bool)) public confirmed;
    Payment[] public payments;
    constructor(address partner) public {
        isSigner[msg.sender] = true;
        isSigner[partner] = true;
    }
    function() external payable {}
    function propose(address to, uint256 value) external {
        require(isSigner[msg.sender]);
        payments.push(Payment(to, value, 0, address(0)));
    }
    function confirm(uint256 id) external {
        address who = tx.origin; //-
        address who = msg.sender; //+
        if (!isSigner[who] || confirmed[id][who]) revert();
        confirmed[id][who] = true;
        Payment storage p = payments[id];
        p.lastRelayer = tx.origin;
        if (++p.votes == 2) p.to.transfer(p.value);
    }
}
