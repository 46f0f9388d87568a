// One validator's signature can be counted many times towards the quorum; the fix demands ascending signers.
pragma solidity ^0.8.15;

abstract contract Quorum {
    struct Sig { uint8 v; bytes32 r; bytes32 s; }
    mapping(address => bool) public validator;
    uint256 public immutable threshold;
    constructor(address[] memory set) {
        for (uint256 i; i < set.length; ++i) validator[set[i]] = true;
        threshold = set.length / 2 + 1;
    }
    function _attested(bytes32 digest, Sig[] calldata sigs) internal view {
        require(sigs.length >= threshold, "too few");
        address last; //+
        for (uint256 i; i < sigs.length; ++i) {
            address who = ecrecover(digest, sigs[i].v, sigs[i].r, sigs[i].s);
            require(who != address(0) && validator[who], "stranger"); //-
            require(who > last && validator[who], "stranger or repeat"); //+
            last = who; //+
        }
    }
}

contract Gateway is Quorum {
    mapping(bytes32 => bool) public done;
    constructor(address[] memory set) payable Quorum(set) {}
    function unlock(uint256 id, address payable to, uint256 amount, Sig[] calldata sigs) external {
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), id, to, amount));
        require(!done[digest], "done");
        _attested(digest, sigs);
        done[digest] = true;
        to.transfer(amount);
    }
}
