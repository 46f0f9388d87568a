// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

abstract contract Pricing {
    function total(uint256 cents) internal pure virtual returns (uint256) {
        return cents;
    }
}

abstract contract Coupon is Pricing {
    function total(uint256 cents) internal pure virtual override returns (uint256) {
        uint256 amount = super.total(cents);
        return amount > 500 ? amount - 500 : 0;
    }
}

abstract contract SalesTax is Pricing {
    function total(uint256 cents) internal pure virtual override returns (uint256) {
        return (super.total(cents) * 120) / 100;
    }
}

/// Takes the coupon off the list price, then adds tax to what remains.
contract BakeryCheckout is SalesTax, Coupon {
    function quote(uint256 loaves) external pure returns (uint256) {
        require(loaves <= 200, "Order too large");
        return total(loaves * 350);
    }

    function total(uint256 cents) internal pure override(Coupon, SalesTax) returns (uint256) {
        return super.total(cents);
    }
}
