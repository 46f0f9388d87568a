pragma solidity ^0.4.13;

contract GardenPresale {
    address public team;
    address[] public funders;
    mapping (address => uint) public given;
    bool public cancelled;

    modifier onlyTeam { require(msg.sender == team); _; }

    function GardenPresale() { team = msg.sender; }

    function () payable {
        require(!cancelled && msg.value > 0);
        if (given[msg.sender] == 0) funders.push(msg.sender);
        given[msg.sender] += msg.value;
    }

    function cancel() onlyTeam {
        cancelled = true;
        for (uint i = 0; i < funders.length; ++i) { // defect: 4C
            uint v = given[funders[i]];
            given[funders[i]] = 0;
            funders[i].transfer(v); // defect: 4D 3B
        }
    }

    function succeed() onlyTeam {
        require(this.balance >= 300 ether);
        team.transfer(this.balance);
    }
}
