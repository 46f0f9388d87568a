// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library Ratio {
    function portion(uint256 total, uint256 part, uint256 whole) internal pure returns (uint256) {
        return (total * part + whole - 1) / whole;
    }
}

contract BlockTrades {
    struct Offer {
        address maker;
        uint256 size;
        uint256 asking;
        uint256 left;
    }

    IERC20 public immutable weth;
    IERC20 public immutable wbtc;
    Offer[] public offers;

    constructor(IERC20 weth_, IERC20 wbtc_) {
        weth = weth_;
        wbtc = wbtc_;
    }

    function post(uint256 size, uint256 asking) external returns (uint256 id) {
        require(size > 0 && asking > 0, "Empty offer");
        id = offers.length;
        offers.push(Offer(msg.sender, size, asking, size));
        require(weth.transferFrom(msg.sender, address(this), size), "Transfer failed");
    }

    function take(uint256 id, uint256 amount) external {
        Offer storage offer = offers[id];
        offer.left -= amount;
        uint256 cost = Ratio.portion(offer.asking, amount, offer.size);
        require(wbtc.transferFrom(msg.sender, offer.maker, cost), "Transfer failed");
        require(weth.transfer(msg.sender, amount), "Transfer failed");
    }

    function cancel(uint256 id) external {
        Offer storage offer = offers[id];
        require(msg.sender == offer.maker, "Not the maker");
        uint256 amount = offer.left;
        offer.left = 0;
        require(weth.transfer(msg.sender, amount), "Transfer failed");
    }
}
