// Every form of `using`, and every operator that a user can define.
pragma solidity ^0.8.19;

type Word is int;
using {add as +, sub as -, neg as -, mul as *, div as /, mod as %} for Word global;
using {and as &, or as |, xor as ^, not as ~} for Word global;
using {eq as ==, ne as !=, lt as <, le as <=, gt as >, ge as >=, add} for Word global;

function add(Word a, Word) pure returns (Word) { return a; }
function sub(Word a, Word) pure returns (Word) { return a; }
function neg(Word a) pure returns (Word) { return a; }
function mul(Word a, Word) pure returns (Word) { return a; }
function div(Word a, Word) pure returns (Word) { return a; }
function mod(Word a, Word) pure returns (Word) { return a; }
function and(Word a, Word) pure returns (Word) { return a; }
function or(Word a, Word) pure returns (Word) { return a; }
function xor(Word a, Word) pure returns (Word) { return a; }
function not(Word a) pure returns (Word) { return a; }
function eq(Word, Word) pure returns (bool) { return true; }
function ne(Word, Word) pure returns (bool) { return true; }
function lt(Word, Word) pure returns (bool) { return true; }
function le(Word, Word) pure returns (bool) { return true; }
function gt(Word, Word) pure returns (bool) { return true; }
function ge(Word, Word) pure returns (bool) { return true; }

struct Cell { uint n; }
enum Flag { Off }
using Tools for Cell global;
using {Tools.rank} for Flag global;
using {double} for uint;
function double(uint x) pure returns (uint) { return x * 2; }

library Tools {
    using {secret} for bool;
    function secret(bool x) private pure returns (bool) { return x; }
    function reveal(bool x) internal pure returns (bool) { return x.secret(); }
    function rank(Flag flag) internal pure returns (uint) { return uint(flag); }
    function bump(Cell storage cell) internal { cell.n++; }
    function bump(Cell storage cell, uint by) public { cell.n += by; }
    function size(string memory text) internal pure returns (uint) { return bytes(text).length; }
    function size(uint[] memory list) internal pure returns (uint) { return list.length; }
    function size(mapping(uint => uint) storage map) internal view returns (uint) { return map[0]; }
    function head(bytes calldata data) internal pure returns (bytes1) { return data[0]; }
    function wide(uint x) internal pure returns (uint) { return x; }
    function run(function(uint) pure returns (uint) f) internal pure returns (uint) { return f(1); }
    function own(address who) internal pure returns (address) { return who; }
}

contract Explicit {
    using Tools for uint[];
    using Tools for mapping(uint => uint);
    using Tools for function(uint) pure returns (uint);
    using {Tools.head} for bytes;
    uint[] list;
    mapping(uint => uint) map;
    Cell cell;

    function run(Word a, Word b, bytes calldata data) external returns (bool) {
        a = -a + b - a * b / a % b & ~a | b ^ a.add(b);
        cell.bump();
        cell.bump({by: list.size() + map.size() + double.run().double() + Flag.Off.rank()});
        data.head();
        return a == b || a != b || a < b || a <= b || a > b || a >= b;
    }
}

contract Starred {
    using Tools for *;
    function run(uint8 x) external view returns (uint) {
        payable(msg.sender).own();
        return "text".size() + 1 .wide() + (1 + 2).wide() + 0x10.wide() + x.wide() + (1 ether).wide();
    }
}
