// The cap's constructor runs before the supply it reads is set; the fix lists the supply base first.
pragma solidity 0.8.39;

abstract contract Ledger {
    uint256 public supply;
    mapping(address => uint256) public held;
}

abstract contract Genesis is Ledger {
    constructor(uint256 amount) {
        supply = amount;
        held[msg.sender] = amount;
    }
}

abstract contract WalletCap is Ledger {
    uint256 public maxWallet;
    constructor() { maxWallet = supply / 50; }
}

contract LaunchUnits is WalletCap, Genesis { //-
contract LaunchUnits is Genesis, WalletCap { //+
    constructor() Genesis(1e27) WalletCap() {}

    function move(address to, uint256 v) external {
        require(held[to] + v <= maxWallet, "cap");
        held[msg.sender] -= v;
        held[to] += v;
    }
}
