// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IUniswapV2Router02 {
    function swapExactTokensForTokens(
        uint256 amountIn,
        uint256 amountOutMin,
        address[] calldata path,
        address to,
        uint256 deadline
    ) external returns (uint256[] memory amounts);
}

contract FeeConverter {
    IUniswapV2Router02 public immutable router;
    address public immutable keeper = msg.sender;
    address public immutable treasury;
    address[] public route;

    event Converted(uint256 sold, uint256 received);

    constructor(IUniswapV2Router02 router_, address weth, address dai, address treasury_) {
        require(treasury_ != address(0), "No treasury");
        router = router_;
        treasury = treasury_;
        route = [weth, dai];
    }

    function convert(uint256 least, uint256 until) external {
        require(msg.sender == keeper, "Not the keeper");
        IERC20 weth = IERC20(route[0]);
        uint256 amount = weth.balanceOf(address(this));
        require(weth.approve(address(router), amount), "Approval failed");
        uint256[] memory out = router.swapExactTokensForTokens(amount, least, route, treasury, until);
        emit Converted(amount, out[1]);
    }
}
