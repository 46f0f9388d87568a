// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract RevenueStaking {
    IERC20 public immutable weth;
    uint256 public totalStaked;
    uint256 public perShare;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public paidTo;
    mapping(address => uint256) public earned;

    constructor(IERC20 weth_) {
        weth = weth_;
    }

    function addRevenue(uint256 amount) external {
        require(totalStaked > 0, "No stakers");
        perShare += (amount * 1e27) / totalStaked;
        require(weth.transferFrom(msg.sender, address(this), amount), "Transfer failed");
    }

    function stake(uint256 amount) external {
        _settle(msg.sender);
        staked[msg.sender] += amount;
        totalStaked += amount;
        require(weth.transferFrom(msg.sender, address(this), amount), "Transfer failed");
    }

    function move(address to, uint256 amount) external {
        require(to != address(0), "No receiver");
        _settle(msg.sender);
        _settle(to);
        staked[msg.sender] -= amount;
        staked[to] += amount;
    }

    function withdraw(uint256 amount) external {
        _settle(msg.sender);
        staked[msg.sender] -= amount;
        totalStaked -= amount;
        uint256 payout = amount + earned[msg.sender];
        earned[msg.sender] = 0;
        require(weth.transfer(msg.sender, payout), "Transfer failed");
    }

    function _settle(address account) private {
        earned[account] += (staked[account] * (perShare - paidTo[account])) / 1e27;
        paidTo[account] = perShare;
    }
}
