// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract SavingsVault {
    IERC20 public immutable dai;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    constructor(IERC20 dai_) {
        dai = dai_;
    }

    function totalAssets() public view returns (uint256) {
        return dai.balanceOf(address(this));
    }

    function deposit(uint256 assets, address receiver) external returns (uint256 shares) {
        require(receiver != address(0), "No receiver");
        shares = totalSupply == 0 ? assets : (assets * totalSupply) / totalAssets();
        totalSupply += shares;
        balanceOf[receiver] += shares;
        require(dai.transferFrom(msg.sender, address(this), assets), "Transfer failed");
    }

    function redeem(uint256 shares) external returns (uint256 assets) {
        assets = (shares * totalAssets()) / totalSupply;
        balanceOf[msg.sender] -= shares;
        totalSupply -= shares;
        require(dai.transfer(msg.sender, assets), "Transfer failed");
    }
}
