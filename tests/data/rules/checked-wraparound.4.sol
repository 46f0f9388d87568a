// Counters that are kept from one side of a boundary.
pragma solidity 0.8.30;

contract Ranges {
    uint total;
    int at;
    mapping(int => uint) outside;
    function cross(int edge) external { outside[edge] = total - outside[edge]; at = edge; }
    function inside(int low, int high) external view returns (uint) {
        uint below = low <= at ? outside[low] : total - outside[low];
        uint above = at < high ? outside[high] : total - outside[high];
        return total - below - above; //~ medium
    }
    function insideWrapping(int low, int high) external view returns (uint) {
        unchecked { return total - outside[low] - outside[high]; }
    }
}

// Parts of a whole cannot exceed it.
contract Budget {
    uint total;
    mapping(uint => uint) spent;
    function spend(uint item, uint n) external { spent[item] += n; total += n; }
    function rest(uint a, uint b) external view returns (uint) { return total - spent[a] - spent[b]; }
}
