// Settlement walks the whole open queue in one go; the fix handles at most fifty entries per call.
pragma solidity 0.8.39;

abstract contract MeterQueue {
    struct Reading { address home; uint96 kwh; }
    mapping(uint256 => Reading) internal queue;
    uint256 internal head;
    uint256 internal tail;

    function report(uint96 kwh) external {
        queue[tail++] = Reading(msg.sender, kwh);
    }

    function _stop() internal view returns (uint256) {
        return tail; //-
        return tail - head > 50 ? head + 50 : tail; //+
    }
}

contract SolarCoop is MeterQueue {
    mapping(address => uint256) public exported;

    function settle() external {
        uint256 i = head;
        uint256 limit = _stop();
        while (i < limit) {
            Reading memory r = queue[i++];
            exported[r.home] += r.kwh;
        }
        head = limit;
    }
}
