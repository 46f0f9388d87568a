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
        (, int256 answer, , uint256 updatedAt, ) = AggregatorV3Interface(source).latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "No price");
        return (uint256(answer) * 1e18) / 10 ** AggregatorV3Interface(source).decimals();
    }
}
