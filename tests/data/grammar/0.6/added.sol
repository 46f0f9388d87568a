// What 0.6 and its releases brought.
pragma solidity ^0.6.12;
pragma experimental ABIEncoderV2;

enum Tier { Low }
struct Order { Tier tier; uint[] parts; }
interface Sized { function size() external view returns (uint); }
interface Wider is Sized { function grow(Order calldata order) external payable; }
contract Child { constructor(uint) public payable {} }

abstract contract Left { function run() public virtual; modifier guard virtual { _; } }
abstract contract Right { function run() public virtual {} fallback() external virtual {} }

contract Added is Left, Right, Wider {
    mapping(Tier => mapping(Sized => Order)) orders;
    uint public immutable override size;
    uint[][] grid;

    constructor() public { size = 1 gwei; }
    modifier guard override { _; }
    function run() public override(Left, Right) guard { Right.run(); }
    function grow(Order calldata order) external payable override { grid.push().push() = head(order.parts); }
    function head(uint[] calldata parts) internal pure returns (uint) { return parts[0]; }
    fallback() external override {}
    receive() external payable {}

    function calls(address who, bytes calldata data) external returns (string memory) {
        try new Child{salt: "a", value: 1}(1) returns (Child child) { who = address(child); } catch {}
        payable(who).call{value: 1}{gas: 2}(abi.decode(data[1:2], (bytes)));
        (type(int).min, type(Wider).interfaceId, Wider.grow.selector);
        return "one" "two";
    }

    function yul() external pure returns (bool yes) {
        assembly { function f() -> r { r := true leave } yes := or(f(), false) }
    }
}
