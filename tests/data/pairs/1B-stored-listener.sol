// Any bidder stores a listener that the auction later calls; the fix emits an event instead.
pragma solidity ^0.6.12;

interface IListener {
    function onOutbid(uint256 amount) external;
}

contract Auction {
    struct Bid { address bidder; address listener; uint256 amount; }
    Bid public best;
    mapping(address => uint256) public refunds;
    event Outbid(address indexed listener, uint256 amount);
    function bid(address listener) external payable {
        Bid memory old = best;
        require(msg.value > old.amount, "too low");
        refunds[old.bidder] += old.amount;
        best = Bid(msg.sender, listener, msg.value);
        if (old.listener != address(0)) _notify(old.listener);
    }
    function takeRefund() external {
        uint256 amount = refunds[msg.sender];
        refunds[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
    function _notify(address listener) private {
        IListener(listener).onOutbid(best.amount); //-
        emit Outbid(listener, best.amount); //+
    }
}
