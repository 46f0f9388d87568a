"""Tests for Forge, as a model would write them. They are scripted."""

TEST = """pragma solidity ^0.8.0;
import "forge-std/Test.sol";
import "PATH";

contract Thief {
    LeakyVault vault;
    constructor(LeakyVault given) { vault = given; }
    function rob() external payable { vault.put{value: msg.value}(); vault.take(); }
    receive() external payable { if (address(vault).balance >= msg.value && msg.value > 0) vault.take(); }
}

contract Property is Test {
    LeakyVault vault;
    function setUp() public {
        vault = new LeakyVault();
        address saver = makeAddr("saver");
        vm.deal(saver, 5 ether);
        vm.prank(saver);
        vault.put{value: 5 ether}();
    }
    function cheat(bytes memory call) internal returns (bytes memory) {
        (, bytes memory said) = address(vm).call(call);
        return said;
    }
    BODY
}
"""
ROBBERY = """function test_savings_stay() public {
        Thief thief = new Thief(vault);
        try thief.rob{value: 1 ether}() {} catch {}
        assertGe(address(vault).balance, 5 ether, "savings are gone");
    }"""


def written(body=ROBBERY, path="src/Vault.sol"):
    return TEST.replace("PATH", path).replace("BODY", body)


def doing(statements):
    return written(f"function test_it() public {{ {statements} assert(false); }}")


def wrapper(path, text, interpreter="/bin/sh"):
    """A script to give as `--forge` or `--solc`."""
    path.write_text(f"#!{interpreter}\n{text}\n")
    path.chmod(0o755)
    return path
