"""A baseline hides the findings that were accepted, and no other."""

import json
import shutil

import pytest

from support.auditing import audit, files_with_findings
from support.contracts import CLEAN, CLOSE, HEAD, PUT, TAKE, VAULT
from support.inspecting import write_files
from support.program import ROOT, solassay


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, {"foundry.toml": "", "src/Vault.sol": VAULT})


def rules_in(project, *flags, **options):
    return [one["rule"] for one in audit(project, *flags, **options)["findings"]]


REFORMATTED = (
    " \n\t/* note */ ".join(VAULT.partition("\n")[2].split()).replace("uint256", "uint").replace('""', "''")
)
EDITS = {
    "reformatted": {"src/Vault.sol": "pragma solidity 0.8.30;\r\n" + REFORMATTED},
    "reordered": {"src/Vault.sol": HEAD + TAKE + PUT + "}"},
    "edited": {
        "src/Vault.sol": VAULT.replace(
            "take() external {", "take() external { require(gasleft() > 1, 'gas');"
        )
    },
    "renamed file": {"src/Vault.sol": "", "src/core/Moved.sol": VAULT},
    "moved to a base": {"src/Vault.sol": VAULT.replace("Vault", "Base") + "contract Vault is Base {}"},
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_baseline_survives_edits_and_lets_a_new_finding_through(project, edit):
    solassay("audit", "--write-baseline", "--baseline", "known.json", cwd=project)
    write_files(project, EDITS[edit])
    report = audit(project, "--baseline", "known.json", code=0)
    assert (report["findings"], report["in_baseline"]) == ([], 2)
    write_files(project, {"src/Copy.sol": VAULT})
    assert rules_in(project, "--baseline", "known.json", code=1) == ["reentrancy"]


def test_a_second_misuse_of_a_known_helper_is_new(project):
    helper = (
        'function pay() private { (bool ok,) = msg.sender.call{value: credit[msg.sender]}(""); require(ok); }'
    )
    first = HEAD + PUT + helper + "function a() external { pay(); credit[msg.sender] = 0; }"
    write_files(project, {"src/Vault.sol": first + "}", "solassay.toml": 'baseline = "known.json"'})
    solassay("audit", "--write-baseline", cwd=project)
    write_files(
        project, {"src/Vault.sol": first + "function b() external { pay(); delete credit[msg.sender]; } }"}
    )
    [finding] = audit(project, code=1)["findings"]
    assert finding["path"][0]["message"] == "a call of `b`"


@pytest.mark.parametrize(
    "text", [None, "<<<<<<< HEAD", '{"version": 2, "findings": []}', '{"version": 1, "findings": [{}]}']
)
def test_a_bad_baseline_is_an_error(project, text):
    write_files(project, {} if text is None else {"b.json": text})
    assert "b.json: " in solassay("audit", "--baseline", "b.json", cwd=project, code=2).stderr


KNOWN = ("--baseline", "known.json")


def write(project, *paths):
    solassay("audit", *paths, "--write-baseline", *KNOWN, cwd=project)
    return sorted({one["file"] for one in json.loads((project / "known.json").read_text())["findings"]})


def test_a_copy_from_a_file_outside_the_run_is_new(project):
    write(project)
    write_files(project, {"src/Bank.sol": VAULT})
    assert files_with_findings(project, "src/Bank.sol", *KNOWN) == ["src/Bank.sol"]
    assert files_with_findings(project / "src", "Bank.sol", "--baseline", "../known.json") == ["Bank.sol"]
    assert files_with_findings(project / "src", "Vault.sol", "--baseline", "../known.json") == []
    (project / "src/Vault.sol").unlink()
    assert files_with_findings(project, "src/Bank.sol", *KNOWN) == []


def test_a_copy_is_new_under_a_baseline_of_the_first_release(tmp_path):
    project = shutil.copytree(ROOT / "tests/data/releases/1.0.0/project", tmp_path / "project")
    shutil.copy(project / "Vault.sol", project / "Bank.sol")
    assert files_with_findings(project, "Bank.sol", "--baseline", "solassay-baseline.json") == ["Bank.sol"]
    solassay("audit", "Bank.sol", "--write-baseline", cwd=project)
    assert files_with_findings(project, "--baseline", "solassay-baseline.json") == []


def test_a_suppressed_finding_does_not_lend_its_entry_to_a_copy(project):
    write(project)
    covered = VAULT.replace("(bool ok,)", "// solassay-disable-next-line all: reviewed\n(bool ok,)")
    write_files(project, {"src/Vault.sol": covered, "src/Bank.sol": VAULT})
    assert files_with_findings(project, *KNOWN) == ["src/Bank.sol"]


OPEN = """contract Till {
    mapping(address => uint) held;
    address admin = msg.sender;
    receive() external payable {}
    function put() external payable { held[msg.sender] += msg.value; }
    function take() external { uint n = held[msg.sender]; held[msg.sender] = 0; pay(n); }
    function pay(uint n) private { payable(msg.sender).transfer(n); }
    function f(address a, address b, uint n) external {
        FIRST
        SECOND
    }
}"""


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("payable(a).transfer(n);", "payable(b).transfer(address(this).balance);"),
        ("payable(a).transfer(n);", "payable(a).transfer(n);"),
        ("pay(n);", "pay(address(this).balance);"),
        ("held[a] = n;", "held[b] = n;"),
    ],
)
def test_a_new_operation_in_a_known_function_is_new(tmp_path, first, second):
    write_files(tmp_path, {"Till.sol": OPEN.replace("FIRST", first).replace("SECOND", "")})
    write(tmp_path)
    write_files(tmp_path, {"Till.sol": OPEN.replace("FIRST", first).replace("SECOND", second)})
    findings = audit(tmp_path, *KNOWN, code=1)["findings"]
    assert {one["path"][1]["line"] for one in findings} == {10}
    write(tmp_path)
    write_files(tmp_path, {"Till.sol": OPEN.replace("FIRST", "").replace("SECOND", second)})
    audit(tmp_path, *KNOWN, code=0)


def test_writing_for_some_files_keeps_the_rest(project):
    write_files(project, {"src/old/A.sol": "contract A {" + CLOSE + "}", "src/new/B.sol": VAULT})
    assert write(project) == ["src/Vault.sol", "src/new/B.sol", "src/old/A.sol"]
    write_files(project, {"src/Vault.sol": CLEAN})
    (project / "src/old/A.sol").unlink()
    assert write(project, "src/Vault.sol") == ["src/new/B.sol", "src/old/A.sol"]
    assert write(project) == ["src/new/B.sol"]


def test_writing_keeps_the_entries_of_a_rule_that_is_off(project):
    write(project)
    write_files(project, {"solassay.toml": '[rules]\nreentrancy = "off"'})
    write(project)
    (project / "solassay.toml").unlink()
    audit(project, *KNOWN, code=0)


def test_a_baseline_serves_another_checkout(project, tmp_path_factory):
    known = tmp_path_factory.mktemp("outside") / "known.json"
    solassay("audit", "--write-baseline", "--baseline", known, cwd=project)
    other = shutil.copytree(project, tmp_path_factory.mktemp("other") / "checkout")
    audit(other, "--baseline", known, code=0)
