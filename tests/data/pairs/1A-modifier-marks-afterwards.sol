// A modifier records the dividend as taken only after a body that forwards all gas; the fix pays with transfer, which cannot call back.
pragma solidity ^0.4.24;

contract Rounds {
    uint256 public round;
    mapping(address => uint256) public lastRound;
    modifier oncePerRound() {
        require(lastRound[msg.sender] < round);
        _;
        lastRound[msg.sender] = round;
    }
}

contract Dividends is Rounds {
    address public treasurer = msg.sender;
    mapping(address => bool) public member;
    uint256 public perMember;
    constructor(address[] members) public {
        for (uint256 i = 0; i < members.length; i++) member[members[i]] = true;
    }
    function openRound(uint256 amount) external payable {
        require(msg.sender == treasurer);
        perMember = amount;
        round++;
    }
    function collect() external oncePerRound {
        require(member[msg.sender]);
        require(msg.sender.call.value(perMember)()); //-
        msg.sender.transfer(perMember); //+
    }
}
