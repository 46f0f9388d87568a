"""Input past each limit is refused within 2 GiB. `scripts/benchmark limits` times the same cases."""

import itertools
import os
import resource
import subprocess

import pytest

from support.limits import CASES, REPLIES
from support.program import start
from support.reviewing import LOGIC, prompts, script
from support.server import completion
from support.suites import make_suite


def within_two_gib():
    # A sanitiser's shadow memory would count.
    if "SOLASSAY" not in os.environ:
        resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))


@pytest.mark.parametrize("name", CASES)
def test_input_is_refused(tmp_path, name):
    case = CASES[name]
    case.write(tmp_path)
    (tmp_path / "input").touch()
    with (tmp_path / "input").open() as given:
        process = start(
            *case.command.split(),
            cwd=tmp_path,
            stdin=given,
            stderr=subprocess.STDOUT,
            preexec_fn=within_two_gib,
        )
    said = process.communicate()[0]
    for path in tmp_path.glob("*.*"):
        path.unlink()
    (tmp_path / "input").unlink()
    assert (process.returncode, case.complaint in said) == (case.code, True), said[:2000]


@pytest.mark.parametrize("name", REPLIES)
def test_a_reply_is_refused(serve, run, tmp_path, name):
    text, complaint = REPLIES[name]
    server = serve(lambda _: completion(text()))
    run.bench("--suite", make_suite(tmp_path / "s", 1), *server.flags, preexec_fn=within_two_gib)
    assert [complaint in problem for (problem,) in run.query("SELECT problem FROM jobs")] == [True, True]


def test_only_so_many_findings_of_a_part_are_verified(serve, run, tmp_path):
    words = ["".join(letters) for letters in itertools.permutations("bcdfg")][:51]
    found = [LOGIC | {"name": word, "manifestation": word, "function": "", "line": 2} for word in words]
    server = serve(script(lambda _: found))
    run.bench("--suite", make_suite(tmp_path / "s", 1), "--experiments", "two-stage", *server.flags)
    assert (len(prompts(server, "verification")), run.row()["unverified"], run.row()["failed"]) == (100, 2, 2)
