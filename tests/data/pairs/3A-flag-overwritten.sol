// The fee call's flag is overwritten by the seller call before it is tested; the fix keeps and tests both.
pragma solidity ^0.8.7;

contract Marketplace {
    struct Listing { address seller; uint256 price; address buyer; }
    Listing[] public listings;
    address public immutable feeSink = msg.sender;

    function list(uint256 price) external {
        require(price > 0, "free");
        listings.push(Listing(msg.sender, price, address(0)));
    }
    function buy(uint256 id) external payable {
        Listing storage l = listings[id];
        require(l.buyer == address(0) && msg.value == l.price, "unavailable");
        l.buyer = msg.sender;
        _split(l.seller, msg.value);
    }
    function _split(address seller, uint256 total) private {
        uint256 fee = total / 40;
        (bool ok, ) = feeSink.call{value: fee}("");
        (ok, ) = seller.call{value: total - fee}(""); //-
        (bool paid, ) = seller.call{value: total - fee}(""); //+
        ok = ok && paid; //+
        require(ok, "payment failed");
    }
}
