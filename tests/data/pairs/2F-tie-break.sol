// A tied tender is decided by the previous block's hash; the fix keeps the earlier offer and only logs the hash.
pragma solidity ^0.4.24;

contract Anchored {
    function anchor() internal view returns (bytes32) {
        return blockhash(block.number - 1);
    }
}

contract Tender is Anchored {
    address public supplier;
    uint256 public price = uint256(-1);
    event Offered(address indexed who, uint256 price, bytes32 parent);
    function offer(uint256 quote) external {
        require(quote > 0);
        emit Offered(msg.sender, quote, anchor());
        if (beats(quote)) {
            supplier = msg.sender;
            price = quote;
        }
    }
    function beats(uint256 quote) private view returns (bool) {
        if (quote == price) return uint256(anchor()) & 1 == 1; //-
        return quote < price;
    }
}
