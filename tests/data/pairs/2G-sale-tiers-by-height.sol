// The sale's weekly price tiers run on block height; the fix steps the price by the amount sold.
pragma solidity ^0.4.24;

contract TieredSale {
    address public wallet = msg.sender;
    uint256 public deployedAt = block.number;
    uint256 public sold;
    mapping(address => uint256) public tokens;

    function() external payable {
        uint256 amount = msg.value * rate();
        tokens[msg.sender] += amount;
        sold += amount;
        wallet.transfer(msg.value);
    }
    function rate() public view returns (uint256) {
        uint256 t = tier();
        if (t == 0) return 1500;
        if (t == 1) return 1200;
        return 1000;
    }
    function tier() internal view returns (uint256) {
        return (block.number - deployedAt) / 40320; //-
        return sold / 1e24; //+
    }
}
