"""Mutants of real code, with real compilers and tools."""

import json
import random
import re
import subprocess
from collections import Counter

import pytest

from support.inspecting import write_files
from support.program import CACHE, ROOT, counts, solassay
from support.projects import project_suite, read_table
from support.real import compile_sources
from support.reviewing import script

OPENZEPPELIN = CACHE / "corpus/node_modules/openzeppelin-5"


@pytest.fixture(scope="module")
def mutants(tmp_path_factory):
    suite = tmp_path_factory.mktemp("mutants") / "suite"
    solassay("pairs", "mutate", OPENZEPPELIN, "--count", 1000, "--out", suite)
    return suite


def sources_of(suite, side):
    return {str(path.relative_to(suite)): path.read_text() for path in (suite / side).rglob("*.sol")}


def test_a_seeded_sample_compiles(mutants):
    rows = read_table(mutants)
    assert (len(rows), len({row["defect"] for row in rows}) >= 15) == (1000, True)
    sample = random.Random(15).sample(rows, 100)
    for start in range(0, 100, 20):
        sources = {
            name: text
            for row in sample[start : start + 20]
            for name, text in sources_of(mutants, row["positive"]).items()
        }
        # solc stops after its checks of types where no bytecode is asked for.
        request = {
            "language": "Solidity",
            "sources": {name: {"content": text} for name, text in sources.items()},
            "settings": {"outputSelection": {"*": {"*": ["abi"]}}},
        }
        done = subprocess.run(
            [CACHE / "bin/solc-0.8.39", "--standard-json"],
            input=json.dumps(request),
            capture_output=True,
            text=True,
            check=True,
        )
        output = json.loads(done.stdout)
        assert [
            one["formattedMessage"] for one in output.get("errors", []) if one["severity"] == "error"
        ] == []
        assert len(output["contracts"]) > 20


def test_every_kind_of_mutant_compiles_to_bytecode(tmp_path):
    project = write_files(tmp_path / "project", {"Pool.sol": (ROOT / "tests/data/mutable.sol").read_text()})
    solassay("pairs", "mutate", project, "--count", 1000, "--out", tmp_path / "s")
    errors, contracts = compile_sources("0.8.39", sources_of(tmp_path / "s", "mutants"))
    assert (errors, len(contracts) > 40) == ([], True)


def tells(text):
    """How many names are used once, and how many gaps and comments there are."""
    words = Counter(re.findall(r"[A-Za-z_$][\w$]*", text))
    gaps = re.findall(r"\n\s*\n\s*\n|\{\s*\}|\{\n\n|\n\n\s*\}|\S  +\S|//(?! SPDX)|/\*", text)
    return sum(count == 1 for word, count in words.items() if not word.islower() or "_" in word), len(gaps)


def test_a_guesser_that_looks_for_tells_scores_near_chance(mutants):
    """It even sees both sides, and picks the one with more of them."""
    score = []
    for row in read_table(mutants):
        positive, negative = (
            sum(tells("".join(sources_of(mutants, row[side]).values()))) for side in ("positive", "negative")
        )
        score.append(0.5 if positive == negative else positive > negative)
    print(f"balanced accuracy {sum(score) / len(score):.3f}")
    assert 0.45 < sum(score) / len(score) < 0.55


def test_slither_and_the_bundled_commands_read_a_project(serve, run, tmp_path):
    suite = project_suite(tmp_path / "s", {}, {"defect": "8L"}, {"function": "count"})
    server = serve(script())
    tools = ("--tool", "slither", "--tool", "forge-lint", "--tool", "solhint")
    run.bench("--suite", suite, "--experiments", "4,mirror", *tools, *server.flags)
    assert all(row["failed"] == 0 for row in run.results()["rows"])
    assert counts(run.row(model="slither", experiment="4")) == (1, 0, 3, 2, 0)
    assert counts(run.row(model="solhint", experiment="4")) == (1, 1, 2, 2, 0)
    assert run.row(model="forge-lint", experiment="4")["findings_per_case"] is not None
    assert run.row(model="compatible/m", experiment="mirror")["planted"] > 0
    told = [
        call.prompt for call in server.calls if "reentrancy-eth" in call.prompt and "7002" not in call.prompt
    ]
    assert any(".call{" in prompt for prompt in told)


def test_forge_lint_finds_a_result_that_is_ignored(run, tmp_path):
    project = write_files(tmp_path / "project", {"Pool.sol": (ROOT / "tests/data/mutable.sol").read_text()})
    solassay("pairs", "mutate", project, "--count", 22, "--out", tmp_path / "s")
    run.bench("--suite", tmp_path / "s", "--tool", "forge lint")
    assert counts(run.row()["subcategories"]["3A"]) == (1, 0, 1, 0, 0)
