// The difference of two stored cumulative prices reverts after a wrap.
pragma solidity 0.8.30;

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
    function price0CumulativeLast() external view returns (uint);
    function price1CumulativeLast() external view returns (uint);
}

contract Window {
    struct Observation { uint time; uint sum; }
    Observation[] seen;
    IPair pair;
    function record() external { seen.push(Observation(block.timestamp, pair.price1CumulativeLast())); }
    function average(uint i, uint j) external view returns (uint) { return (seen[j].sum - seen[i].sum) / (seen[j].time - seen[i].time); } //~ medium
}
