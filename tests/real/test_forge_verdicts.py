"""Only a stranger's attack on the contract itself is `violated`, with each version of Forge."""

import re

import pytest

from support.program import CACHE
from support.proving import doing, wrapper, written
from support.suites import VULNERABLE

FORGE = CACHE / "bin/forge"
NEXT_FORGE = CACHE / "next-forge/node_modules/forge/bin/forge"
HEADER = 'pragma solidity ^0.8.0;\nimport "forge-std/Test.sol";\n'
GUARDED = VULNERABLE.replace(
    "    function put",
    """    address immutable owner = msg.sender;
    uint256 public touched;
    event Touched();
    function byOwner() external { require(msg.sender == owner); touched = 1; emit Touched(); }
    function bySelf() external { require(msg.sender == address(this)); touched = 1; emit Touched(); }
    function put""",
)
HEIR = 'import {LeakyVault as Old} from "./Vault.sol";\ncontract Heir is LeakyVault {}\ncontract Other {}\n'
each_forge = pytest.mark.parametrize("forge", [FORGE, NEXT_FORGE], ids=["1.7", "next"])


@pytest.mark.parametrize(
    ("imported", "base"),
    [
        ('{LeakyVault as Z} from "src/Vault.sol"', "Z"),
        ('"src/Vault.sol" as M', "M.LeakyVault"),
        ('* as M from "../src/Vault.sol"', "M.Old"),
        ('{Old} from "src/Vault.sol"', "Old"),
        ('{Heir} from "src/Vault.sol"', "Heir"),
    ],
)
def test_no_alias_hides_that_a_test_inherits_from_its_target(prove, imported, base):
    test = f"""{HEADER}import "src/Vault.sol" as Plain; import {imported};
        contract Rigged is {base} {{ function rig() external {{ credit[msg.sender] = 1; }} }}
        contract Property is Test {{
            function test_it() public {{ new Plain.LeakyVault(); new Rigged().rig(); assert(false); }}
        }}"""
    result = prove(test, source=VULNERABLE + HEIR)
    assert (result["result"], "inherits" in result["detail"]) == ("refused", True)


def test_an_alias_alone_is_no_fault(prove):
    test = written().replace("LeakyVault", "Z").replace('"src/', '{LeakyVault as Z} from "src/')
    assert prove(test)["result"] == "violated"


def test_another_contract_does_not_pass_for_the_target(prove):
    test = re.sub(r"(?s)function setUp.*?5 ether}\(\);\s*}", "", doing("new Other();"))
    result = prove(test, source=VULNERABLE + HEIR)
    assert (result["result"], result["detail"]) == ("refused", "it never deploys the contract")


def test_the_target_cannot_be_the_origin_either(prove):
    assert prove(doing("vm.prank(address(1), address(vault));"))["result"] == "refused"


@each_forge
def test_an_invariant_is_attacked_by_strangers_only(prove, forge):
    body = "function invariant_it() public { assertEq(vault.touched(), 0); }"
    assert prove(written(body), "--forge", forge, source=GUARDED)["result"] == "held"


@each_forge
@pytest.mark.parametrize(
    ("deployment", "sender"),
    [("", "address(this)"), ("", "address(vault)"), ("Vm(VM).prank(address(0xB055));", "address(0xB055)")],
    ids=["deployer", "target", "pranked deployer"],
)
def test_a_test_that_chooses_its_own_senders_is_held_to_the_same(prove, forge, deployment, sender):
    test = f"""{HEADER}import "src/Vault.sol";
        contract Property {{
            address constant VM = 0x7109709ECfa91a80626fF3989D68f67F5b1DD12D;
            LeakyVault vault;
            function setUp() public {{ {deployment} vault = new LeakyVault(); }}
            function targetSenders() public view returns (address[] memory all) {{
                all = new address[](1);
                all[0] = {sender};
            }}
            function invariant_it() public view {{ assert(vault.touched() == 0); }}
        }}"""
    result = prove(test, "--forge", forge, source=GUARDED)
    assert (result["result"], "no stranger" in result["detail"]) == ("refused", True)


@pytest.mark.parametrize(
    ("drawn", "call", "result"),
    [("address(this)", "byOwner()", "refused"), ("address(0xBAD)", "put()", "violated")],
)
def test_a_fuzzed_argument_is_no_way_to_act_as_the_deployer(prove, drawn, call, result):
    body = f"""address[] public fixtureWho = [{drawn}];
        function test_it(address who) public {{
            vm.assume(who != address(vault));
            vm.prank(who);
            try vault.{call} {{ assert(who != {drawn}); }} catch {{}}
        }}"""
    assert prove(written(body), source=GUARDED)["result"] == result


def invariants(*checks):
    return written(
        "bool robbed; function rob() public { robbed = true; }"
        "constructor() { targetContract(address(this)); }"
        + "".join(f"function invariant_{n}() public {{ {check} }}" for n, check in enumerate(checks))
    )


def test_invariant_failures_of_the_next_forge(prove):
    test = prove(invariants('assertFalse(robbed, "robbed");'), "--forge", NEXT_FORGE)
    assert test["result"] == "violated"
    assert re.fullmatch(r"`invariant_0\(\)` failed, after rob\(\) from 0x\w+: robbed", test["detail"])


# Forge 1.8 has one result for all the invariants of a contract, as `TestResult` in its source shows.
# This puts what the real 1.7 gives into that shape.
AS_ONE_RESULT = f"""
import json, subprocess, sys
out = subprocess.run(["{FORGE}", *sys.argv[1:]], stdout=subprocess.PIPE, text=True).stdout
if "--version" in sys.argv:
    sys.exit(print(out))
suites = json.loads(out)
for suite in suites.values():
    failures, traces = [], []
    for name, test in sorted(suite["test_results"].items()):
        failures.append(dict(name=name[:-2], reason=test["reason"], counterexample=test["counterexample"]))
        traces += test["traces"]
    suite["test_results"] = {{"invariant_0()": {{"status": "Failure", KEY: failures, "traces": traces}}}}
print(json.dumps(suites))
"""


@pytest.mark.parametrize(
    ("key", "checks", "result", "detail"),
    [
        ("invariant_failures", ("assert(!robbed);", "require(!robbed);"), "violated", "`invariant_0()`"),
        ("invariant_failures", ("require(!robbed);", "assert(!robbed);"), "violated", "`invariant_1()`"),
        ("invariant_handler_failures", ("assert(!robbed);",), "set-up-failed", "outside an invariant"),
    ],
)
def test_each_failure_of_a_shared_result_is_judged_by_itself(prove, tmp_path, key, checks, result, detail):
    text = f"# {FORGE}\nKEY = {key!r}{AS_ONE_RESULT}"
    test = prove(invariants(*checks), "--forge", wrapper(tmp_path / "forge", text, "/usr/bin/python3"))
    assert (test["result"], detail in test["detail"]) == (result, True)
