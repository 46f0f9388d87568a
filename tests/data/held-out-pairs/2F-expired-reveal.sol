// A pack's grade rests on a block hash that becomes zero after 256 blocks; the fix reads a beacon round fixed at purchase.
pragma solidity 0.8.39;

interface IBeacon {
    function latest() external view returns (uint256);
    function blockHash(uint256 round) external view returns (bytes32);
}

contract CardPacks {
    IBeacon public immutable beacon;
    mapping(address => uint256) public revealAt;
    mapping(address => uint256) public foils;

    constructor(IBeacon b) {
        beacon = b;
    }

    function order() external {
        require(revealAt[msg.sender] == 0, "pending");
        revealAt[msg.sender] = block.number + 2; //-
        revealAt[msg.sender] = beacon.latest() + 2; //+
    }

    function reveal() external {
        uint256 at = revealAt[msg.sender];
        require(at != 0, "no order");
        delete revealAt[msg.sender];
        if (uint256(_source(at)) % 50 == 0) foils[msg.sender] += 1;
    }

    function _source(uint256 at) private view returns (bytes32) {
        require(block.number > at, "early"); //-
        return blockhash(at); //-
        require(beacon.latest() >= at, "early"); //+
        return beacon.blockHash(at); //+
    }
}
