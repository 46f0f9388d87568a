// The nonReentrant modifier tests a flag that it never sets; the fix sets it around the body of every entry point.
pragma solidity ^0.8.4;

abstract contract Guarded {
    uint256 private phase = 1;
    modifier nonReentrant() {
        require(phase == 1, "busy");
        phase = 2; //+
        _;
        phase = 1;
    }
}

contract BondDesk is Guarded {
    struct Bond { address holder; uint256 principal; bool redeemed; }
    Bond[] public bonds;
    function buy() external payable nonReentrant returns (uint256) {
        require(msg.value > 0, "empty");
        bonds.push(Bond(msg.sender, msg.value, false));
        return bonds.length - 1;
    }
    function redeem(uint256 id) external nonReentrant {
        Bond storage b = bonds[id];
        require(b.holder == msg.sender && !b.redeemed, "not redeemable");
        (bool ok, ) = msg.sender.call{value: b.principal}("");
        require(ok, "payment failed");
        b.redeemed = true;
    }
}
