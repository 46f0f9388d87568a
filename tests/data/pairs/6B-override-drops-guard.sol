// The override of setFee loses the base's access check; the fix goes through super, which has it.
pragma solidity ^0.8.14;

contract FeeConfig {
    struct Config { uint16 feeBps; address collector; }
    Config public config;
    address public immutable manager = msg.sender;
    modifier onlyManager() {
        require(msg.sender == manager, "not manager");
        _;
    }
    function setFee(uint16 bps, address collector) public virtual onlyManager {
        config = Config(bps, collector);
    }
}

contract Checkout is FeeConfig {
    function setFee(uint16 bps, address collector) public override {
        require(bps <= 1000 && collector != address(0), "bad config");
        config = Config(bps, collector); //-
        super.setFee(bps, collector); //+
    }
    function pay(address payable shop) external payable {
        uint256 fee = msg.value * config.feeBps / 10_000;
        payable(config.collector).transfer(fee);
        shop.transfer(msg.value - fee);
    }
}
