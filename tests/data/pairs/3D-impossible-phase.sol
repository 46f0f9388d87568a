// The require demands two phases at once and always fails; the fix accepts either.
pragma solidity 0.8.39;

contract Proposals {
    enum Phase { None, Draft, Voting, Withdrawn }
    struct Proposal { address author; Phase phase; }
    mapping(bytes32 => Proposal) public proposals;

    modifier live(Proposal storage p) {
        require(p.author == msg.sender, "author");
        require(p.phase == Phase.Draft && p.phase == Phase.Voting, "phase"); //-
        require(p.phase == Phase.Draft || p.phase == Phase.Voting, "phase"); //+
        _;
    }

    function draft(bytes32 id) external {
        require(proposals[id].phase == Phase.None, "exists");
        proposals[id] = Proposal(msg.sender, Phase.Draft);
    }

    function submit(bytes32 id) external live(proposals[id]) {
        proposals[id].phase = Phase.Voting;
    }

    function retract(bytes32 id) external live(proposals[id]) {
        proposals[id].phase = Phase.Withdrawn;
    }
}
