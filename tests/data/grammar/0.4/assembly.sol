// Loose assembly, which 0.5 took away.
pragma solidity ^0.4.24;

contract Assembly {
    uint stored;

    function instructions(uint x) returns (uint y) {
        assembly {
            1 2 dup2 swap1 pop add
            =: y
            x "text" 0x20 pop pop pop
            mload(0x40) pop
            0 mload =: y
            address balance pop
            let z
            calldatasize =: z
            pc pop msize pop
            stored_slot sload pop
            y := add(caller, callvalue)
            y := keccak256(0, returndatasize)
            y := sha3(0, 0)
            stop
        }
    }

    function labels(uint x) returns (uint y) {
        assembly {
            jump(start)
          back:
            y := add(y, 1)
          start:
            jumpi(back, lt(y, x))
            done jump
            { inner: jumpi(done, y) jump(inner) }
          done:
        }
    }

    function unbalancedCalls(address to) {
        assembly {
            call(gas, to, 0, 0, 0, 0, 0)
            pop
            suicide(to)
        }
    }

    function structured(uint x) returns (uint y) {
        assembly {
            function leave(a) -> b, c { b := a }
            let first, second := leave(x)
            let chainid := first
            let selfbalance := second
            for { let i := 0 } lt(i, x) { i := add(i, 1) } { y := add(chainid, selfbalance) }
            switch x case 0 { invalid } default { if y { return(0, 0) } }
        }
    }
}
