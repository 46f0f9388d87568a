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
from support.program import CACHE, ROOT, environment, solassay
from support.real import compile_sources, compiler_for
from support.reviewing import script
from support.suites import FIXED, varied_suite

CORPUS = CACHE / "corpus/node_modules"
AUDITED = ["openzeppelin-5", "@uniswap/v2-core", "@uniswap/v2-periphery", "safe"]


@pytest.mark.parametrize(
    "name", ["openzeppelin-5", "openzeppelin-4", "@uniswap/v2-core", "@uniswap/v3-core", "safe"]
)
def test_well_reviewed_code_has_no_serious_finding(name):
    report = audit(CORPUS, name, code=0)
    assert (report["complete"], report["findings"]) == (True, [])
    assert report["counts"]["low"] > 0


def test_only_an_example_of_uniswaps_periphery_trades_at_any_price():
    found = audit(CORPUS, "@uniswap/v2-periphery", code=1)["findings"]
    assert [(one["rule"], one["contract"]) for one in found] == [("no-slippage-bound", "ExampleSwapToPrice")]


def test_the_fee_token_of_openzeppelin_2_moves_anyones_tokens():
    """Its `transferFrom` asks for no allowance if the recipient is the primary account. The migrator
    means to let anyone spend an account's approval."""
    report = audit(CORPUS, "openzeppelin-2", code=1)
    assert report["complete"]
    assert [(one["rule"], one["file"], one["function"]) for one in report["findings"]] == [
        ("open-write", "openzeppelin-2/GSN/GSNRecipientERC20Fee.sol", "transferFrom"),
        ("arbitrary-transfer-from", "openzeppelin-2/token/ERC20/SafeERC20.sol", "callOptionalReturn"),
    ]


def test_a_review_of_openzeppelin_sends_each_part_once(serve, tmp_path):
    project = shutil.copytree(CORPUS / "openzeppelin-5", tmp_path / "project")
    server = serve(script(lambda _: []))

    def review():
        server.calls.clear()
        return audit(project, *server.flags, "--cache", tmp_path / "cache", code=0)["review"]

    assert review()["calls"] == len(server.calls) > 200
    assert max(len(call.prompt) for call in server.calls) < 8192 * 2.5
    shown = {line for call in server.calls for line in re.findall(r"(?m)^\d+: (.*)", call.prompt)}
    for path in project.rglob("*.sol"):
        assert set(re.findall(r"(?m)^    function [^;/\n]*{$", path.read_text())) <= shown, path
    assert (review()["calls"], server.calls) == (0, [])

    # The added line moves every function below it, in a file that is split and that others import.
    path = project / "utils/math/Math.sol"
    body = "            // (a + b) / 2 can overflow.\n"
    assert body in path.read_text()
    path.write_text(path.read_text().replace(body, body + "if (a == 12345) return b;\n"))
    again = review()
    print(f"{again['calls']} of {again['parts']} parts were sent again")
    assert any("12345" in call.prompt for call in server.calls)
    assert all("average(" in call.prompt for call in server.calls)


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
    before = {name: len(audit(folder, name)["findings"]) for name in AUDITED}
    missed = []
    for guard in guards:
        path = folder / guard["file"]
        original = path.read_text()
        path.write_text(without(original, guard))
        name = next(name for name in AUDITED if guard["file"].startswith(name))
        if len(audit(folder, name)["findings"]) <= before[name]:
            missed.append(f"{guard['file']}:{guard['line']}: {guard['protects']}")
        path.write_text(original)
    print(f"{len(guards) - len(missed)} of {len(guards)} raise one; these do not:", *missed, sep="\n")
    assert len(guards) >= 100
    assert len(guards) - len(missed) >= 90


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
    varied_suite(tmp_path / "suite é")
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


def test_sarif_with_a_models_findings_is_valid(serve, tmp_path):
    write_files(tmp_path, {"Vault.sol": FIXED.replace("NUMBER", "1")})
    solassay("audit", *serve(script()).flags, "--cache", "cache", "--out", "model.sarif", cwd=tmp_path)
    [run] = json.loads((tmp_path / "model.sarif").read_text())["runs"]
    assert [result["ruleId"] for result in run["results"]] == ["model"]
    assert validator_errors(tmp_path / "model.sarif") == []
