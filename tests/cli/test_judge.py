"""`--judge`, with a scripted server in the judge's place."""

import json

import pytest

from support.program import counts, solassay
from support.projects import BUG, finder, project_suite
from support.reviewing import between, script
from support.server import completion, error


def ruling(verdict):
    return lambda _: completion(json.dumps({"reasoning": "Because.", "verdict": verdict}))


@pytest.fixture
def judged(serve, run, tmp_path):
    suite = project_suite(tmp_path / "s", {"defect": "", "description": BUG})
    server = serve(ruling("same"))

    def bench(*flags, judge="compatible/judge", **options):
        tools = flags or ("--tool", "x=" + finder("] = 0;"))
        return run.bench("--suite", suite, "--judge", judge, "--base-url", server.url, *tools, **options)

    bench.server = server
    return bench


def rulings(run):
    return [json.loads(line) for line in solassay("findings", run.folder, "--judged").stdout.splitlines()]


@pytest.mark.parametrize(("verdict", "wanted"), [("same", (1, 1, 0, 0, 0)), ("Different", (0, 0, 1, 1, 0))])
def test_the_judge_decides_and_is_asked_once(judged, run, verdict, wanted):
    judged.server.script = ruling(verdict)
    for _ in range(2):
        judged()
        # Both sides have that line, so the judge cannot tell them apart.
        assert (counts(run.row()), len(judged.server.calls)) == (wanted, 1)
    assert run.results()["study"]["judge"] == "compatible/judge"


def test_a_finding_elsewhere_is_not_put_to_the_judge(judged, run):
    judged("--tool", "x=" + finder("7001"))
    assert (counts(run.row()), judged.server.calls) == ((0, 0, 1, 1, 0), [])


def test_the_judge_reads_the_authors_names_and_learns_neither_auditor_nor_side(judged):
    auditor = script()
    judged.server.script = lambda call: (ruling("same") if "<bug>" in call.prompt else auditor)(call)
    judged(
        "--tool",
        "native",
        "--tool",
        "Vendor=" + finder("] = 0;"),
        "--model",
        "compatible/m",
        "--experiments",
        "2,misleading",
    )
    asked = [call for call in judged.server.calls if call.body["model"] == "judge"]
    assert {between("bug", call.prompt) for call in asked} == {BUG}
    findings = "\n".join(between("finding", call.prompt) for call in asked)
    assert "credit[msg.sender] = 0;" in findings
    assert all("`take`" in call.prompt for call in asked)
    for word in ("native", "Vendor", "compatible", "buggy", "mended", "unsafe", "audited", ".sol"):
        assert word not in findings
    assert not any("zebra" in call.prompt for call in judged.server.calls if call not in asked)


@pytest.mark.parametrize("reply", [lambda _: completion("Yes."), ruling("maybe"), lambda _: error(400, "no")])
def test_a_failure_of_the_judge_is_no_verdict(judged, run, reply):
    judged.server.script = reply
    assert "compatible/judge" in judged(code=3).stderr
    assert (counts(run.row()), run.row()["pending"], rulings(run)[0]["same"]) == ((0, 0, 0, 0, 0), 2, None)
    judged.server.script = ruling("same")
    judged()
    assert counts(run.row()) == (1, 1, 0, 0, 0)


def test_an_override_outlasts_another_judge_and_can_be_taken_back(judged, run):
    judged()
    [one] = rulings(run)
    solassay("label", run.folder, f"{one['number']}=different")
    assert (run.row()["tp"], run.results()["overrides"]) == (0, 1)
    solassay("label", run.folder, f"{one['number']}=auto")
    assert run.row()["tp"] == 1
    judged.server.script = ruling("different")
    judged(judge="compatible/other")
    assert run.row()["tp"] == 0
    solassay("label", run.folder, f"{one['number']}=same")
    judged(judge="compatible/third")
    assert (run.row()["tp"], len(judged.server.calls)) == (1, 2)
    assert "no ruling J99" in solassay("label", run.folder, "J99=same", code=2).stderr


def test_the_cap_holds_for_the_judge(judged, run):
    flags = ("--tool", "x=" + finder("] = 0;"), "--max-cost", 0.0001)
    assert "price" in judged(*flags, code=2).stderr
    judged(*flags, "--price", "100/100", code=3)
    assert (judged.server.calls, run.row()["pending"]) == ([], 2)


def test_a_judge_needs_descriptions(serve, run, suite):
    flags = ("--tool", "native", "--judge", "compatible/judge", "--base-url", serve().url)
    assert "no pair has a description" in run.bench("--suite", suite, *flags, code=2).stderr


def test_calibration_counts_agreement_and_leaves_failures_out(serve, tmp_path):
    examples = [("same", True), ("different", True), ("different", "no"), ("maybe", False)]
    lines = [
        json.dumps({"description": f"Bug {i}", "finding": said, "same": same})
        for i, (said, same) in enumerate(examples)
    ]
    (tmp_path / "labelled.jsonl").write_text("\n".join(lines))
    server = serve(lambda call: ruling(between("finding", call.prompt))(call))
    flags = ("calibrate", tmp_path / "labelled.jsonl", "--judge", "compatible/j", "--base-url", server.url)
    found = json.loads(
        solassay(*flags, "--format", "json", env={"SOLASSAY_CACHE": str(tmp_path)}, code=3).stdout
    )
    assert (found["failed"], found["wrong_lines"]) == (1, [2])
    assert [(found[kind]["right"], found[kind]["ruled"]) for kind in ("all", "same", "different")] == [
        (2, 3),
        (1, 2),
        (1, 1),
    ]
