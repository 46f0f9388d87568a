// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract IndexedDeposits {
    uint256 private constant RAY = 1e27;

    IERC20 public immutable wbtc;
    address public immutable manager = msg.sender;
    uint256 public index = RAY;
    uint256 public totalUnits;
    mapping(address => uint256) public units;

    constructor(IERC20 wbtc_) {
        wbtc = wbtc_;
    }

    function distribute(uint256 income) external {
        require(msg.sender == manager, "Not the manager");
        require(totalUnits >= 1e8, "Too few units");
        index += (income * RAY) / totalUnits;
        require(wbtc.transferFrom(msg.sender, address(this), income), "Transfer failed");
    }

    function supply(uint256 amount) external {
        uint256 minted = (amount * RAY) / index;
        require(minted > 0, "Too little");
        units[msg.sender] += minted;
        totalUnits += minted;
        require(wbtc.transferFrom(msg.sender, address(this), amount), "Transfer failed");
    }

    function withdraw(uint256 amount) external {
        uint256 burned = (amount * RAY) / index;
        units[msg.sender] -= burned;
        totalUnits -= burned;
        require(wbtc.transfer(msg.sender, amount), "Transfer failed");
    }
}
