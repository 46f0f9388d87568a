// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract RateModel {
    function annualRate(uint256 drawn, uint256 limit) external pure returns (uint256) {
        return 0.04e18 + (0.08e18 * drawn) / limit;
    }
}

contract CreditLine {
    RateModel public immutable model = new RateModel();
    address public immutable lender = msg.sender;
    IERC20 public immutable dai;
    address public immutable borrower;
    uint256 public immutable limit;
    uint256 public debt;
    uint256 public accruedAt = block.timestamp;

    constructor(IERC20 dai_, address borrower_, uint256 limit_) {
        require(borrower_ != address(0) && limit_ > 0, "Bad terms");
        dai = dai_;
        borrower = borrower_;
        limit = limit_;
    }

    function draw(uint256 amount) external {
        require(msg.sender == borrower, "Not the borrower");
        _accrue();
        debt += amount;
        require(debt <= limit, "Over the limit");
        require(dai.transferFrom(lender, borrower, amount), "Transfer failed");
    }

    function repay(uint256 amount) external {
        require(msg.sender == borrower, "Not the borrower");
        _accrue();
        debt -= amount;
        require(dai.transferFrom(msg.sender, lender, amount), "Transfer failed");
    }

    function _accrue() private {
        uint256 elapsed = block.timestamp - accruedAt;
        accruedAt = block.timestamp;
        uint256 scaled = debt * model.annualRate(debt, limit) * elapsed;
        uint256 period = 1 days;
        debt += (scaled + period * 1e18 - 1) / (period * 1e18);
    }
}
