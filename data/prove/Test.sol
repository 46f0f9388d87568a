// What a property test gets when it imports "forge-std/Test.sol": a subset of that library's
// interface, so that a saved test also runs in a Foundry project.
pragma solidity >=0.6.2;

// The only cheatcodes that a test may call.
interface Vm {
    function prank(address sender) external;
    function prank(address sender, address origin) external;
    function startPrank(address sender) external;
    function startPrank(address sender, address origin) external;
    function stopPrank() external;
    function deal(address account, uint256 balance) external;
    function warp(uint256 timestamp) external;
    function roll(uint256 number) external;
    function assume(bool) external pure;
    function addr(uint256 key) external pure returns (address);
    function sign(uint256 key, bytes32 digest) external pure returns (uint8, bytes32, bytes32);
    function load(address account, bytes32 slot) external view returns (bytes32);
    function label(address account, string calldata name) external;
    function expectRevert() external;
    function expectRevert(bytes4) external;
    function expectRevert(bytes calldata) external;
    function assertTrue(bool) external pure;
    function assertTrue(bool, string calldata) external pure;
    function assertFalse(bool) external pure;
    function assertFalse(bool, string calldata) external pure;
    function assertEq(uint256, uint256) external pure;
    function assertEq(uint256, uint256, string calldata) external pure;
    function assertEq(int256, int256) external pure;
    function assertEq(int256, int256, string calldata) external pure;
    function assertEq(address, address) external pure;
    function assertEq(address, address, string calldata) external pure;
    function assertEq(bool, bool) external pure;
    function assertEq(bool, bool, string calldata) external pure;
    function assertEq(bytes32, bytes32) external pure;
    function assertEq(bytes32, bytes32, string calldata) external pure;
    function assertNotEq(uint256, uint256) external pure;
    function assertNotEq(uint256, uint256, string calldata) external pure;
    function assertNotEq(address, address) external pure;
    function assertNotEq(address, address, string calldata) external pure;
    function assertGt(uint256, uint256) external pure;
    function assertGt(uint256, uint256, string calldata) external pure;
    function assertGe(uint256, uint256) external pure;
    function assertGe(uint256, uint256, string calldata) external pure;
    function assertLt(uint256, uint256) external pure;
    function assertLt(uint256, uint256, string calldata) external pure;
    function assertLe(uint256, uint256) external pure;
    function assertLe(uint256, uint256, string calldata) external pure;
}

abstract contract Test {
    Vm internal constant vm = Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D);
    address[] private fuzzed;

    function targetContract(address target) internal { fuzzed.push(target); }
    function targetContracts() public view returns (address[] memory) { return fuzzed; }

    // Left to itself, the fuzzer also calls as the deployer and as the contracts.
    function targetSenders() public pure returns (address[] memory strangers) {
        strangers = new address[](3);
        for (uint256 i = 0; i < strangers.length; i++) {
            strangers[i] = address(uint160(uint256(keccak256(abi.encode("stranger", i)))));
        }
    }

    function makeAddr(string memory name) internal pure returns (address) {
        return vm.addr(uint256(keccak256(bytes(name))));
    }

    function bound(uint256 value, uint256 least, uint256 most) internal pure returns (uint256) {
        return value >= least && value <= most ? value : least + value % (most - least + 1);
    }

    function deal(address account, uint256 balance) internal { vm.deal(account, balance); }

    function assertTrue(bool a) internal pure { vm.assertTrue(a); }
    function assertTrue(bool a, string memory why) internal pure { vm.assertTrue(a, why); }
    function assertFalse(bool a) internal pure { vm.assertFalse(a); }
    function assertFalse(bool a, string memory why) internal pure { vm.assertFalse(a, why); }
    function assertEq(uint256 a, uint256 b) internal pure { vm.assertEq(a, b); }
    function assertEq(uint256 a, uint256 b, string memory why) internal pure { vm.assertEq(a, b, why); }
    function assertEq(int256 a, int256 b) internal pure { vm.assertEq(a, b); }
    function assertEq(int256 a, int256 b, string memory why) internal pure { vm.assertEq(a, b, why); }
    function assertEq(address a, address b) internal pure { vm.assertEq(a, b); }
    function assertEq(address a, address b, string memory why) internal pure { vm.assertEq(a, b, why); }
    function assertEq(bool a, bool b) internal pure { vm.assertEq(a, b); }
    function assertEq(bool a, bool b, string memory why) internal pure { vm.assertEq(a, b, why); }
    function assertEq(bytes32 a, bytes32 b) internal pure { vm.assertEq(a, b); }
    function assertEq(bytes32 a, bytes32 b, string memory why) internal pure { vm.assertEq(a, b, why); }
    function assertNotEq(uint256 a, uint256 b) internal pure { vm.assertNotEq(a, b); }
    function assertNotEq(uint256 a, uint256 b, string memory why) internal pure { vm.assertNotEq(a, b, why); }
    function assertNotEq(address a, address b) internal pure { vm.assertNotEq(a, b); }
    function assertNotEq(address a, address b, string memory why) internal pure { vm.assertNotEq(a, b, why); }
    function assertGt(uint256 a, uint256 b) internal pure { vm.assertGt(a, b); }
    function assertGt(uint256 a, uint256 b, string memory why) internal pure { vm.assertGt(a, b, why); }
    function assertGe(uint256 a, uint256 b) internal pure { vm.assertGe(a, b); }
    function assertGe(uint256 a, uint256 b, string memory why) internal pure { vm.assertGe(a, b, why); }
    function assertLt(uint256 a, uint256 b) internal pure { vm.assertLt(a, b); }
    function assertLt(uint256 a, uint256 b, string memory why) internal pure { vm.assertLt(a, b, why); }
    function assertLe(uint256 a, uint256 b) internal pure { vm.assertLe(a, b); }
    function assertLe(uint256 a, uint256 b, string memory why) internal pure { vm.assertLe(a, b, why); }
}
