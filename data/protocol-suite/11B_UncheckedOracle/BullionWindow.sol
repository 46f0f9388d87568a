// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface AggregatorV3Interface {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract BullionWindow {
    IERC20 public immutable usdc;
    IERC20 public immutable gold;
    AggregatorV3Interface public immutable feed;
    address public immutable dealer = msg.sender;

    event Bought(address indexed buyer, uint256 ounces, uint256 cost);

    constructor(IERC20 usdc_, IERC20 gold_, AggregatorV3Interface feed_) {
        require(feed_.decimals() == 8, "Wrong feed");
        usdc = usdc_;
        gold = gold_;
        feed = feed_;
    }

    function buy(uint256 ounces, uint256 maxCost, uint256 deadline) external {
        require(block.timestamp <= deadline, "Expired");
        (, int256 answer, , , ) = feed.latestRoundData();
        require(answer > 0, "No price");
        uint256 cost = (ounces * uint256(answer) + 1e20 - 1) / 1e20;
        require(cost <= maxCost, "Cost too high");
        emit Bought(msg.sender, ounces, cost);
        require(usdc.transferFrom(msg.sender, dealer, cost), "Transfer failed");
        require(gold.transferFrom(dealer, msg.sender, ounces), "Transfer failed");
    }
}
