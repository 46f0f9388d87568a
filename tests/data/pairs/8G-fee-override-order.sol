// Base order makes super pick the standard fee over the promotional one; the fix swaps the bases.
pragma solidity 0.8.39;

abstract contract FeePolicy {
    function feeBps() public view virtual returns (uint256);
}

abstract contract StandardFee is FeePolicy {
    function feeBps() public view virtual override returns (uint256) { return 250; }
}

abstract contract LaunchDiscount is FeePolicy {
    uint256 public immutable promoEnd = block.timestamp + 14 days;

    function feeBps() public view virtual override returns (uint256) {
        return block.timestamp < promoEnd ? 50 : 250;
    }
}

contract PromoMarket is LaunchDiscount, StandardFee { //-
contract PromoMarket is StandardFee, LaunchDiscount { //+
    function quote(uint256 price) external view returns (uint256) {
        return price + price * feeBps() / 10000;
    }

    function feeBps() public view override(StandardFee, LaunchDiscount) returns (uint256) {
        return super.feeBps();
    }
}
