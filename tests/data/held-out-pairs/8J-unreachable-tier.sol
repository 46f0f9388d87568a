// The top discount tier can never be reached behind the wider test; the fix tests it first.
pragma solidity 0.8.39;

library Tiers {
    function discount(uint256 copies) internal pure returns (uint256) {
        if (copies >= 1000) return 20; //+
        if (copies >= 100) {
            return 10;
        } else if (copies >= 1000) { //-
            return 20; //-
        }
        return 0;
    }
}

contract PrintShop {
    mapping(address => uint256) public billed;
    event Ordered(address indexed customer, uint256 cost);

    function order(uint256 copies) external {
        uint256 cost = copies * (100 - Tiers.discount(copies));
        billed[msg.sender] += cost;
        emit Ordered(msg.sender, cost);
    }
}
