"""Code that does not bear on a finding neither hides it nor brings one."""

import random
import re
import shutil

import pytest

from support.auditing import serious, split_pairs
from support.cases import CASES
from support.program import ROOT

MEMBERS = """
uint private zzCount;
mapping(address => bool) private zzListed;
function zzJoin() external { zzListed[msg.sender] = true; }
function zzNote() private { if (zzCount < 1000) zzCount += 1; }
""".replace("\n", " ")
STATEMENTS = {
    "a branch on the caller": "if (zzListed[msg.sender]) zzNote();",
    "an early return": "if (zzCount == 1001) return;",
    "a hash check": "require(keccak256(abi.encodePacked(zzCount)) != 0);",
    "70 checks": " ".join(f"require(zzCount != {2000 + n});" for n in range(70)),
    "a helper": "zzNote();",
}
# Each addition stays on its line, so that findings keep theirs.
CONTRACT = re.compile(r"(?m)^contract (\w+) \{")
TRANSACTION = re.compile(r"function \w+\([^()]*\)[^{};]*\b(?:external|public)\b[^{};]*\{")


def with_statement(source, statement, draw):
    def add(header):
        must_return = "return" in statement and "returns" in header[0]
        if must_return or re.search(r"\b(view|pure|constant)\b", header[0]) or draw.random() < 0.25:
            return header[0]
        return f"{header[0]} {statement}"

    parts = re.split(r"(?m)^(?=(?:abstract |)(?:contract|interface|library) )", source)
    return "".join(
        CONTRACT.sub(rf"\g<0>{MEMBERS}", TRANSACTION.sub(add, part)) if CONTRACT.match(part) else part
        for part in parts
    )


def with_heirs(source):
    return source + "".join(
        f"\ncontract Zz{name} is {name} {{ function zzOne() external pure returns (uint) {{ return 1; }} }}"
        for name in CONTRACT.findall(source)
    )


@pytest.mark.parametrize("addition", [*STATEMENTS, "an heir"])
def test_serious_findings_stay_as_they_are(tmp_path, addition):
    split_pairs(ROOT / "tests/data/pairs", tmp_path)
    for folder in (
        ROOT / "tests/data/shapes",
        CASES / "guards",
        CASES / "quiet",
        CASES / "protocol",
        ROOT / "tests/data/rules",
    ):
        for path in folder.glob("*.sol"):
            shutil.copy(path, tmp_path)
    # These contracts are proxies, whose findings turn on the slot of every variable.
    for path in tmp_path.glob("storage-collision*"):
        path.unlink()
    before = set(serious(tmp_path))
    draw = random.Random(addition)
    changed = 0
    for path in sorted(tmp_path.glob("*.sol")):
        source = path.read_text()
        statement = STATEMENTS.get(addition)
        changed += path.write_text(
            with_statement(source, statement, draw) if statement else with_heirs(source)
        ) > len(source)
    # A count beside a mark that nothing checks is a tally that callers can raise twice, and a new
    # variable in a proxy takes a slot of its implementation's.
    after = {
        one
        for one in serious(tmp_path)
        if one[0] not in ("unread-mark", "storage-collision") or one in before
    }
    assert len(before) > 150 and changed > 300
    assert before == after, f"lost: {before - after}; new: {after - before}"
