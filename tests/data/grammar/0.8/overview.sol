// The grammar of the current 0.8.
pragma solidity >=0.8.29 <0.9.0 || 0.9.1;

import "./parts.sol" as Parts;
import * as Again from "./parts.sol";
import {Price, Side, Short as TooShort, Prices, Traded, DEPTH} from './parts.sol';

using Prices for Prices.Book;

contract Left is Parts.Top { function who() public virtual override returns (uint) { return super.who() + 1; } }
contract Right is Again.Top { function who() public virtual override returns (uint) { return super.who() + 2; } }
contract Made { constructor(uint) payable {} }

contract Eight is Left, Right layout at 0x100 + DEPTH {
    struct Node { uint id; Node[] children; function(uint) external hook; }
    struct Flat { uint8[2][] grid; Side side; Made made; Price price; string name; }
    mapping(address owner => mapping(Side side => Flat[])) public flats;
    Prices.Book book;
    uint transient depth;
    uint transient;
    uint[DEPTH * 2][] internal rows;
    function(uint) internal pure returns (uint) private step = inc;
    bytes32 public constant ROLE = keccak256("ROLE");
    address constant SINK = 0x000000000000000000000000000000000000dEaD;
    fixed128x18 ratio;

    modifier twice(uint times) { _; for (uint i; i < times; ++i) { if (i == 3) continue; _; return; } }

    function who() public override(Left, Right) twice(2) returns (uint) { return Left.who() + super.who(); }
    function inc(uint x) internal pure returns (uint) { unchecked { return x + 1; } }
    function take(Flat calldata flat, uint from) external payable returns (uint error, uint) { return (from, flat.grid.length); }
    function over(uint8 x) internal pure returns (uint) { return x; }
    function over(string memory) internal pure returns (uint) { return 0; }
    function over(int16 x, bool y) internal pure returns (uint) { return y ? uint16(x) : 0; }

    function operators(uint a, int b, bytes4 c) public returns (uint) {
        a += 1; a -= 1; a *= 2; a /= 2; a %= 7; a |= 1; a &= 3; a ^= 1; a <<= 1; a >>= 1;
        a = a++ + --a - 2 ** 3 ** 2 * (.5 + 1.5) / 2e0 % 1e18 + 25e-1 * 2 + 1 days + 1 ether;
        b = -b >> 1 | ~b & 1 ^ b;
        delete a;
        delete flats[msg.sender][Side.Sell];
        (a, , depth) = (depth, 1, a);
        ((a, b), c) = ((1, -1), "abcd");
        do { if (a > 9) break; else if (a >= 5 || !(a <= 1) && a != 3) continue; } while (++a < 9);
        while (a == 0) a = step(a);
        for (;;) break;
        return [a, 2][c[0] == 0x61 ? 0 : 1] + c.length + over(1) + over("x") + over({y: true, x: -1});
    }

    function values(Price p, bytes calldata data) external payable returns (bytes memory) {
        require(p + -p == p.half(), TooShort({have: 1, need: 2}));
        if (data.length < 4) revert Parts.Short(4, data.length);
        emit Traded(p);
        book.note(p, type(Side).max, this);
        Flat memory flat = Flat({grid: new uint8[2][](1), side: Side(0), made: new Made{value: 1, salt: ROLE}(1), price: p, name: type(Made).name});
        try new Made(2) returns (Made made) { flat.made = made; } catch Panic(uint code) { assert(code > 0); } catch {}
        function(Flat memory, uint) external payable returns (uint, uint) pointer = this.take;
        (uint x, ) = pointer{value: msg.value, gas: gasleft()}(flat, addmod(1, 2, block.chainid));
        (, bytes memory out) = pointer.address.staticcall(abi.encodeCall(this.take, (flat, x)));
        bytes32 hash = blobhash(block.basefee) ^ SINK.codehash ^ Traded.selector ^ bytes32(TooShort.selector);
        return bytes.concat(out, data[:4], bytes4(data[4:8]), hash, bytes(string.concat("a\n\x41" 'b', flat.name)), SINK.code);
    }

    function yul(uint input) external returns (uint result) {
        assembly ("memory-safe") {
            function pair(a) -> b, c { b := a c := hex"01" }
            let p, q := pair(input)
            let r
            for { let i := 0 } lt(i, DEPTH) { i := add(i, 1) } {
                switch i case 0 { continue } case "a" { break } default { r := byte(0, q) }
            }
            p, q := pair(true)
            tstore(depth.slot, tload(0))
            { let self := address() result := or(self, r) }
            if iszero(call(gas(), caller(), 0, 0, 0, 0, 0)) { revert(0, 0) }
            mcopy(0, 0, 0)
            return(0, 0)
        }
    }
}
