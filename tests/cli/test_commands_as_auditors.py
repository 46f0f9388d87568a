"""`--tool NAME=COMMAND`, with scripted commands."""

import json
import shlex

import pytest

from support.program import counts, solassay
from support.projects import finder, project_suite
from support.server import REENTRANCY

CLEAN = json.dumps({"version": "2.1.0", "runs": [{"results": []}]})


def prints(value):
    return "printf %s " + shlex.quote(value if isinstance(value, str) else json.dumps(value))


def score(run, tmp_path, command, *flags):
    run.bench("--suite", project_suite(tmp_path / "s"), "--tool", f"Mine={command}", *flags)
    return run.row(model="Mine")


@pytest.mark.parametrize(
    ("command", "wanted"),
    [
        (finder(".call{"), (1, 1, 0, 0, 0)),
        (finder(".call{", "rules.of.ours.reentrancy-eth") + "; exit 1", (1, 1, 0, 0, 0)),
        ("echo Scanning; " + finder(".call{") + "; echo Done", (1, 1, 0, 0, 0)),
        (finder("7001"), (0, 0, 1, 1, 0)),
        (prints(CLEAN), (0, 0, 1, 1, 0)),
        (prints({"findings": []}), (0, 0, 1, 1, 0)),
        (prints({"findings": [REENTRANCY]}), (0, 0, 1, 1, 0)),
        (prints({"findings": [REENTRANCY | {"function": "take"}]}), (1, 1, 0, 0, 0)),
        (prints([REENTRANCY | {"function": "count", "line": 15}]), (0, 0, 1, 1, 0)),
    ],
)
def test_sarif_and_findings_are_scored_at_their_place(run, tmp_path, command, wanted):
    assert counts(score(run, tmp_path, command, "--experiments", "1")) == wanted


def test_a_finding_in_a_dependency_is_not_counted(run, tmp_path):
    assert score(run, tmp_path, finder("msg.value"))["findings_per_case"] == 0


@pytest.mark.parametrize(
    ("command", "outcome"),
    [
        ("true", "invalid"),
        ("echo No issues found", "invalid"),
        (prints(CLEAN[:-3]), "invalid"),
        ("no-such-program", "errors"),
        (prints(CLEAN) + "; exit 2", "errors"),
        (finder(".call{") + "; kill -SEGV $$", "errors"),
        (prints({"runs": []}), "errors"),
        (prints({"runs": [{"tool": {}}]}), "errors"),
        (prints({"runs": [{"results": [], "invocations": [{"executionSuccessful": False}]}]}), "errors"),
        (prints(CLEAN) + "; sleep 60", "timeouts"),
    ],
)
def test_a_crash_is_never_clean(run, tmp_path, command, outcome):
    row = score(run, tmp_path, command, "--timeout", 1 if outcome == "timeouts" else 60)
    assert (counts(row), row[outcome]) == ((0, 0, 0, 0, 2), 2)


def test_answers_are_kept_and_failures_run_again_when_asked(run, tmp_path):
    log, mended = tmp_path / "log", tmp_path / "mended"
    command = f"echo >> {log}; test -e {mended} && {prints(CLEAN)}"
    assert score(run, tmp_path, command)["failed"] == 2
    mended.touch()
    assert (score(run, tmp_path, command)["failed"], log.read_text()) == (2, "\n" * 2)
    assert score(run, tmp_path, command, "--retry-failed")["failed"] == 0
    assert (score(run, tmp_path, command, "--retry-failed")["failed"], log.read_text()) == (0, "\n" * 4)
    assert str(mended).encode() not in run.bytes_on_disk()


def test_a_dry_run_counts_the_runs_and_starts_none(run, tmp_path):
    flags = (
        "--suite",
        project_suite(tmp_path / "s"),
        "--tool",
        f"x=touch {tmp_path}/ran",
        "--format",
        "json",
    )
    [row] = json.loads(run.bench(*flags, "--dry-run").stdout)["rows"]
    assert (row["model"], row["calls"], (tmp_path / "ran").exists()) == ("x", 2, False)


@pytest.mark.parametrize(
    ("rule", "table", "flagged"),
    [
        ("ours.r7", 'r7 = "1A"', 1),
        ("reentrancy", "reentrancy = []", 0),
        ("reentrancy", 'reentrancy = "7A"', 0),
    ],
)
def test_a_table_of_rules_wins_over_the_classifier(run, study, tmp_path, rule, table, flagged):
    own = study(f"[tool.x]\ncommand = {json.dumps(finder('.call{', rule))}\n[tool.x.rules]\n{table}")
    run.bench(own, "--suite", project_suite(tmp_path / "s"))
    assert run.row()["tp"] == flagged
    assert "the table" in solassay("findings", run.folder).stdout


@pytest.mark.parametrize(
    ("tools", "message"),
    [
        (["x="], "has no command"),
        (["=true"], "cannot be named"),
        (["native=true"], "cannot be named"),
        (["x=a", "x=b"], "two commands"),
        (["solhnt"], "did you mean `solhint`"),
    ],
)
def test_a_bad_tool_is_refused(run, tools, message):
    assert message in run.bench(*(flag for tool in tools for flag in ("--tool", tool)), code=2).stderr
