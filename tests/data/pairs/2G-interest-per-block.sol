// Yearly interest accrues by a count of blocks in a library; the fix accrues by elapsed seconds.
pragma solidity ^0.8.13;

library Accrual {
    struct Index { uint256 value; uint256 updatedAt; }
    function touch(Index storage i, uint256 yearlyBps) internal {
        uint256 point = block.number; //-
        uint256 perYear = 2_102_400; //-
        uint256 point = block.timestamp; //+
        uint256 perYear = 365 days; //+
        if (i.updatedAt != 0) i.value += i.value * yearlyBps * (point - i.updatedAt) / perYear / 10_000;
        i.updatedAt = point;
    }
}

contract Savings {
    using Accrual for Accrual.Index;
    Accrual.Index public index = Accrual.Index(1e18, 0);
    mapping(address => uint256) public units;
    receive() external payable {}
    function deposit() external payable {
        index.touch(300);
        units[msg.sender] += msg.value * 1e18 / index.value;
    }
    function redeem(uint256 amount) external {
        index.touch(300);
        units[msg.sender] -= amount;
        payable(msg.sender).transfer(amount * index.value / 1e18);
    }
}
