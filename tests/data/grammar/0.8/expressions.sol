// Every form of expression.
pragma solidity ^0.8.20;

contract Expressions {
    struct Point { uint x; uint y; }
    struct Holder { Point point; uint[] list; }
    enum Level { Low, High }
    Point a;
    Point b;
    uint[] list;
    uint[][] grid;
    bytes blob;
    mapping(uint => Point) points;

    function none() internal {}
    function one() internal pure returns (uint) { return 1; }
    function other() internal pure returns (uint) { return 2; }
    function two() internal pure returns (uint, bool) { return (1, true); }
    function pick() internal view returns (Point storage) { return a; }
    function maker() internal pure returns (function() pure returns (uint)) { return one; }

    function precedence(uint x, uint8 y, int z, bool p) public pure returns (bool) {
        x = x ** y ** 2 * x / x % x + x - x << y >> y & x ^ x | x;
        z = -z ** 2 - - z + ~-z;
        x = x = x += y;
        x = p ? x = 1 : x = 2;
        x = p ? p ? 1 : 2 : p ? 300 : 4;
        x = x+++x---x;
        x = 2 ** y + (1 << y);
        return x & 1 == 0 == !!p || x < y != x > y && p;
    }

    function tuples(bool p) public returns (uint x, bool q) {
        (x) = (((1)));
        (x, ) = two();
        (, q) = two();
        (, , x, ) = (1, "two", 3, a);
        (x, (q, )) = (1, (true, 2));
        ((x, q)) = two();
        (x, q) = p ? two() : (2, false);
        (a, b) = (b, a);
        (a.x, list[0], points[1].y) = (1, 2, 3);
        (uint first, , Point storage last) = (1, 2, a);
        (, bool second) = (two());
        (uint alone) = last.x;
        (first, second, alone);
        (x)++;
        delete (x);
    }

    function places(bool p) public {
        (p ? a : b).x = 1;
        pick().y += 2;
        list.push() = 3;
        list.push()++;
        grid.push().push(4);
        grid[0] = [1, 2];
        blob.push() = "a";
        blob[0] |= 0x01;
        blob.pop();
        delete grid[0][0];
        delete pick().x;
        Point(1, 2).x = 3;
        [1, 2][0] = 3;
    }

    function calls(bool p) public returns (uint) {
        none({});
        (none)();
        p ? none() : none();
        Holder memory held = Holder({list: new uint[](2), point: Point({y: 1, x: 2})});
        uint[2][] memory pairs = new uint[2][](held.point.x);
        (new bytes(1))[0];
        new string(2);
        (this.places){gas: 1}(p);
        this.places{gas: 1}({p: p});
        return (p ? one : other)() + maker()() + [one, other][0]() + Expressions.one() + pairs.length;
    }

    function arrays() public pure {
        [1, 256, 3];
        [int8(1), -1];
        [[1, 2], [3, 4]][1][0];
        ["a", "bc"];
        [bytes2("a"), "bc"];
        [Level.Low, Expressions.Level.High];
    }

    function slices(bytes calldata data, uint[] calldata words, string calldata text) external pure returns (uint) {
        data[:];
        data[1:][:2][0];
        string memory part = text[1:2];
        uint[] calldata rest = words[1:words.length > 2 ? 2 : 1];
        return rest[0] + bytes(part).length + uint32(bytes4(data[:4]));
    }

    function typesAsValues(bytes memory data) public pure {
        uint;
        uint[];
        Point;
        Point[2];
        (uint, bool);
        abi.decode(data, (uint[2][], Point[], Expressions.Level, address, Expressions, string, bytes[]));
        abi.decode(data, ());
        (uint)(1);
    }

    function conversions(address who, bytes memory data) public view {
        payable(who);
        payable(0);
        address(0).balance;
        Expressions(address(uint160(uint(bytes32(data)))));
        int8(uint8(Level(1)));
        bytes1(bytes2(uint16(1)));
        string(bytes("a"));
        bytes(string(blob)).length;
        uint[](list).length;
        bool(true);
    }
}
