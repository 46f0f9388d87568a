// Every form of Yul, and every built-in function.
pragma solidity ^0.8.24;

uint constant OUTER = 1 + 2;

contract Assembly {
    uint[] list;
    bytes32 constant TEXT = "text";
    uint constant ALIAS = OUTER;

    function forms(uint x) external pure returns (uint y) {
        assembly {}
        assembly "evmasm" {}
        assembly "evmasm" ("memory-safe") { {} {{}} }
        /// @solidity memory-safe-assembly
        assembly {
            let a, b
            let $c_1:=0xFF // comment
            let d := 'single' /* comment */
            a := "\x00\n\u00e9" b := hex'00_ff'
            a := true b := false
            a, b := later(add(OUTER, ALIAS), TEXT)
            if 1 {}
            switch x case 0 {}
            switch x default { y := 1 }
            switch lt(x, 1) case true {} case false {}
            switch x case 0x01 {} case "a" {} case hex"02" {} default {}
            for {} 0 {} {}
            for { let i let j := 1 } lt(i, j) { for {} 1 {} { break } } { if i { continue } break }
            function none() {}
            function later(p, q) -> r, s {
                function inner(n) -> m { if n { m := inner(sub(n, 1)) } }
                for {} 1 {} { leave }
                none()
                r := inner(p)
            }
            { function twin() {} twin() }
            { function twin() -> v {} y := twin() }
        }
    }

    function keywords() external pure {
        assembly {
            let contract, uint256, mapping, emit, public, new, while, else, struct, ether
            function returns(memory, storage) -> calldata { calldata := add(memory, storage) }
            contract := returns(uint256, mapping)
        }
    }

    function paths(uint[] calldata words, function() external hook) external view returns (function() external out) {
        uint[] storage pointer = list;
        assembly {
            pointer.slot := add(list.slot, add(list.offset, pointer.offset))
            words.offset := words.length
            words.length := 0
            out.address := hook.address
            out.selector := hook.selector
        }
    }

    function builtins(uint x) external payable {
        assembly {
            x := add(sub(mul(div(sdiv(mod(smod(exp(x, 1), 1), 1), 1), 1), 1), 1), 1)
            x := not(lt(gt(slt(sgt(eq(iszero(x), 1), 1), 1), 1), 1))
            x := and(or(xor(byte(0, shl(1, shr(1, sar(1, x)))), 1), 1), 1)
            x := addmod(mulmod(signextend(0, x), 1, 2), keccak256(0, 0), 2)
            mstore(0, mload(0)) mstore8(0, 0) mcopy(0, 0, 0) sstore(0, sload(0)) tstore(0, tload(0))
            pop(gas()) pop(address()) pop(balance(0)) pop(selfbalance()) pop(caller()) pop(callvalue())
            calldatacopy(0, calldataload(0), calldatasize()) codecopy(0, 0, codesize())
            extcodecopy(0, 0, extcodehash(0), extcodesize(0)) returndatacopy(0, 0, returndatasize())
            pop(create(0, 0, 0)) pop(create2(0, 0, 0, 0))
            pop(call(0, 0, 0, 0, 0, 0, 0)) pop(callcode(0, 0, 0, 0, 0, 0, 0))
            pop(delegatecall(0, 0, 0, 0, 0, 0)) pop(staticcall(0, 0, 0, 0, 0, 0))
            log0(0, 0) log1(0, 0, 1) log2(0, 0, 1, 2) log3(0, 0, 1, 2, 3) log4(0, 0, 1, 2, 3, 4)
            pop(chainid()) pop(basefee()) pop(blobbasefee()) pop(origin()) pop(gasprice()) pop(msize())
            pop(blockhash(0)) pop(blobhash(0)) pop(coinbase()) pop(timestamp()) pop(number())
            pop(prevrandao()) pop(gaslimit()) pop(clz(x))
            switch x
            case 0 { stop() }
            case 1 { return(0, 0) }
            case 2 { revert(0, 0) }
            case 3 { selfdestruct(0) }
            default { invalid() }
        }
    }
}
