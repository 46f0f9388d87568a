"""Folders that grow, runs side by side, and a row for each case."""

import csv
import io
import json
import re
from collections import Counter

import pytest

from support.program import Run, counts, solassay
from support.projects import finder
from support.simulation import model_flags, personas
from support.suites import FIXED, make_suite


@pytest.fixture
def bench(serve, tmp_path):
    server = serve(personas)
    suite = make_suite(tmp_path / "s", 30)

    def into(folder, *names, flags=(), **options):
        run = Run(tmp_path / folder)
        run.bench("--suite", suite, *model_flags(server, *names), *flags, **options)
        return run

    into.server = server
    return into


def rows_of(run):
    return {(row["model"].removeprefix("compatible/"), row["experiment"]) for row in run.results()["rows"]}


def report(*arguments, **options):
    return json.loads(solassay("report", *arguments, "--format", "json", **options).stdout)


def test_adding_a_model_keeps_the_earlier_rows_and_calls_it_alone(bench):
    before = bench(
        "run", "a-98", flags=("--experiments", "1,2", "--tool", "x=" + finder("= 0;"))
    ).all_counts()
    bench.server.calls.clear()
    run = bench("run", "b-50", flags=("--repeats", 2))
    assert {call.body["model"] for call in bench.server.calls} == {"b-50"}
    assert before.items() < run.all_counts().items()
    assert run.results()["verdict"]["recommended"] == "compatible/a-98"
    assert report(run.folder) == run.results()
    assert re.fullmatch(r"20\d\d-\d\d-\d\d", run.results()["date"])
    assert None not in {row["date"] for row in run.results()["rows"]}


def test_a_trial_on_few_pairs_loses_nothing(bench):
    whole = counts(bench("run", "a-90").row())
    assert sum(counts(bench("run", "b-70", flags=("--limit", 4)).row(model="compatible/a-90"))) == 8
    run = bench("run", "c-70")
    assert counts(run.row(model="compatible/a-90")) == whole
    assert rows_of(run) == {("a-90", "2"), ("c-70", "2")}
    assert "compatible/b-70" in run.results()["notes"][0]


def test_studies_that_alternate_are_stored_once(bench):
    for name in "abab":
        run = bench("run", f"{name}-70")
    assert run.query("SELECT count(*) FROM cells") == [(120,)]


def test_rows_on_other_code_or_with_another_prompt_are_not_mixed_in(bench, study, tmp_path):
    bench("run", "a-90")
    assert rows_of(bench("run", "b-90", flags=(study('[experiment.2]\nuser = "Bugs? {{contract}}"'),))) == {
        ("b-90", "2")
    }
    make_suite(tmp_path / "s", 30, negative=FIXED.replace("payment", "the payment"))
    assert rows_of(bench("run", "c-90")) == {("c-90", "2")}


def test_an_earlier_auditor_can_be_excluded(bench):
    bench("run", "a-90")
    assert rows_of(bench("run", "b-90", flags=("--exclude", "compatible/a-90"))) == {("b-90", "2")}
    bench("run", "b-90", flags=("--exclude", "compatible/z"), code=2)


def test_two_runs_are_tested_on_the_pairs_that_they_share(bench):
    may = bench("may", "a-95", "b-70")

    def worse(call):
        call.body["model"] = call.body["model"].replace("95", "20")
        return personas(call)

    bench.server.script = worse
    june = bench("june", "a-95", "c-60", flags=("--limit", 20))
    both = report(may.folder, june.folder)
    assert [(run["name"], run["pairs"]) for run in both["runs"]] == [("may", 30), ("june", 20)]
    rows = {(row["model"], row["run"]): row for row in both["rows"] if row["policy"] == "strict"}
    assert {sum(counts(row)) for row in rows.values()} == {40}
    assert counts(rows["compatible/c-60", "june"]) == counts(june.row(model="compatible/c-60"))
    change = both["questions"][0]["contrasts"][0]
    accuracy = [rows["compatible/a-95", run]["balanced_accuracy"] for run in ("may", "june")]
    assert (change["delta"], change["pairs"]) == (pytest.approx(accuracy[1] - accuracy[0]), 20)
    assert change["p"] < 0.001
    screen = " ".join(solassay("report", may.folder, june.folder).stdout.split())
    assert "compatible/a-95 in Zero-Shot (2) lowers balanced accuracy" in screen


def test_runs_with_nothing_in_common_are_refused(bench, tmp_path):
    first = bench("first", "a-90")
    make_suite(tmp_path / "s", 30, negative=FIXED.replace("payment", "the payment"))
    second = bench("second", "a-90")
    assert "share no pair" in solassay("report", first.folder, second.folder, code=2).stderr
    assert "twice" in solassay("report", first.folder, first.folder / "results.json", code=2).stderr
    assert "no such run" in solassay("report", first.folder, tmp_path / "absent", code=2).stderr


def test_the_cases_add_up_to_the_rows_in_both_formats(bench, tmp_path):
    run = bench("run", "a-80", "flaky-80", flags=("--repeats", 2))
    table = list(csv.DictReader(io.StringIO(solassay("report", run.folder, "--cases").stdout)))
    solassay("report", run.folder, "--cases", "--out", tmp_path / "cases.jsonl")
    lines = [json.loads(line) for line in (tmp_path / "cases.jsonl").read_text().splitlines()]
    assert (
        len({(one["model"], one["pair"], one["side"], one["repeat"]) for one in lines}) == len(table) == 240
    )
    for cases in (table, lines):
        results = Counter((one["model"], one["result"]) for one in cases)
        for model in ("compatible/a-80", "compatible/flaky-80"):
            assert tuple(results[model, kind] for kind in ("tp", "fp", "tn", "fn", "failed")) == counts(
                run.row(model=model)
            )
    assert {(one["flagged"], one["findings"], one["outcome"]) for one in lines if one["problem"]} == {
        (None, None, "invalid")
    }
    solassay("report", run.folder, "--cases", "--format", "html", code=2)
