// The order is deleted before its seller is read by pointer, so ether goes to zero; the fix copies it to memory.
pragma solidity 0.8.39;

contract Market {
    struct Order { address payable seller; uint256 price; }
    mapping(uint256 => Order) public orders;
    mapping(uint256 => address) public buyerOf;
    uint256 public count;

    function offer(uint256 price) external {
        orders[++count] = Order(payable(msg.sender), price);
    }

    function fill(uint256 id) external payable {
        Order storage o = orders[id]; //-
        Order memory o = orders[id]; //+
        require(o.seller != address(0), "unknown");
        require(msg.value == o.price, "price");
        delete orders[id];
        buyerOf[id] = msg.sender;
        (bool ok, ) = o.seller.call{value: msg.value}("");
        require(ok, "pay");
    }
}
