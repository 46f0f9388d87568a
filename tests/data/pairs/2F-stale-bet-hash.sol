// A bet is settled on a block hash that becomes zero after 256 blocks; the fix reads a randomness beacon's later round.
pragma solidity ^0.8.11;

interface IBeacon {
    function latest() external view returns (uint256);
    function valueAt(uint256 round) external view returns (bytes32);
}

contract Wheel {
    struct Bet { uint256 at; uint8 pocket; }
    mapping(address => Bet) public bets;
    IBeacon public immutable beacon;
    constructor(IBeacon b) payable { beacon = b; }
    function place(uint8 pocket) external payable {
        require(msg.value == 0.1 ether && pocket < 16, "bad bet");
        bets[msg.sender] = Bet(block.number + 1, pocket); //-
        bets[msg.sender] = Bet(beacon.latest() + 2, pocket); //+
    }
    function settle() external {
        Bet memory b = bets[msg.sender];
        require(b.at != 0, "no bet");
        delete bets[msg.sender];
        if (uint256(_outcome(b.at)) % 16 == b.pocket) payable(msg.sender).transfer(1.5 ether);
    }
    function _outcome(uint256 at) private view returns (bytes32) {
        require(block.number > at, "too early"); //-
        return blockhash(at); //-
        require(beacon.latest() >= at, "too early"); //+
        return beacon.valueAt(at); //+
    }
}
