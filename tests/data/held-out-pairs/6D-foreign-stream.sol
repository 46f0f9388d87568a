// Any caller can cancel any retainer and take its balance; the fix pays the recorded client instead.
pragma solidity 0.8.39;

abstract contract Paying {
    function _pay(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}

contract Retainers is Paying {
    struct Retainer { address client; uint256 funds; uint256 ends; }
    Retainer[] public retainers;

    function open(uint256 ends) external payable {
        retainers.push(Retainer(msg.sender, msg.value, ends));
    }

    function lapse(uint256 id) external {
        Retainer storage r = retainers[id];
        require(block.timestamp > r.ends, "running");
        uint256 amount = r.funds;
        r.funds = 0;
        _pay(msg.sender, amount); //-
        _pay(r.client, amount); //+
    }
}
