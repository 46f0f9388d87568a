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

contract ArbitrumPrices {
    AggregatorV3Interface public constant ETH_USD =
        AggregatorV3Interface(0x639Fe6ab55C921f74e7fac1ee960C0B6293ba612);

    function current() external view returns (uint256) {
        (, int256 answer, , uint256 updatedAt, ) = ETH_USD.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 days, "No price");
        return uint256(answer);
    }
}

contract ArbitrumStopOrders {
    struct Order {
        uint256 size;
        uint256 trigger;
        uint256 floor;
        uint256 expiry;
    }

    ArbitrumPrices public immutable prices = new ArbitrumPrices();
    IERC20 public immutable weth;
    IERC20 public immutable usdc;
    mapping(address => Order) public orders;

    constructor(IERC20 weth_, IERC20 usdc_) {
        weth = weth_;
        usdc = usdc_;
    }

    function place(Order calldata order) external {
        require(order.floor <= order.trigger, "Bad range");
        orders[msg.sender] = order;
    }

    function fill(address seller, uint256 maxCost) external {
        Order memory order = orders[seller];
        require(block.timestamp <= order.expiry, "Expired");
        delete orders[seller];
        uint256 price = prices.current();
        require(price <= order.trigger && price >= order.floor, "Out of range");
        uint256 cost = (order.size * price + 1e20 - 1) / 1e20;
        require(cost <= maxCost, "Cost too high");
        require(usdc.transferFrom(msg.sender, seller, cost), "Transfer failed");
        require(weth.transferFrom(seller, msg.sender, order.size), "Transfer failed");
    }
}
