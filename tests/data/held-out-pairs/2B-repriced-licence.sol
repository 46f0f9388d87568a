// A vendor can raise the price ahead of a pending purchase and pull more tokens; the fix has the buyer name the price.
pragma solidity 0.8.39;

interface IERC20 {
    function transferFrom(address, address, uint256) external returns (bool);
}

contract LicenceShop {
    struct Product { uint256 price; mapping(address => bool) licensed; }
    mapping(address => Product) private products;
    IERC20 public immutable coin;

    constructor(IERC20 c) {
        coin = c;
    }

    function publish(uint256 price) external {
        products[msg.sender].price = price;
    }

    function purchase(address vendor) external { //-
    function purchase(address vendor, uint256 seen) external { //+
        Product storage p = products[vendor];
        require(p.price == seen, "price moved"); //+
        p.licensed[msg.sender] = true;
        _charge(vendor, p.price);
    }

    function _charge(address vendor, uint256 amount) private {
        require(amount > 0 && coin.transferFrom(msg.sender, vendor, amount), "charge failed");
    }
}
