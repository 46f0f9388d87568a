pragma solidity 0.8.30;

contract Drop {
    struct Voter {
        bool voted;
        uint choice;
    }

    mapping(address => bool) claimed;
    mapping(address => bool) joined;
    mapping(address => bool) public muted;
    mapping(address => Voter) voters;
    mapping(uint => uint) public tally;
    uint public members;

    function claim() external { //~ medium
        claimed[msg.sender] = true;
        payable(msg.sender).transfer(1 ether);
    }

    function vote(uint choice) external { //~ medium
        voters[msg.sender].voted = true;
        tally[choice]++;
    }

    // The mark is checked first.
    function join() external {
        if (joined[msg.sender]) revert();
        joined[msg.sender] = true;
        members++;
    }

    // A preference: setting it again gains nothing.
    function mute() external {
        muted[msg.sender] = true;
    }
}
