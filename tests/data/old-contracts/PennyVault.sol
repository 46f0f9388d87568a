pragma solidity ^0.4.11;

contract PennyVault {
    mapping (address => uint) public Savings;
    uint public MinSum = 0.5 ether;
    Journal J;

    function PennyVault(address _j) {
        J = Journal(_j);
    }

    function Put() payable {
        if (msg.value < MinSum) throw;
        Savings[msg.sender] += msg.value;
        J.Note(msg.sender, msg.value, "Put");
    }

    function Take(uint _am) {
        if (_am <= Savings[msg.sender])
        {
            if (msg.sender.call.value(_am)()) // defect: 1A
            {
                Savings[msg.sender] -= _am;
                J.Note(msg.sender, _am, "Take");
            }
        }
    }

    function() payable { Put(); }
}

contract Journal {
    struct Line { address who; uint val; string what; }
    Line[] public Lines;
    function Note(address a, uint v, string s) {
        Lines.push(Line(a, v, s));
    }
}
