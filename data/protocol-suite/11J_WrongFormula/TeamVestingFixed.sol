// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract TeamVesting {
    struct Grant {
        address holder;
        uint256 total;
        uint256 claimed;
        uint256 start;
        uint256 end;
    }

    IERC20 public immutable dai;
    Grant[] public grants;

    constructor(IERC20 dai_) {
        dai = dai_;
    }

    function award(address holder, uint256 total, uint256 start, uint256 end) external {
        require(holder != address(0) && start < end, "Bad terms");
        grants.push(Grant(holder, total, 0, start, end));
        require(dai.transferFrom(msg.sender, address(this), total), "Transfer failed");
    }

    function claim(uint256 id) external {
        Grant storage grant = grants[id];
        require(msg.sender == grant.holder, "Not the holder");
        uint256 amount = vested(id) - grant.claimed;
        grant.claimed += amount;
        require(dai.transfer(msg.sender, amount), "Transfer failed");
    }

    function vested(uint256 id) public view returns (uint256) {
        Grant storage grant = grants[id];
        if (block.timestamp <= grant.start) return 0;
        if (block.timestamp >= grant.end) return grant.total;
        return (grant.total * (block.timestamp - grant.start)) / (grant.end - grant.start);
    }
}
