pragma solidity 0.8.39;

type Price is uint96;

struct Node {
    uint8 a;
    Node[] children;
    mapping(string => Node) named;
    bytes3 b;
}

interface Token {}

contract Packed {
    enum Phase { Open, Closed }

    bool a;
    Phase b;
    Price c;
    Token d;
    address payable e;
    function(uint256) external returns (bool) f;
    function(bytes memory) internal g;
    uint24[11] h;
    uint8 i;
    Node j;
    int16 k;
    uint128[3][2] l;
    Node[2] m;
    bytes n;
    string[] o;
    bytes31[2] p;
    uint256 constant Q = 3;
    uint256 immutable r = 4;
    uint16[Q * 7] s;
    bool transient t;
    address transient u;
    uint256 transient v;
    bool w;
}

contract Left is Packed { uint8 x; }

contract Right is Packed { uint256 transient y; uint16 z; }

contract Diamond is Left, Right layout at 2 ** 200 + 0x10 { bool last; }

contract Huge {
    uint256[2 ** 100] first;
    uint8 second;
}
