"""The `sanitize` command, and what reaches a prompt."""

import csv
import re
import shutil
from pathlib import Path

import pytest

from support.inspecting import inspect, write_files
from support.program import BUNDLED_SUITE, STUDY_SUITE, needs_study, solassay
from support.suites import VULNERABLE

TELLING = """pragma solidity ^0.8.0;

/// @notice Anyone can drain this.
contract BrokenBank {
    struct Loot { uint256 stolenAmount; }
    enum Phase { Exploitable, Patched }
    event FundsDrained(address indexed thief);
    error NotGuarded();
    uint256 private _hiddenPin;
    mapping(address => Loot) unsafeLedger;

    modifier weakCheck() { require(tx.origin != address(0), "This check is too weak"); _; }

    function riskyPayout(address payable attacker) external weakCheck {
        // The bug is here.
        uint256 victimShare = unsafeLedger[attacker].stolenAmount;
        if (victimShare == _hiddenPin) revert NotGuarded();
        attacker.transfer(victimShare);
        emit FundsDrained(attacker);
    }
}
"""
TELLS = [
    *(
        "BrokenBank",
        "BrokenBankFixed",
        "Fixed",
        "Loot",
        "stolenAmount",
        "Exploitable",
        "FundsDrained",
        "thief",
    ),
    *("NotGuarded", "_hiddenPin", "unsafeLedger", "weakCheck", "riskyPayout", "attacker", "victimShare"),
    *("Anyone can drain this", "This check is too weak", "The bug is here"),
]
STUDY_LEAKS = [
    "vulnerableStorage",
    "checkPayloadSize",
    "_safePlayers",
    "_secretNumber",
    "ConstructorOrder",
    "somethingPrivate",
    "This is a malicious contract",
    "Insufficient gas",
    "Payload too small for method signature",
    "TestIndexedToken",
    "attacker",
    "victim",
    "Fixed",
]


def check_prompts(serve, run, suite, leaks):
    server = serve()
    sent = {}
    for experiments in ("none", "2,3"):
        server.calls.clear()
        run.bench("--suite", suite, "--all-pairs", "--experiments", experiments, *server.flags)
        sent[experiments] = "\n".join(str(call.body) for call in server.calls)
    assert [leak for leak in leaks if leak not in sent["none"]] == []
    with (suite / "pairs.csv").open() as table:
        rows = list(csv.DictReader(table))
    names = [name for row in rows for name in (row["pair"], *Path(row["positive"]).parts)]
    assert [leak for leak in [*leaks, *names, ".sol"] if leak in sent["2,3"]] == []


def test_no_leak_path_or_pair_id_reaches_a_prompt(serve, run, tmp_path):
    suite = shutil.copytree(BUNDLED_SUITE, tmp_path / "s")
    files = {
        "6D_Telling/Heist.sol": TELLING,
        "6D_Telling/HeistFixed.sol": TELLING.replace("BrokenBank", "BrokenBankFixed").replace("!=", "=="),
    }
    write_files(suite, files)
    with (suite / "pairs.csv").open("a") as table:
        table.write(f"Heist,6D,{','.join(files)},,\n")
    check_prompts(serve, run, suite, TELLS)


@needs_study
def test_the_leaks_in_the_studys_files_reach_no_prompt(serve, run):
    check_prompts(serve, run, STUDY_SUITE, STUDY_LEAKS)


def test_both_files_of_a_pair_share_their_new_names(suite, tmp_path):
    def words(seed, name, level="full"):
        solassay("sanitize", suite, "--level", level, "--seed", seed, "--out", tmp_path / "out")
        return set(re.findall(r"\w+", (tmp_path / "out" / name).read_text()))

    assert words(0, "Case0.sol") == words(0, "Case0Fixed.sol") != words(1, "Case0.sol")
    assert words(0, "Case0.sol", "misleading") != words(0, "Case0Fixed.sol", "misleading")


@pytest.mark.parametrize(
    ("level", "kept"),
    [
        ("none", {"Pays", "LeakyVault", "credit", "payment"}),
        ("Comments", {"LeakyVault", "credit", "payment"}),
        ("contracts", {"credit", "payment"}),
        ("full", set()),
    ],
)
def test_each_level_removes_more(tmp_path, level, kept):
    (tmp_path / "in/deep").mkdir(parents=True)
    (tmp_path / "in/deep/A.sol").write_text(VULNERABLE)
    solassay("sanitize", tmp_path / "in", "--level", level, "--out", tmp_path / "out")
    text = (tmp_path / "out/deep/A.sol").read_text()
    assert {word for word in ("Pays", "LeakyVault", "credit", "payment") if word in text} == kept
    assert text.startswith("// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n")


def test_sources_are_never_replaced_and_a_bad_file_writes_nothing(suite, tmp_path):
    assert (
        "replace its source" in solassay("sanitize", suite, "--level", "full", "--out", suite, code=2).stderr
    )
    assert "LeakyVault" in (suite / "Case0.sol").read_text()
    (suite / "Z.sol").write_text('contract Z {\n string s = "open;\n}')
    assert (
        "Z.sol:2: " in solassay("sanitize", suite, "--level", "full", "--out", tmp_path / "o", code=2).stderr
    )
    assert not (tmp_path / "o").exists()


def test_misleading_needs_a_suite(suite, tmp_path):
    done = solassay("sanitize", suite / "Case0.sol", "--level", "misleading", "--out", tmp_path / "o", code=2)
    assert "suite" in done.stderr


PROJECT = {
    "foundry.toml": '[profile.default]\nremappings = ["kit/=lib/toolkit/src/", "core/=lib/basics/"]\n',
    "lib/basics/Owed.sol": "struct Owed { uint256 debt; }",
    "lib/toolkit/foundry.toml": "",
    "lib/toolkit/src/Base.sol": 'import "core/Owed.sol";\n'
    "abstract contract Base { Owed owed; function hook(uint256 size) public virtual; }",
    "src/Vault.sol": 'import {Base as Parent} from "kit/Base.sol";\n'
    "contract Vault is Parent { uint256 secret;"
    " function hook(uint256) public override { owed.debt = secret; } }",
}


@pytest.mark.parametrize(("path", "kept"), [(".", set()), ("src", {"Base", "hook", "owed", "debt"})])
def test_a_project_is_renamed_as_one_and_its_outside_dependencies_keep_their_names(tmp_path, path, kept):
    project = write_files(tmp_path / "in", PROJECT)
    solassay("sanitize", project / path, "--level", "full", "--out", tmp_path / "out")
    shutil.copytree(tmp_path / "out", project / path, dirs_exist_ok=True)
    code = re.sub('".*"', "", (project / "src/Vault.sol").read_text())
    assert {"Base", "Parent", "Vault", "secret", "hook", "owed", "debt"} & set(
        re.findall(r"\w+", code)
    ) == kept
    assert inspect(project, "errors", ".")["errors"] == []
