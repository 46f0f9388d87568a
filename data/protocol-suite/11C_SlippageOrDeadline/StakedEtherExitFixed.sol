// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface ICurvePool {
    function get_dy(int128 i, int128 j, uint256 dx) external view returns (uint256);
    function exchange(int128 i, int128 j, uint256 dx, uint256 min_dy) external payable returns (uint256);
}

contract StakedEtherExit {
    ICurvePool public immutable pool;
    IERC20 public immutable stEth;

    event Left(address indexed account, uint256 sold, uint256 received);

    constructor(ICurvePool pool_, IERC20 stEth_) {
        pool = pool_;
        stEth = stEth_;
    }

    receive() external payable {
        require(msg.sender == address(pool), "Not the pool");
    }

    function exit(uint256 amount, uint256 least, uint256 deadline) external {
        require(block.timestamp <= deadline, "Expired");
        uint256 held = stEth.balanceOf(address(this));
        require(stEth.transferFrom(msg.sender, address(this), amount), "Transfer failed");
        uint256 sold = stEth.balanceOf(address(this)) - held;
        require(stEth.approve(address(pool), sold), "Approval failed");
        uint256 received = pool.exchange(1, 0, sold, least);
        emit Left(msg.sender, sold, received);
        (bool ok, ) = msg.sender.call{value: received}("");
        require(ok, "Payment failed");
    }
}
