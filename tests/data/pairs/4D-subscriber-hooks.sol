// One reverting subscriber blocks every price update; the fix catches failures of gas-capped hooks.
pragma solidity 0.8.39;

interface IListener { function onPrice(uint256 price) external; }

abstract contract Publisher {
    IListener[] public listeners;
    event Skipped(IListener indexed listener); //+
    function subscribe() external {
        require(listeners.length < 16 && msg.sender.code.length > 0, "refused");
        listeners.push(IListener(msg.sender));
    }

    function _broadcast(uint256 price) internal {
        for (uint256 i; i < listeners.length; ++i) _tryNotify(listeners[i], price);
    }

    function _tryNotify(IListener l, uint256 price) private {
        l.onPrice(price); //-
        try l.onPrice{gas: 100000}(price) {} catch { emit Skipped(l); } //+
    }
}

contract Feed is Publisher {
    address public immutable reporter = msg.sender;
    uint256 public latest;

    function report(uint256 price) external {
        require(msg.sender == reporter, "reporter");
        latest = price;
        _broadcast(price);
    }
}
