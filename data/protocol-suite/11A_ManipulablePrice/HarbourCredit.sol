// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IUniswapV2Pair {
    function getReserves() external view returns (uint112, uint112, uint32);
}

contract HarbourCredit {
    IERC20 public immutable dai;
    address public immutable source;
    address public immutable lender = msg.sender;
    mapping(address => uint256) public collateral;
    mapping(address => uint256) public debt;

    constructor(IERC20 dai_, address source_) {
        require(source_ != address(0), "No source");
        dai = dai_;
        source = source_;
    }

    function borrow(uint256 amount) external payable {
        collateral[msg.sender] += msg.value;
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= limit(msg.sender), "Over the limit");
        require(dai.transfer(msg.sender, amount), "Transfer failed");
    }

    function close(address account) external {
        require(msg.sender == account || debt[account] > limit(account), "Position is healthy");
        uint256 owed = debt[account];
        uint256 held = collateral[account];
        delete debt[account];
        delete collateral[account];
        require(dai.transferFrom(msg.sender, lender, owed), "Transfer failed");
        (bool ok, ) = msg.sender.call{value: held}("");
        require(ok, "Payment failed");
    }

    function limit(address account) public view returns (uint256) {
        return (collateral[account] * etherPrice() * 75) / 100e18;
    }

    function etherPrice() public view returns (uint256) {
        (uint112 reserve0, uint112 reserve1, ) = IUniswapV2Pair(source).getReserves();
        return (uint256(reserve0) * 1e18) / reserve1;
    }
}
