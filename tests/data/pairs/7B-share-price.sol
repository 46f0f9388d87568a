// Share conversion divides by assets, which a loss can zero; the fix adds virtual shares and assets.
pragma solidity 0.8.39;

interface IStrategy { function holdings() external view returns (uint256); }

abstract contract ShareMath {
    uint256 public supply;
    function _assets() internal view virtual returns (uint256);

    function preview(uint256 amount) external view returns (uint256) {
        return supply == 0 ? amount : amount * supply / _assets(); //-
        return amount * (supply + 1) / (_assets() + 1); //+
    }
}

contract StrategyShares is ShareMath {
    IStrategy public immutable strategy;
    constructor(IStrategy s) { strategy = s; }

    function sync(uint256 shares) external {
        require(msg.sender == address(strategy), "strategy");
        supply = shares;
    }

    function _assets() internal view override returns (uint256) {
        return strategy.holdings();
    }
}
