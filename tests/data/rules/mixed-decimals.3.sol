// Raw balances of several coins are added up.
pragma solidity 0.8.30;

interface IERC20 {
    function transfer(address to, uint n) external returns (bool);
    function transferFrom(address from, address to, uint n) external returns (bool);
    function approve(address to, uint n) external returns (bool);
    function allowance(address from, address to) external view returns (uint);
    function balanceOf(address who) external view returns (uint);
    function decimals() external view returns (uint8);
}

contract Basket {
    IERC20[] coins;
    constructor(IERC20[] memory c) { coins = c; }
    function totalAssets() external view returns (uint sum) { for (uint i; i < coins.length; i++) sum += coins[i].balanceOf(address(this)); } //~ medium
}
