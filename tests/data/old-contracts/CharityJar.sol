pragma solidity ^0.4.20;

contract CharityJar {
    address public trustee;
    mapping (address => uint) public donated;
    uint public total;
    event Thanks(address donor, uint v);

    modifier onlyTrustee() {
        require(msg.sender == trustee);
        _;
    }

    function Constructor() public { // defect: 10C
        trustee = msg.sender;
    }

    function () public payable {
        donated[msg.sender] += msg.value;
        total += msg.value;
        Thanks(msg.sender, msg.value);
    }

    function grant(address to, uint v) public onlyTrustee {
        to.transfer(v);
    }

    // changed your mind?
    function undo(uint v) public { // defect: 6D
        require(donated[msg.sender] > 0);
        donated[msg.sender] = 0;
        msg.sender.transfer(v);
    }
}
