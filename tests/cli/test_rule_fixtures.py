"""Each rule on its own files, `RULE.sol` and `RULE.N.sol`.

`//~ SEVERITY` marks a finding, and the other lines are near misses.
"""

import json

import pytest

from support.auditing import findings_by_file
from support.program import ROOT, solassay

FOLDER = ROOT / "tests/data/rules"
FIXTURES = sorted(FOLDER.glob("*.sol"))


def rule_of(path):
    return path.name.partition(".")[0]


@pytest.fixture(scope="module")
def found():
    return findings_by_file(FOLDER)


def test_every_rule_has_a_file():
    rules = json.loads(solassay("explain", "--format", "json").stdout)["rules"]
    assert {rule_of(path) for path in FIXTURES} == {rule["rule"] for rule in rules}


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_a_rule_finds_exactly_its_marks(found, path):
    marked = {
        (number, severity)
        for number, line in enumerate(path.read_text().splitlines(), 1)
        for severity in line.partition("//~")[2].split()
    }
    assert marked or path.stem != rule_of(path)
    assert {
        (one["line"], one["severity"]) for one in found[path.name] if one["rule"] == rule_of(path)
    } == marked
