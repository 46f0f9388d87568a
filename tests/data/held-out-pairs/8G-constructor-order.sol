// The reserve's constructor runs before the supply is set and reads zero; the fix makes the dependency explicit and orders the bases.
pragma solidity 0.5.17;

contract Shares {
    uint256 public supply;
}

contract Issued is Shares {
    constructor(uint256 amount) internal {
        supply = amount;
    }
}

contract Reserved is Shares { //-
contract Reserved is Issued { //+
    uint256 public reserve;

    constructor() internal {
        reserve = supply / 10;
    }
}

contract Cooperative is Reserved, Issued { //-
contract Cooperative is Issued, Reserved { //+
    constructor() public Issued(1000000) {}

    function floating() external view returns (uint256) {
        return supply - reserve;
    }
}
