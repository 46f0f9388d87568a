pragma solidity ^0.4.16;

contract MatchPool {
    struct Bet { address punter; uint8 side; }
    Bet[] public bets;
    uint[2] public onSide;
    address public referee;
    bool public over;

    function init() public { // defect: 10C 6B
        referee = msg.sender;
    }

    function bet(uint8 side) public payable {
        require(!over && side < 2 && msg.value == 50 finney);
        require(bets.length < 40);
        bets.push(Bet(msg.sender, side));
        onSide[side]++;
    }

    function result(uint8 side) public {
        require(msg.sender == referee && !over);
        require(onSide[side] > 0);
        over = true;
        uint share = this.balance / onSide[side];
        for (uint i; i < bets.length; i++) {
            if (bets[i].side != side) continue;
            require(bets[i].punter.send(share)); // defect: 4D 3B
        }
    }
}
