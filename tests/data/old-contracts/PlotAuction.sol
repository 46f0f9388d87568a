pragma solidity ^0.4.21;

contract PlotAuction {
    struct Lot { address seller; address top; uint bid; uint ends; bool settled; }
    Lot[] public lots;
    mapping (address => uint) public proceeds;

    function open(uint secs) public {
        require(secs < 30 days);
        lots.push(Lot(msg.sender, 0, 0, now + secs, false));
    }

    function bid(uint id) public payable {
        Lot storage l = lots[id];
        require(now < l.ends); // defect: 2A
        require(msg.value > l.bid && !l.settled);
        if (l.top != 0) {
            l.top.transfer(l.bid); // defect: 3B
        }
        l.top = msg.sender;
        l.bid = msg.value;
    }

    function settle(uint id) public {
        Lot storage l = lots[id];
        require(msg.sender == l.seller && !l.settled);
        l.settled = true;
        proceeds[l.seller] += l.bid;
    }

    function cash() public {
        uint p = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        msg.sender.transfer(p);
    }
}
