pragma solidity ^0.4.17;

contract RiddleBox {
    string public riddle;
    bytes32 public answerHash;
    address public author;
    address public solver;
    uint public tries;
    event Solved(address by, string answer);

    function RiddleBox(string r, bytes32 h) public payable {
        riddle = r;
        answerHash = h;
        author = msg.sender;
    }

    function topUp() public payable {
        require(solver == 0);
    }

    function answer(string a) public {
        require(solver == 0);
        tries++;
        if (keccak256(a) == answerHash) { // defect: 2B
            solver = msg.sender;
            Solved(msg.sender, a);
            msg.sender.transfer(this.balance);
        }
    }

    function cleanUp() public { // defect: 6C 6B
        selfdestruct(author);
    }
}
