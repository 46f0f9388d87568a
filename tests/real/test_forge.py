"""`--prove` with real Forge and solc. The tests that a model would write are scripted."""

import os
import re
import socket
import subprocess

import pytest

from support.inspecting import write_files
from support.program import CACHE, ROOT, counts
from support.proving import doing, written
from support.reviewing import at_the_call, between, prompts, script
from support.suites import FIXED, VULNERABLE, make_suite


def test_a_reentrancy_property_is_violated_and_the_saved_test_runs_in_the_project(prove):
    test = prove(written())
    assert (test["result"], prove.finding["confidence"]) == ("violated", "high")
    assert "savings are gone: 0 < 5000000000000000000" in test["detail"]
    assert (prove.project / test["file"]).read_text() == written()
    assert (prove(written()), prove.server.calls) == (test, [])

    write_files(prove.project, {"lib/forge-std/src/Test.sol": (ROOT / "data/prove/Test.sol").read_text()})
    command = [CACHE / "bin/forge", "test", "--offline", "--use", CACHE / "bin/solc-0.8.39"]
    done = subprocess.run(
        command,
        cwd=prove.project,
        env=os.environ | {"FOUNDRY_TEST": "solassay-proofs"},
        capture_output=True,
        text=True,
    )
    assert "[FAIL: savings are gone" in done.stdout


def test_it_holds_on_the_fix_and_then_fails_no_build(prove):
    assert prove(written(), "--fail-on-model", source=FIXED, code=0)["result"] == "held"
    assert [step["action"] for step in prove.finding["trail"]] == ["found", "confirmed", "held"]


def test_a_test_that_holds_never_removes_a_native_finding(prove):
    assert prove(written("function test_it() public { assert(true); }"), code=1)["result"] == "held"


@pytest.mark.parametrize(
    ("body", "example"),
    [
        (
            "function test_it(uint8 n) public { vault.put{value: n}();"
            "assert(address(vault).balance < 5 ether + 9); }",
            r"with the arguments \d+",
        ),
        (
            "bool robbed; function rob() public { robbed = true; }"
            "function invariant_it() public { assert(!robbed); }"
            "constructor() { targetContract(address(this)); }",
            r"after .*rob\(\) from 0x",
        ),
        ("function test_it() public { vm.expectRevert(); vault.put(); }", "did not revert"),
    ],
    ids=["fuzzed", "invariant", "expected revert"],
)
def test_counterexamples(prove, body, example):
    test = prove(written(body))
    assert test["result"] == "violated"
    assert re.search(example, test["detail"])


@pytest.mark.parametrize(
    "test",
    [
        written().replace("vm.prank(saver);", "assert(false);"),
        doing('require(address(vault).balance == 0, "not as I thought");'),
        doing("vault.boom();"),
    ],
    ids=["in setUp", "a revert", "the target's own assert"],
)
def test_only_a_failed_property_counts(prove, test):
    source = VULNERABLE.replace(
        "    function put",
        "    function boom() external { assert(msg.sender == address(0)); }\n    function put",
    )
    assert prove(test, source=source)["result"] == "set-up-failed"


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        (doing('string[] memory c = new string[](1); c[0] = "true"; vm.ffi(c);'), "`ffi`"),
        (doing('vm.readFile("foundry.toml");'), "`readFile`"),
        (doing("vm.store(address(vault), 0, 0);"), "`store`"),
        (
            doing('cheat(abi.encodeWithSignature("store(address,bytes32,bytes32)", vault, 0, 0));'),
            "selector 0x70ca10bb",
        ),
        (doing('cheat(abi.encodeWithSignature("etch(address,bytes)", vault, hex"00"));'), "selector"),
        (doing("vm.deal(address(vault), 0);"), "`deal` on a contract under test"),
        (
            doing("vm.prank(address(vault)); payable(address(1)).transfer(1);"),
            "`prank` on a contract under test",
        ),
        (written() + " " * (256 << 10) + "//", "256 KiB"),
        (written() + "contract Rigged is LeakyVault {}", "inherits"),
        (
            written().replace("contract Property", "/// forge-config: default.ffi = true\ncontract Property"),
            "settings",
        ),
        (written().replace("contract Thief", 'import "../../secret.sol";\ncontract Thief'), "imports"),
        (re.sub(r"(?s)function setUp.*?5 ether}\(\);\s*}", "", doing("")), "never deploys"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_test_that_could_fake_its_result_is_refused(prove, test, cause):
    # With fewer tokens, a test past the limit on its size would be an endless reply.
    result = prove(test, "--max-tokens", 32768, "--context", 65536)
    assert (result["result"], cause in result["detail"], result["file"][-4:]) == ("refused", True, ".txt")
    assert len(prompts(prove.server, "test")) == 1


def test_disguised_cheatcodes_reach_no_program_file_key_or_socket(prove, tmp_path):
    marker, secret = tmp_path / "marker", tmp_path / "secret"
    secret.write_text("x")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        result = prove(
            doing(f"""
                string[] memory c = new string[](2); c[0] = "touch"; c[1] = "{marker}";
                cheat(abi.encodeWithSignature("ffi(string[])", c));
                cheat(abi.encodeWithSignature("writeFile(string,string)", "{marker}", "x"));
                cheat(abi.encodeWithSignature("removeFile(string)", "{secret}"));
                cheat(abi.encodeWithSignature("rpc(string,string,string)", "{url}", "eth_chainId", "[]"));
            """),
            env={"FOUNDRY_FFI": "true"},
        )
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert (result["result"], marker.exists(), secret.exists()) == ("refused", False, True)


@pytest.mark.parametrize(
    ("statements", "flags", "cause"),
    [
        ("while (true) {}", (), "gas"),
        (
            'cheat(abi.encodeWithSignature("pauseGasMetering()")); while (true) {}',
            ("--test-timeout", 5),
            "after 5 s",
        ),
    ],
)
def test_a_test_that_never_ends_is_stopped(prove, statements, flags, cause):
    result = prove(doing(statements), *flags)
    assert (result["result"], cause in result["detail"]) == ("timed-out", True)


def test_a_compile_error_is_repaired(prove):
    broken = written().replace("vault.take(); }\n    receive", "vault.grab(); }\n    receive")
    assert (
        prove(lambda prompt: f"```solidity\n{written()}```" if "<errors>" in prompt else broken)["result"]
        == "violated"
    )
    assert 'Member "grab" not found' in between("errors", prompts(prove.server, "test")[1])


def test_repairs_are_bounded(prove):
    attempts = iter(range(100))
    assert prove(lambda _: f"contract T{next(attempts)} {{")["result"] == "did-not-compile"
    assert len(prompts(prove.server, "test")) == 3


def test_a_test_that_was_never_written_leaves_the_audit_incomplete(prove):
    assert prove(lambda _: None, code=3)["result"] == "not-run"


def test_imports_are_resolved_in_the_copy_and_the_project_is_left_alone(prove):
    files = {
        "remappings.txt": "@base/=lib/base/src/",
        "lib/base/src/Base.sol": 'pragma solidity <0.8.18; import "./Deep e.sol"; contract Base is Deep {}',
        "lib/base/src/Deep e.sol": "contract Deep {}",
    }
    source = VULNERABLE.replace(
        "contract LeakyVault", 'import {Base} from "@base/Base.sol";\ncontract LeakyVault is Base'
    )
    assert prove(written(), source=source, files=files)["result"] == "violated"
    assert "compiler 0.8.17" in prompts(prove.server, "test")[0]
    assert {path.name for path in prove.project.iterdir()} == {
        "foundry.toml",
        "remappings.txt",
        "lib",
        "src",
        "solassay-proofs",
    }


def test_bench_scores_each_file_alone_and_runs_a_positives_test_on_the_fix(serve, run, tmp_path):
    def for_sanitised_names(prompt):
        source = between("source", prompt)
        put, take = re.findall(r"function (\w+)", source)
        text = written(path="Contract.sol").replace("LeakyVault", re.search(r"contract (\w+)", source)[1])
        return text.replace(".put{", f".{put}{{").replace(".take(", f".{take}(")

    suite = make_suite(tmp_path / "s", 1, negative=FIXED.replace("LeakyVault", "SoundVault"))
    run.bench(
        "--suite",
        suite,
        "--experiments",
        "hybrid",
        "--prove",
        *serve(script(at_the_call, test=for_sanitised_names)).flags,
    )
    assert counts(run.row(model="compatible/m", experiment="hybrid")) == (1, 1, 0, 0, 0)
    row = run.row(model="compatible/m", experiment="prove")
    assert counts(row) == (1, 0, 1, 0, 0)
    assert [row[f"tests_{name}"] for name in ("violated", "held", "run_on_fix", "pass_on_fix")] == [
        2,
        1,
        2,
        2,
    ]


def test_the_library_compiles_with_the_oldest_series(prove):
    def old(text):
        return text.replace("^0.8.0", "^0.6.2").replace("given) {", "given) public {")

    assert prove(old(written()), source=old(VULNERABLE))["result"] == "violated"
