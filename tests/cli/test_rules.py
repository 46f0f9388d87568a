"""What the rules find: on their own examples, on labelled contracts, and on shapes one by one."""

import csv
import json
import re
import tomllib

import pytest

from support.auditing import SERIOUS, audit, examples, findings_by_file, listed_pairs, score, split_pairs
from support.inspecting import write_files
from support.program import BUNDLED_SUITE, ROOT, STUDY_SUITE, needs_study, solassay

DATA = ROOT / "tests/data"


def rules():
    return json.loads(solassay("explain", "--format", "json").stdout)["rules"]


def test_every_subcategory_has_a_rule():
    taxonomy = tomllib.loads((ROOT / "data/taxonomy.toml").read_text())
    assert {rule["defect"] for rule in rules()} == {defect["id"] for defect in taxonomy["defect"]}


def test_each_rule_flags_its_bad_example_and_not_its_good_one(tmp_path):
    write_files(tmp_path, examples(rules()))
    found = findings_by_file(tmp_path)
    flagged = {name for name, all in found.items() if name.split(".")[0] in {one["rule"] for one in all}}
    assert flagged == {f"{rule['rule']}.bad.sol" for rule in rules()}


def test_the_catalogue_is_that_of_the_program():
    assert solassay("explain", "--format", "md").stdout in (ROOT / "docs/rules.md").read_text()


def test_the_catalogue_gives_the_share_of_true_findings():
    with (DATA / "rule-verdicts.csv").open() as table:
        verdicts = list(csv.DictReader(table))
    wanted = []
    for rule in sorted({row["rule"] for row in verdicts}):
        sample = [row["verdict"] for row in verdicts if row["rule"] == rule]
        true = len(sample) - sample.count("false")
        wanted.append(
            f"| `{rule}` | {len(sample)} | {sample.count('real')} | {true} | {true / len(sample):.0%} |"
        )
    assert re.findall(r"^\| `.*% \|$", (ROOT / "docs/rules.md").read_text(), re.MULTILINE) == wanted


@needs_study
def test_the_pairs_of_the_study():
    result = score(STUDY_SUITE, listed_pairs(STUDY_SUITE))
    assert result.pairs == 88
    assert 0.85 <= result.balanced_accuracy <= 0.95
    with (STUDY_SUITE / "errata.csv").open() as table:
        errata = list(csv.DictReader(table))
    mislabelled = {row["pair"] for row in errata if row["kind"] == "mislabelled"}
    lost = result.missed | result.false_alarms
    assert (
        mislabelled & {pair.name for pair in listed_pairs(STUDY_SUITE)}
        <= lost
        <= {row["pair"] for row in errata}
    )


def test_the_bundled_pairs():
    result = score(BUNDLED_SUITE, listed_pairs(BUNDLED_SUITE))
    # Only their comments say what was meant.
    assert (result.missed, result.false_alarms) == ({"GrainSilos", "BakeryCheckout"}, set())


def test_the_bundled_pairs_of_category_11():
    suite = ROOT / "data/protocol-suite"
    result = score(suite, listed_pairs(suite))
    assert result.pairs == 22
    assert result.false_alarms == set()
    assert result.missed == {"ArbitrumStopOrders", "DollarBasket", "GrantWallet", "CreditLine", "TeamVesting"}


def test_the_development_pairs(tmp_path):
    pairs = split_pairs(DATA / "pairs", tmp_path)
    result = score(tmp_path, pairs)
    assert result.false_alarms == {"3C-capped-call-payout"}
    assert result.missed == {
        "1D-ballot-choice-range",
        "1D-schedule-dates",
        "2D-hidden-move",
        "7B-vesting-span",
        "8B-wrong-reserve",
    }
    found = findings_by_file(tmp_path)
    for pair in pairs:
        if pair.defect in ("1A", "1E", "6A", "6C", "6D"):
            worst = next(one for one in found[pair.positive] if one["defect"] == pair.defect)
            assert worst["severity"] in SERIOUS, pair.name


def test_the_held_out_pairs(tmp_path):
    """It names no pair, so that the set stays unseen."""
    accuracy = score(tmp_path, split_pairs(DATA / "held-out-pairs", tmp_path)).balanced_accuracy
    assert accuracy >= 0.8


@pytest.mark.parametrize(("version", "is_serious"), [("0.5.17", True), ("0.6.0", False)])
def test_hidden_state_is_serious_only_where_solc_accepts_it(tmp_path, version, is_serious):
    code = "contract Owned { address owner; }\ncontract Store is Owned { address owner; }"
    write_files(tmp_path, {"Store.sol": f"pragma solidity {version};\n{code}\n"})
    [found] = audit(tmp_path, "--all", "--rule", "shadowing")["findings"]
    assert (found["line"], found["severity"] in SERIOUS) == (3, is_serious)


def test_contracts_in_the_style_of_0_4():
    folder = DATA / "old-contracts"
    found = findings_by_file(folder)
    hits = [
        any(
            one["defect"] in mark[1].split() and one["line"] <= number <= one["end_line"]
            for one in found[path.name]
        )
        for path in folder.glob("*.sol")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if (mark := re.search("// defect: (.*)", line))
    ]
    print(f"{sum(hits)} of {len(hits)} marked lines")
    assert len(hits) == 87
    assert sum(hits) >= 81


@pytest.mark.parametrize(
    "suite",
    [
        pytest.param(STUDY_SUITE, marks=needs_study),
        BUNDLED_SUITE,
        ROOT / "data/protocol-suite",
        DATA / "cases/protocol",
        DATA / "rules",
        DATA / "old-contracts",
        None,
    ],
    ids=["study", "bundled", "protocol", "cases", "rules", "old", "pairs"],
)
def test_new_names_change_no_finding(tmp_path, suite):
    if suite is None:
        (suite := tmp_path / "in").mkdir()
        split_pairs(DATA / "pairs", suite)
    solassay("sanitize", suite, "--level", "full", "--out", tmp_path / "out")

    def defects(folder):
        found = audit(folder, "--all")["findings"]
        return {(one["file"], one["defect"]) for one in found if one["defect"] != "10C"}

    assert defects(tmp_path / "out") == defects(suite) != set()


@pytest.mark.parametrize("path", sorted((DATA / "shapes").glob("*.sol")), ids=lambda path: path.stem)
@pytest.mark.parametrize("level", ["none", "full"])
def test_exactly_the_marked_lines_have_serious_findings(tmp_path, path, level):
    marked = {
        (number, rule)
        for number, line in enumerate(path.read_text().splitlines(), 1)
        for rule in line.partition("//~")[2].split()
    }
    solassay("sanitize", path, "--level", level, "--out", tmp_path)
    assert {(one["line"], one["rule"]) for one in audit(tmp_path)["findings"]} == marked
