"""`audit` on published code bases, and its output in the tools that read it."""

import csv
import json
import re
import shutil
import subprocess
from collections import defaultdict

import pytest

from support.auditing import audit, examples
from support.inspecting import write_files
from support.program import CACHE, ROOT, STUDY_SUITE, environment, solassay
from support.real import compile_sources, compiler_for

CORPUS = CACHE / "corpus/node_modules"
AUDITED = ["openzeppelin-5", "@uniswap/v2-core", "@uniswap/v2-periphery", "safe"]


@pytest.mark.parametrize("name", [*AUDITED, "openzeppelin-2", "openzeppelin-4", "@uniswap/v3-core"])
def test_well_reviewed_code_has_no_serious_finding(name):
    report = audit(CORPUS, name, code=0)
    assert (report["complete"], report["findings"]) == (True, [])
    assert report["counts"]["low"] > 0


def test_the_known_reentrancy_of_the_timelock_in_openzeppelin_3_4():
    found = audit(CORPUS, "@openzeppelin/contracts/access/TimelockController.sol")["findings"]
    assert {one["rule"] for one in found} == {"reentrancy"}


def without(text, guard):
    lines = text.split("\n")
    first, last = int(guard["line"]) - 1, int(guard["end_line"] or guard["line"])
    lines[first:last] = [lines[first].replace(guard["remove"], "", 1)] if guard["remove"] else []
    return "\n".join(lines)


def test_removing_a_guard_raises_a_finding(tmp_path):
    folder = tmp_path / "node_modules"
    for name in (*AUDITED, "@uniswap/lib"):
        shutil.copytree(CORPUS / name, folder / name)
    with (ROOT / "tests/data/guards.csv").open() as table:
        guards = list(csv.DictReader(table))
    missed = []
    for guard in guards:
        path = folder / guard["file"]
        original = path.read_text()
        path.write_text(without(original, guard))
        if not audit(folder, next(name for name in AUDITED if guard["file"].startswith(name)))["findings"]:
            missed.append(f"{guard['file']}:{guard['line']}: {guard['protects']}")
        path.write_text(original)
    print(f"{len(guards) - len(missed)} of {len(guards)} raise one; these do not:", *missed, sep="\n")
    assert len(guards) >= 100
    assert len(missed) <= 0.2 * len(guards)


def test_the_examples_of_the_rules_compile():
    by_version = defaultdict(dict)
    for name, text in examples(json.loads(solassay("explain", "--format", "json").stdout)["rules"]).items():
        by_version[compiler_for(text)][name] = re.sub("pragma solidity.*", "", text)
    for version, sources in by_version.items():
        assert compile_sources(version, sources)[0] == []


def validator_errors(path):
    program = CACHE / "sarif/node_modules/@microsoft/sarif-multitool-linux/Sarif.Multitool"
    extra = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    done = subprocess.run(
        [program, "validate", path], capture_output=True, text=True, check=True, env=environment(extra)
    )
    # It passes in silence a file that it cannot load. This warning shows that it read ours.
    assert "informationUri" in done.stdout
    return [line for line in done.stdout.splitlines() if re.search(r"\berror\b", line)]


def test_sarif_is_valid(tmp_path):
    shutil.copytree(STUDY_SUITE, tmp_path / "suite é")
    write_files(tmp_path, {"Broken.sol": "contract B { function f( }"})
    solassay("audit", "--all", "--out", "all.sarif", cwd=tmp_path, code=3)
    log = json.loads((tmp_path / "all.sarif").read_text())
    results = log["runs"][0]["results"]
    assert all(result["partialFingerprints"] for result in results)
    assert any("codeFlows" in result for result in results)
    assert validator_errors(tmp_path / "all.sarif") == []
    results[0]["ruleIndex"] = 999
    (tmp_path / "broken.sarif").write_text(json.dumps(log))
    assert validator_errors(tmp_path / "broken.sarif") != []
