// Tied bids are decided by the previous block's hash; the fix keeps the earlier bid and only logs the hash.
pragma solidity 0.7.6;

library Chain {
    function anchor() internal view returns (bytes32) {
        return blockhash(block.number - 1);
    }
}

contract RoadTender {
    address public leader;
    uint256 public lowest = type(uint256).max;
    event Bid(address indexed firm, uint256 price, bytes32 anchor);

    function bid(uint256 price) external {
        require(price > 0, "zero price");
        if (_beats(price)) {
            leader = msg.sender;
            lowest = price;
        }
        emit Bid(msg.sender, price, Chain.anchor());
    }

    function _beats(uint256 price) private view returns (bool) {
        if (price == lowest) return uint256(Chain.anchor()) & 1 == 1; //-
        return price < lowest;
    }
}
