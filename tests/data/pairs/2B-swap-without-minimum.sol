// A swap takes whatever the reserves give at execution, so it can be sandwiched; the fix adds the trader's minimum.
pragma solidity ^0.8.10;

library Curve {
    function out(uint256 paid, uint256 rIn, uint256 rOut) internal pure returns (uint256) {
        return paid * rOut / (rIn + paid);
    }
}

contract Pool {
    uint256 public ethReserve = msg.value;
    uint256 public tokenReserve = 1e24;
    mapping(address => uint256) public balanceOf;
    constructor() payable {}
    function buy() external payable { //-
    function buy(uint256 floor) external payable { //+
        uint256 got = Curve.out(msg.value, ethReserve, tokenReserve);
        require(got >= floor, "slippage"); //+
        ethReserve += msg.value;
        tokenReserve -= got;
        balanceOf[msg.sender] += got;
    }
    function sell(uint256 amount, uint256 floor) external {
        uint256 got = Curve.out(amount, tokenReserve, ethReserve);
        require(got >= floor, "slippage");
        balanceOf[msg.sender] -= amount;
        tokenReserve += amount;
        ethReserve -= got;
        payable(msg.sender).transfer(got);
    }
}
