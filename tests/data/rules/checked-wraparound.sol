pragma solidity 0.8.30;

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
    function price0CumulativeLast() external view returns (uint);
    function price1CumulativeLast() external view returns (uint);
}

contract Twap {
    IPair pair;
    uint last;
    uint at;
    uint average;
    function update() external {
        uint sum = pair.price1CumulativeLast();
        average = (sum - last) / (block.timestamp - at); //~ medium
        (last, at) = (sum, block.timestamp);
    }
}

contract SinceStart {
    IPair pair;
    uint first;
    function start() external { first = pair.price0CumulativeLast(); }
    function rise() external view returns (uint) { return pair.price0CumulativeLast() - first; } //~ medium
}

// The difference may wrap.
contract Wrapping {
    IPair pair;
    uint last;
    function rise() external returns (uint d) { uint s = pair.price0CumulativeLast(); unchecked { d = s - last; } last = s; }
}

// Reserves never wrap.
contract Reserves {
    IPair pair;
    function spare() external view returns (uint) { (uint a,,) = pair.getReserves(); return a - 1000; }
}
