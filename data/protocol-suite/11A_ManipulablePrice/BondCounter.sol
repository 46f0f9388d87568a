// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface ICurveCryptoPool {
    function get_dy(uint256 i, uint256 j, uint256 dx) external view returns (uint256);
    function price_oracle() external view returns (uint256);
}

contract Appraiser {
    ICurveCryptoPool public immutable pool;

    constructor(ICurveCryptoPool pool_) {
        pool = pool_;
    }

    function worth(uint256 amount) external view returns (uint256) {
        return (amount * pool.get_dy(1, 0, 1e18)) / 1e18;
    }
}

contract BondCounter {
    Appraiser public immutable appraiser;
    IERC20 public immutable weth;
    IERC20 public immutable crvUsd;
    address public immutable treasury = msg.sender;
    mapping(address => uint256) public notes;
    mapping(address => uint256) public maturity;

    constructor(Appraiser appraiser_, IERC20 weth_, IERC20 crvUsd_) {
        appraiser = appraiser_;
        weth = weth_;
        crvUsd = crvUsd_;
    }

    function buy(uint256 amount, uint256 minPayout, uint256 deadline) external {
        require(block.timestamp <= deadline, "Expired");
        uint256 payout = appraiser.worth(amount);
        require(payout >= minPayout, "Payout too low");
        notes[msg.sender] += payout;
        maturity[msg.sender] = block.timestamp + 5 days;
        require(weth.transferFrom(msg.sender, treasury, amount), "Transfer failed");
    }

    function redeem() external {
        require(block.timestamp >= maturity[msg.sender], "Not mature");
        uint256 payout = notes[msg.sender];
        notes[msg.sender] = 0;
        require(crvUsd.transferFrom(treasury, msg.sender, payout), "Transfer failed");
    }
}
