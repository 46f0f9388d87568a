// What 0.5 and its releases brought.
pragma solidity ^0.5.17;

library Lists { function size(mapping(uint => uint) storage map) public view returns (uint) { return map[0]; } }
interface Shaped { struct Box { uint n; } function size() external view returns (uint); function run(bytes calldata) external; }
contract Child { constructor() public payable {} }

contract Added is Shaped {
    uint public size;
    address payable[] payees;
    mapping(uint => uint) map;
    bytes blob;

    function run(bytes memory data) public { blob = data; blob.pop(); }
    function() external payable {}

    function scopes() public view returns (uint) {
        { uint size = size; size++; }
        for (uint i; i < 1; i++) {}
        for (uint i; i < 2; i++) {}
        return size + Lists.size(map);
    }

    function addresses(address plain, Child child) public {
        payees.push(msg.sender);
        payees.push(tx.origin);
        payees.push(address(this));
        payees.push(address(0));
        payees.push(address(uint160(plain)));
        payees.push(address(bytes20(plain)));
        payees.push(0x000000000000000000000000000000000000dEaD);
        (bool ok, bytes memory out) = address(child).staticcall(abi.encodeWithSignature("f()"));
        if (ok) abi.decode(out, (address)).transfer(1_0);
    }

    function reflection() public pure returns (string memory, bytes memory) {
        return (type(Child).name, type(Child).runtimeCode);
    }

    function yul() public returns (uint x) {
        assembly {
            x := shl(1, shr(1, sar(1, extcodehash(create2(0, 0, 0, 0)))))
            for {} lt(x, chainid()) {} { if selfbalance() { continue } break }
        }
    }
}
