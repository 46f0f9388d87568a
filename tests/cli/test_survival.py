"""Runs that meet faults, limits, signals and a full disk."""

import itertools
import json
import random
import resource
import signal
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing

import pytest

from support.program import Run, counts, free_port, solassay, wait_until
from support.server import Reply, answer, by_prompt, completion, error, ollama_pages, ollama_reply
from support.suites import make_suite, varied_suite


def slowly(seconds, script=by_prompt):
    def delayed(call):
        time.sleep(seconds)
        return script(call)

    return delayed


@pytest.mark.parametrize("provider", ["llama.cpp", "compatible"])
def test_a_server_gets_no_more_calls_at_once_than_it_has_slots(serve, run, tmp_path, provider):
    pages = {"/v1/models": {"data": [{"id": "m", "owned_by": "llamacpp"}]}, "/props": {"total_slots": 1}}
    server = serve(slowly(0.05), pages)
    run.bench("--suite", make_suite(tmp_path / "s", 4), "--model", f"{provider}/m", "--base-url", server.url)
    assert (len(server.calls), server.busiest) == (8, 1)


def test_a_fifth_of_calls_failing_changes_no_count(serve, run, tmp_path):
    flags = ("--suite", varied_suite(tmp_path / "s"), "--limit", 88, "--experiments", "1,2,3", "--timeout", 2)
    clean = Run(tmp_path / "clean")
    clean.bench(*flags, *serve().flags)
    tries, served = Counter(), Counter()

    def chaos(call):
        tries[call.prompt] += 1
        dice = random.Random(f"{call.prompt}{tries[call.prompt]}")
        if dice.random() >= 0.2:
            return by_prompt(call)
        kind = dice.choice(["429", "5xx", "reset", "stall", "cut", "blank"])
        served[kind] += 1
        return {
            "429": error(429, "slow down", {"retry-after-ms": 10}),
            "5xx": error(dice.choice([500, 502, 503]), "broken"),
            "blank": Reply("\n\n"),
        }.get(kind, Reply(by_prompt(call).body, fault=kind))

    run.bench(*flags, *serve(chaos).flags, "--concurrency", 32)
    assert run.all_counts() == clean.all_counts()
    assert len(served) == 6
    assert 0.15 < served.total() / tries.total() < 0.25


def test_kills_at_random_moments_repeat_only_calls_in_flight(serve, run, tmp_path, pytestconfig):
    kills, in_flight = pytestconfig.getoption("kills"), 4
    flags = ("--suite", make_suite(tmp_path / "s", 20 * kills), "--concurrency", in_flight)
    clean = Run(tmp_path / "clean")
    clean.bench(*flags, *serve().flags)
    server = serve(slowly(0.005))
    dice = random.Random(1)
    for kill in range(kills):
        before = len(server.calls)
        with run.start(*flags, *server.flags) as process:
            # Every third kill falls in start-up, where the store is made and the plan written.
            if kill % 3:
                target = before + dice.randint(1, 20)
                wait_until(lambda target=target: len(server.calls) >= target)
            time.sleep(dice.uniform(0, 0.01 if kill % 3 else 0.08))
            process.kill()
        assert process.returncode == -signal.SIGKILL
        if len(server.calls) > before:
            assert run.query("PRAGMA integrity_check") == [("ok",)]
            stored = run.query("SELECT count(*) FROM attempts")[0][0]
            assert len({call.prompt for call in server.calls}) - stored <= in_flight
    run.bench(*flags, *server.flags)
    assert run.all_counts() == clean.all_counts()
    assert run.query("PRAGMA integrity_check") == [("ok",)]
    assert run.query("SELECT count(*), count(DISTINCT job) FROM attempts") == [(40 * kills, 40 * kills)]
    assert len(server.calls) - 40 * kills <= kills * in_flight


@pytest.fixture
def held(serve):
    """A server whose calls wait until `release` is set."""
    release = threading.Event()
    server = serve(lambda call: release.wait() and by_prompt(call))
    server.release = release
    yield server
    release.set()


def test_ctrl_c_keeps_the_calls_in_flight_and_resumes(held, run, suite):
    flags = ("--suite", suite, *held.flags, "--concurrency", 2)
    with run.start(*flags) as process:
        wait_until(lambda: held.busy == 2)
        process.send_signal(signal.SIGINT)
        assert any("Ctrl-C again" in line for line in process.stderr)
        held.release.set()
        assert "2 jobs left" in process.communicate()[1]
    assert (process.returncode, run.results()["complete"], run.row()["pending"]) == (3, False, 2)
    assert "unfinished" in solassay("report", run.folder, code=3).stderr
    run.bench(*flags)
    assert (len(held.calls), run.results()["complete"]) == (4, True)


def test_a_second_ctrl_c_stops_at_once(held, run, suite):
    with run.start("--suite", suite, *held.flags) as process:
        wait_until(lambda: held.busy)
        process.send_signal(signal.SIGINT)
        assert any("Ctrl-C again" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 3
    assert run.query("PRAGMA integrity_check") == [("ok",)]


def test_a_second_process_is_told_but_may_read(held, run, suite):
    with run.start("--suite", suite, *held.flags) as process:
        wait_until(lambda: held.busy)
        second = run.bench("--suite", suite, *held.flags, code=None)
        report = solassay("report", run.folder, "--format", "json", code=None)
        held.release.set()
    assert (process.returncode, second.returncode, report.returncode) == (0, 2, 3)
    assert "another" in second.stderr
    assert json.loads(report.stdout)["verdict"]["winner"] is None


def test_a_disk_that_takes_no_more_leaves_the_store_whole(serve, run, tmp_path):
    server = serve(lambda _: completion(answer() + " " * 20_000))
    flags = ("--suite", make_suite(tmp_path / "s", 50), *server.flags)
    done = run.bench(
        *flags, code=None, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2 << 20,) * 2)
    )
    assert done.returncode in (2, 3)
    assert "space" in done.stderr
    assert run.query("PRAGMA integrity_check") == [("ok",)]
    [(stored,)] = run.query("SELECT count(*) FROM attempts")
    assert 0 < stored < 100
    before = len(server.calls)
    run.bench(*flags)
    assert (counts(run.row()), len(server.calls) - before) == ((0, 0, 50, 50, 0), 100 - stored)


def test_a_store_from_a_newer_version_or_another_program_is_left_alone(serve, run, suite):
    flags = ("--suite", suite, *serve().flags)
    run.bench(*flags)
    assert run.query("PRAGMA user_version") == [(3,)]
    with closing(sqlite3.connect(run.store)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer" in run.bench(*flags, code=2).stderr
    run.store.write_text("my notes " * 100)
    assert run.store.name in run.bench(*flags, code=2).stderr
    assert run.store.read_text() == "my notes " * 100


def test_retries_are_bounded(serve, run, suite):
    server = serve(lambda _: error(500, "broken", {"retry-after-ms": 1}))
    run.bench("--suite", suite, *server.flags, "--tries", 3)
    assert (len(server.calls), run.row()["errors"]) == (12, 4)


def test_an_outage_leaves_its_jobs_to_run(serve, run, tmp_path):
    server = serve(lambda _: error(503, "down", {"retry-after-ms": 1}))
    flags = ("--suite", make_suite(tmp_path / "s", 50), *server.flags, "--tries", 2)
    assert "failed every try" in run.bench(*flags, code=3).stderr
    assert (run.row()["pending"], run.row()["failed"]) == (100, 0)


def test_a_bad_key_stops_its_lane_only(serve, run, suite):
    good, bad = serve(), serve(lambda _: error(401, "Incorrect API key provided: sk-12345678"))
    flags = ("--suite", suite, *good.flags, "--model", "openai/x", "--base-url", f"openai={bad.url}")
    done = run.bench(*flags, env={"OPENAI_API_KEY": "sk-12345678"}, code=3)
    assert "Incorrect API key" in done.stderr
    assert "OPENAI_API_KEY" in done.stderr
    assert (run.row(model="compatible/m")["pending"], run.row(model="openai/x")["pending"]) == (0, 4)
    page = solassay("report", run.folder, "--format", "html", code=3).stdout
    assert b"sk-12345678" not in run.bytes_on_disk() + (done.stdout + done.stderr + page).encode()
    bad.script = by_prompt
    run.bench(*flags)
    assert len(good.calls) == 4


def test_a_redirect_is_not_followed(serve, run, suite):
    elsewhere = serve()
    server = serve(lambda call: Reply("", 307, {"Location": elsewhere.root + call.path}))
    done = run.bench("--suite", suite, *server.flags, env={"COMPATIBLE_API_KEY": "sk-12345678"}, code=3)
    assert "redirect" in done.stderr
    assert (elsewhere.calls, server.calls[0].headers["authorization"]) == ([], "Bearer sk-12345678")


def test_a_dead_replica_is_left_and_tried_again(serve, run, tmp_path):
    port, late = free_port(), []
    arrivals = itertools.count()

    def first(call):
        if next(arrivals) == 5:
            late.append(serve(port=port))
        time.sleep(0.2 if not late or not late[0].calls else 0)
        return by_prompt(call)

    flags = (*serve(first).flags, "--base-url", f"http://127.0.0.1:{port}/v1", "--concurrency", 2)
    run.bench("--suite", make_suite(tmp_path / "s", 100), *flags)
    assert late[0].calls
    assert (run.row()["failed"], run.row()["pending"]) == (0, 0)


def test_ollama_holds_one_model_at_a_time_and_loading_is_not_reply_time(serve, run, suite):
    server = serve(lambda _: ollama_reply(answer(), load_duration=10**12), ollama_pages("a:1", "b:1"))
    run.bench("--suite", suite, "--model", "ollama/a:1", "--model", "ollama/b:1", "--base-url", server.root)
    assert [call.body["model"] for call in server.calls] == ["a:1"] * 5 + ["b:1"] * 5
    assert server.calls[0].body["messages"] == []
    assert server.calls[0].body["options"] == server.calls[1].body["options"]
    assert run.row(model="ollama/a:1")["mean_ms"] == 0


def test_what_a_repeat_needs_is_recorded_and_new_weights_are_refused(serve, run, suite):
    server = serve(lambda _: ollama_reply(answer()), ollama_pages("a:1"))
    flags = ("--suite", suite, "--model", "ollama/a:1", "--base-url", server.root)
    run.bench(*flags)
    before = run.results()["study"]
    assert (before["auditors"][0]["digest"], before["auditors"][0]["quantisation"]) == ("abc123", "Q4_K_M")
    assert f"solassay {before['solassay']}\n" == solassay("--version").stdout
    (suite / "Case0.sol").write_text("contract A {}")
    run.bench(*flags, "--experiments", "3")
    after = run.results()["study"]
    assert after["suite_hash"] != before["suite_hash"]
    assert after["experiments"][0]["prompt_hash"] != before["experiments"][0]["prompt_hash"]
    assert after["taxonomy_hash"] == before["taxonomy_hash"]
    server.pages = ollama_pages("a:1", digest="def456")
    assert "other weights" in run.bench(*flags, "--repeats", 2, code=2).stderr
