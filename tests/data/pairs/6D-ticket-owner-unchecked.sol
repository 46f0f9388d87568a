// Anyone can claim any withdrawal ticket to their own address; the fix stays open to all but pays the ticket's owner.
pragma solidity ^0.8.16;

contract ExitQueue {
    struct Ticket { address payable owner; uint256 amount; }
    mapping(address => uint256) public staked;
    Ticket[] public tickets;

    function stake() external payable {
        staked[msg.sender] += msg.value;
    }
    function request(uint256 amount) external {
        staked[msg.sender] -= amount;
        tickets.push(Ticket(payable(msg.sender), amount));
    }
    function claim(uint256 id) external {
        Ticket memory t = tickets[id];
        require(t.amount > 0, "claimed");
        delete tickets[id];
        _pay(msg.sender, t.amount); //-
        _pay(t.owner, t.amount); //+
    }
    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "failed");
    }
}
