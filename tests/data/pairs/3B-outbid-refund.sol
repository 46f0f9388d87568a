// A leader who rejects the refund blocks all later bids; the fix books it for withdrawal.
pragma solidity 0.8.39;

abstract contract Payments {
    mapping(address => uint256) public owed;

    function withdraw() external {
        uint256 v = owed[msg.sender];
        owed[msg.sender] = 0;
        _push(msg.sender, v);
    }

    function _push(address to, uint256 v) internal {
        (bool ok, ) = to.call{value: v}("");
        require(ok, "push");
    }
}

contract SlotAuction is Payments {
    struct Bid { address bidder; uint256 amount; }
    Bid public top;

    function bid() external payable {
        Bid memory prev = top;
        require(msg.value > prev.amount, "low");
        top = Bid(msg.sender, msg.value);
        if (prev.amount != 0) _push(prev.bidder, prev.amount); //-
        if (prev.amount != 0) owed[prev.bidder] += prev.amount; //+
    }
}
