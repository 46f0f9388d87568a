"""Runs `solassay audit`, and scores it on labelled contracts."""

import csv
import json
import re
from collections import defaultdict
from dataclasses import dataclass

from support.program import solassay

SERIOUS = ("high", "medium")


def audit(folder, *flags, code=(0, 1), **options):
    done = solassay("audit", "--format", "json", *flags, cwd=folder, code=None, **options)
    assert done.returncode in (code if isinstance(code, tuple) else (code,)), done.stderr + done.stdout[:2000]
    return json.loads(done.stdout)


def findings_by_file(folder):
    found = defaultdict(list)
    for finding in audit(folder, "--all")["findings"]:
        found[finding["file"]].append(finding)
    return found


@dataclass(frozen=True)
class Pair:
    name: str
    defect: str
    positive: str
    negative: str


def listed_pairs(suite):
    with (suite / "pairs.csv").open() as table:
        rows = [row for row in csv.DictReader(table) if row.get("in_paper", "true") == "true"]
    return [Pair(row["pair"], row["defect"], row["positive"], row["negative"]) for row in rows]


def split_pairs(source, out):
    """Each file holds a pair: lines that end in `//-` are the positive's, and in `//+` the negative's."""
    pairs = []
    for path in sorted(source.glob("*.sol")):
        pair = Pair(path.stem, path.stem.split("-")[0], f"{path.stem}.bad.sol", f"{path.stem}.good.sol")
        for name, other in ((pair.positive, r"\+"), (pair.negative, "-")):
            (out / name).write_text(re.sub(rf"(?m)^.*//{other}[ \t]*$", "", path.read_text()))
        pairs.append(pair)
    return pairs


@dataclass(frozen=True)
class Score:
    """By exact subcategory, at any severity."""

    missed: set
    false_alarms: set
    pairs: int

    @property
    def balanced_accuracy(self):
        return 1 - (len(self.missed) + len(self.false_alarms)) / (2 * self.pairs)


def score(folder, pairs):
    found = findings_by_file(folder)

    def has(file, defect):
        return any(finding["defect"] == defect for finding in found[file])

    result = Score(
        {pair.name for pair in pairs if not has(pair.positive, pair.defect)},
        {pair.name for pair in pairs if has(pair.negative, pair.defect)},
        len(pairs),
    )
    print(f"{len(pairs)} pairs, {len(result.missed)} missed, {len(result.false_alarms)} false alarms")
    print(f"balanced accuracy {result.balanced_accuracy:.3f}")
    return result


def examples(rules):
    """The bad and the good example of each rule, as files."""
    return {
        f"{rule['rule']}.{kind}.sol": rule[kind]
        if rule[kind].startswith("pragma")
        else f"pragma solidity 0.8.30;\ncontract C {{\n{rule[kind]}\n}}\n"
        for rule in rules
        for kind in ("bad", "good")
    }


def serious(folder, *flags, **options):
    """The rule, file and line of each high or medium finding."""
    return [(one["rule"], one["file"], one["line"]) for one in audit(folder, *flags, **options)["findings"]]


def files_with_findings(folder, *flags, **options):
    return sorted({file for _, file, _ in serious(folder, *flags, **options)})
