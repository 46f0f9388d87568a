// Words that are keywords only in some places, and names that hide built-in ones.
pragma solidity ^0.8.29;

contract layout { struct at { uint from; } }
contract at is layout layout at 1 {}

contract Contextual {
    struct error { uint revert; uint global; uint layout; uint at; uint transient; uint leave; }
    enum global { from, error, revert, layout, at, transient }
    error stored;
    error[] many;
    error from(error error);
    uint transient transient;
    event at(uint from, uint indexed error);

    function layout(uint revert, uint abicoder, uint solidity) internal returns (uint experimental) {
        error memory made = error({revert: revert, global: abicoder, layout: solidity, at: 1, transient: 2, leave: 3});
        revert = made.revert + uint(global.error);
        revert++;
        emit at({from: revert, error: transient});
        experimental = revert;
    }

    function fails() internal view { revert from(stored); }

    function yulWords(uint leave, uint add, uint Error, uint Panic) internal pure returns (uint) {
        return leave + add + Error + Panic;
    }
}

contract Revoked {
    error revert();
    error error();
    function one() public pure { revert revert(); }
    function two() public pure { revert error(); }
}

contract Hidden {
    struct Message { uint sender; uint length; uint push; uint selector; uint balance; }
    Message msg;
    uint now;
    function require(uint x) internal pure returns (uint) { return x; }
    function keccak256() internal pure returns (bool) { return true; }

    function run(uint block, uint abi) public view returns (uint tx) {
        if (keccak256()) tx = require(msg.sender + msg.length + msg.push + msg.selector + msg.balance + now + block + abi);
    }
}
