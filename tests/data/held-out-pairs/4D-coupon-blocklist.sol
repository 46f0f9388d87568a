// One blocked holder reverts the whole coupon run; the fix only books coupons in the loop and lets each holder pull.
pragma solidity 0.8.39;

interface IERC20 {
    function transfer(address, uint256) external returns (bool);
}

library Tokens {
    function push(IERC20 t, address to, uint256 amount) internal {
        require(t.transfer(to, amount), "transfer failed");
    }
}

contract BondCoupons {
    using Tokens for IERC20;
    IERC20 public immutable cash;
    address public immutable issuer = msg.sender;
    address[8] public holders;
    mapping(address => uint256) public owed; //+

    constructor(IERC20 c, address[8] memory h) {
        cash = c;
        holders = h;
    }

    function payCoupon(uint256 each) external {
        require(msg.sender == issuer, "not issuer");
        for (uint256 i; i < 8; ++i) {
            cash.push(holders[i], each); //-
            owed[holders[i]] += each; //+
        }
    }

    function pull(uint256 amount) external { //+
        owed[msg.sender] -= amount; //+
        cash.push(msg.sender, amount); //+
    } //+
}
