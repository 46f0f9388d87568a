pragma solidity ^0.4.19;

contract HotPotatoCards {
    mapping (uint => address) public holder;
    mapping (uint => uint) public cost;
    uint public cards;
    address artist;
    event Sold(uint id, address from, address to);

    function HotPotatoCards() public { artist = msg.sender; }

    function draw() public {
        require(msg.sender == artist);
        holder[cards] = artist;
        cost[cards] = 5 finney;
        cards++;
    }

    function snatch(uint id) public payable {
        require(id < cards && msg.value >= cost[id]);
        address prev = holder[id];
        holder[id] = msg.sender;
        cost[id] = msg.value * 2;
        require(prev.send(msg.value * 94 / 100)); // defect: 3B
        Sold(id, prev, msg.sender);
    }

    function payout(address _to) public { // defect: 6D 6B
        if (_to == address(0)) artist.transfer(this.balance);
        else _to.transfer(this.balance);
    }
}
