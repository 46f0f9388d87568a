"""What each release stored opens whole. A folder in tests/data/releases never changes."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.auditing import audit
from support.program import ROOT, Run, solassay

RELEASES = sorted((ROOT / "tests/data/releases").iterdir())
COUNTS = ("model", "experiment", "policy", "tp", "fp", "tn", "fn", "failed", "detections", "cost", "refuted")


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


def counts_in(results, kind=None):
    return [[row[key] for key in COUNTS] for row in results["rows"] if kind in (None, row["kind"])]


def test_a_store_gives_the_same_report_and_is_left_as_it_is(release):
    run = Run(release / "run")
    before = run.store.read_bytes()
    report = json.loads(solassay("report", run.folder, "--format", "json").stdout)
    assert (counts_in(report), report["overrides"]) == (counts_in(run.results()), 1)
    assert "<html" in solassay("report", run.folder, "--format", "html").stdout
    assert run.store.read_bytes() == before


def test_its_study_resumes_with_every_reply(serve, release):
    run, server = Run(release / "run"), serve()
    before, replies = run.results(), run.query("SELECT id, answer, body FROM attempts ORDER BY id")
    # From 2.0.0 a reply is stored under its server, which was the first of these.
    run.bench(release / "study.toml", "--base-url", "http://127.0.0.1:9/v1", "--base-url", server.url)
    # A later release's rules may find more.
    assert (server.calls, counts_in(run.results(), "model")) == ([], counts_in(before, "model"))
    assert run.query("SELECT id, answer, body FROM attempts ORDER BY id")[: len(replies)] == replies


def test_a_baseline_still_covers_its_findings(release):
    assert audit(release / "project", code=1)["findings"]
    report = audit(release / "project", "--baseline", "solassay-baseline.json", code=0)
    stored = json.loads((release / "project/solassay-baseline.json").read_text())["findings"]
    assert report["in_baseline"] == len(stored)


def test_an_older_store_is_read_in_a_copy_and_migrated_when_written(serve, run, suite):
    flags = ("--suite", suite, *serve().flags)
    run.bench(*flags)
    with closing(sqlite3.connect(run.store)) as database:
        database.executescript("""
            DROP TABLE conversations; ALTER TABLE attempts DROP COLUMN tool_use;
            ALTER TABLE attempts DROP COLUMN lacked_tools; DROP TABLE judged; DROP TABLE judgements;
            DROP TABLE studies; ALTER TABLE cells DROP COLUMN study;
            CREATE TABLE old AS SELECT DISTINCT claim, defects, reason
                FROM labels JOIN findings USING (job, position);
            DROP TABLE labels; ALTER TABLE old RENAME TO labels;
            ALTER TABLE cells DROP COLUMN place; ALTER TABLE findings DROP COLUMN places;
            DROP TABLE numberings; DROP TABLE steps; DROP TABLE leads; PRAGMA user_version = 1;
            ALTER TABLE cells DROP COLUMN planted; ALTER TABLE cells DROP COLUMN control_job;""")
    results, before = run.results(), run.store.read_bytes()
    assert json.loads(solassay("report", run.folder, "--format", "json").stdout) == results
    run.bench(*flags, "--dry-run")
    assert run.store.read_bytes() == before
    run.bench(*flags)
    assert (run.results(), run.query("PRAGMA user_version") > [(1,)]) == (results, True)
