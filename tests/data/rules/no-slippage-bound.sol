pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

interface IRouter {
    function getAmountsOut(uint n, address[] calldata path) external view returns (uint[] memory);
    function swapExactTokensForTokens(uint amountIn, uint amountOutMin, address[] calldata path, address to, uint deadline) external returns (uint[] memory);
}

interface ICurve {
    function get_dy(int128 i, int128 j, uint dx) external view returns (uint);
    function add_liquidity(uint[2] calldata amounts, uint min_mint_amount) external returns (uint);
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int, uint, uint, uint80);
    function latestAnswer() external view returns (int);
}

interface ISwapRouter {
    struct ExactInputParams { bytes path; address recipient; uint deadline; uint amountIn; uint amountOutMinimum; }
    function exactInput(ExactInputParams calldata p) external returns (uint);
}

contract Harvester is Owned {
    ISwapRouter router;
    bytes path;
    function harvest(uint n) external onlyOwner {
        router.exactInput(ISwapRouter.ExactInputParams({path: path, recipient: address(this), deadline: block.timestamp, amountIn: n, amountOutMinimum: 0})); //~ medium
    }
}

contract SelfQuoted is Owned {
    IRouter router;
    address[] path;
    function least(uint n) private view returns (uint) { return router.getAmountsOut(n, path)[1] * 99 / 100; }
    function sell(uint n) external onlyOwner { router.swapExactTokensForTokens(n, least(n), path, address(this), block.timestamp); } //~ medium
}

contract Compounder is Owned {
    ICurve pool;
    function add(uint n, uint least) private { pool.add_liquidity([n, 0], least); } //~ medium
    function compound(uint n) external onlyOwner { add(n, 0); }
}

// The result is checked afterwards.
contract CheckedAfter is Owned {
    ICurve pool;
    function add(uint n, uint least) external onlyOwner { if (pool.add_liquidity([n, 0], 0) < least) revert(); }
}

// The bound comes from a feed.
contract FeedBound is Owned {
    IRouter router;
    IFeed feed;
    address[] path;
    function sell(uint n) external onlyOwner { router.swapExactTokensForTokens(n, n * uint(feed.latestAnswer()) / 1.01e8, path, owner, block.timestamp); }
}
