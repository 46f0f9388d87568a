// Rewards are divided by a stake total that is zero in an empty pool; the fix carries them over until there is stake.
pragma solidity 0.8.39;

library Wad {
    function ratio(uint256 a, uint256 b) internal pure returns (uint256) {
        return a * 1e18 / b;
    }
}

contract RewardIndex {
    address public immutable gauge = msg.sender;
    uint256 public staked;
    uint256 public index;
    uint256 public carried;

    function sync(uint256 total) external {
        require(msg.sender == gauge, "not gauge");
        staked = total;
    }

    function notify(uint256 reward) external {
        require(msg.sender == gauge, "not gauge");
        carried += reward;
        if (carried == 0) return; //-
        if (staked == 0) return; //+
        index += Wad.ratio(carried, staked);
        carried = 0;
    }
}
