// The reward index divides by total stake, zero at first; the fix returns early when empty.
pragma solidity 0.8.39;

library Wad {
    function over(uint256 a, uint256 b) internal pure returns (uint256) {
        return a * 1e18 / b;
    }
}

contract Gauge {
    using Wad for uint256;
    uint256 public index;
    uint256 public weight;
    uint256 public last;
    address public immutable controller = msg.sender;

    function addWeight(uint256 amount) external {
        require(msg.sender == controller, "controller");
        _checkpoint();
        weight += amount;
    }

    function _checkpoint() private {
        uint256 emitted = (block.timestamp - last) * 5e17;
        last = block.timestamp;
        if (emitted == 0) return; //-
        if (weight == 0) return; //+
        index += emitted.over(weight);
    }
}
