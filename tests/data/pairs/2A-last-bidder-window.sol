// The pot goes to whoever holds the lead for 15 seconds of block time; the fix ends the round on a count of bids.
pragma solidity ^0.5.17;

contract PennyAuction {
    struct Round { address payable leader; uint256 lastBidAt; uint256 bids; uint256 pot; }
    Round public round;

    function bid() external payable {
        require(msg.value == 0.01 ether, "wrong fee");
        require(!isOver(round), "over");
        round.leader = msg.sender;
        round.lastBidAt = now;
        round.bids += 1;
        round.pot += msg.value;
    }
    function settle() external {
        require(isOver(round), "running");
        Round memory r = round;
        delete round;
        r.leader.transfer(r.pot);
    }
    function isOver(Round storage r) private view returns (bool) {
        return r.bids > 0 && now > r.lastBidAt + 15 seconds; //-
        return r.bids >= 500; //+
    }
}
