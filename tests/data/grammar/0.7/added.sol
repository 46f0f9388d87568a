// What 0.7 and its releases brought.
pragma solidity ^0.7.6;
pragma abicoder v1;

import {twice as doubled, WIDTH} from "./overview.sol";
import "./overview.sol" as Overview;

bytes32 constant TAG = keccak256("tag");
struct Counter { uint n; }
function bump(Counter storage counter) returns (uint) { return ++counter.n; }
function run(function(uint) pure returns (uint) f) pure returns (uint) { return f(WIDTH); }
function same(uint x) pure returns (uint) { return x; }

abstract contract Base {
    constructor(Counter storage) {}
    function read() public virtual returns (uint);
}

contract Added is Base {
    Counter counter;
    uint szabo;
    uint now;

    constructor() Base(counter) {}
    function read() public view override returns (uint) { return szabo + now + 1 gwei; }
    function write() public returns (uint) { return bump(counter) + run(same) + doubled(WIDTH) + Overview.twice(Overview.WIDTH); }
    function text() public pure returns (string memory) { return unicode'ü' unicode"😃"; }

    function yul(bytes calldata data) external view returns (uint x) {
        assembly { x := add(add(counter.slot, counter.offset), add(data.offset, data.length)) }
    }
}
