pragma solidity ^0.8.24;

import "./overview.sol";

type Price is uint128;
using {add as +, same as ==, minus as -, Prices.half} for Price global;

function add(Price a, Price b) pure returns (Price) { return Price.wrap(Price.unwrap(a) + Price.unwrap(b)); }
function same(Price a, Price b) pure returns (bool) { return Price.unwrap(a) == Price.unwrap(b); }
function minus(Price a) pure returns (Price) { return a; }

library Prices {
    struct Book { Price[] all; }
    function half(Price a) internal pure returns (Price) { return Price.wrap(Price.unwrap(a) / 2); }
    function note(Book storage book, Price a, Side side, Top) public { if (side == Side.Buy) book.all.push(a); }
}

enum Side { Buy, Sell }
error Short(uint need, uint have);
event Traded(Price indexed price);
uint constant DEPTH = 3;

contract Top { function who() public virtual returns (uint) { return 0; } }
