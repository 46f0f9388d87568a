// The tally library is looked up on each use in a directory that its curator rewrites; the fix resolves it once at deployment.
pragma solidity 0.8.39;

interface ITally {
    function passed(uint256 yes, uint256 no) external pure returns (bool);
}

contract Directory {
    address private immutable curator = msg.sender;
    mapping(bytes32 => address) public entry;

    function put(bytes32 key, address at) external {
        require(msg.sender == curator, "not curator");
        entry[key] = at;
    }
}

contract Referendum {
    Directory private immutable directory; //-
    ITally private immutable tally; //+
    mapping(address => bool) public voted;
    uint256[2] public votes;

    constructor(Directory d) {
        directory = d; //-
        tally = ITally(d.entry("tally")); //+
    }

    function vote(bool yes) external {
        require(!voted[msg.sender], "voted");
        voted[msg.sender] = true;
        votes[yes ? 1 : 0] += 1;
    }

    function carried() external view returns (bool) {
        return ITally(directory.entry("tally")).passed(votes[1], votes[0]); //-
        return tally.passed(votes[1], votes[0]); //+
    }
}
