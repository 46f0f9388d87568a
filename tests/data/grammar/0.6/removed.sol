// What 0.7 took away.
pragma solidity ^0.6.0;

library Maths { function half(uint x) public pure virtual returns (uint) { return x / 2; } }
contract Paid { constructor() public payable {} }
contract Inner { using Maths for uint; event Twice(); constructor() internal {} }

contract Removed is Inner {
    struct Mixed { uint n; mapping(uint => uint) map; }
    event Twice();
    Mixed one;
    Mixed[] many;
    uint gwei;
    uint unicode;

    function run(uint8 small, int amount) public payable returns (uint) {
        Mixed memory copy = one;
        many.push(Mixed(1));
        many[0] = copy;
        emit Twice();
        (new Paid).value(1 finney + 1 szabo)();
        this.run.gas(gwei + 1 gwei).value(unicode)(small, amount << amount);
        uint8 narrow = 2 ** small + (1 << small);
        bytes("café");
        return now.half() + narrow;
    }

    function yul() public {
        Mixed storage pointer = one;
        assembly {
            let a.b := pc()
            sstore(add(one_slot, one_offset), a.b)
            pointer_slot := many_slot
        }
    }
}
