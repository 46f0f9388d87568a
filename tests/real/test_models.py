"""A real model, through real Ollama and llama.cpp servers."""

import json
import sqlite3
from contextlib import suppress

import pytest

from support.auditing import audit
from support.inspecting import write_files
from support.program import DATASETS, needs_study, solassay, wait_until
from support.projects import BUG, finder, project_suite
from support.real import CHAT, EMBEDDER, LlamaServer, ollama_environment
from support.suites import VULNERABLE, make_suite

SHORT_REPLIES = """
    [defaults]
    max_tokens = 400
    bounds = { findings = 1, name = 20, definition = 20, manifestation = 20, reasoning = 20 }
"""
LONG = VULNERABLE + "".join(f"uint constant C{number} = {number};\n" for number in range(150))


@pytest.fixture
def llama():
    servers = []

    def start(count=1, **options):
        servers.extend(LlamaServer(**options) for _ in range(count))
        for server in servers:
            server.wait()
        return servers

    yield start
    for server in servers:
        server.kill()


def assert_all_answered(row, files):
    assert (row["tp"] + row["fp"] + row["tn"] + row["fn"], row["failed"]) == (files, 0)
    assert row["input_tokens"] > 100 * files
    assert row["output_tokens"] > 3 * files


def test_ollama_answers_and_a_second_run_makes_no_call(run, suite, study):
    flags = (study(SHORT_REPLIES), "--suite", suite, "--model", f"ollama/{CHAT}")
    run.bench(*flags, env=ollama_environment())
    assert_all_answered(run.row(), files=4)
    [auditor] = run.results()["study"]["auditors"]
    assert (len(auditor["digest"]), auditor["quantisation"]) == (64, "Q8_0")
    attempts = run.query("SELECT * FROM attempts")
    run.bench(*flags, env=ollama_environment())
    assert run.query("SELECT * FROM attempts") == attempts


def test_a_real_judge_rules_and_a_reply_that_is_cut_is_no_ruling(run, study, tmp_path):
    suite = project_suite(tmp_path / "s", {"defect": "", "description": BUG})
    flags = ("--suite", suite, "--tool", "x=" + finder("] = 0;"), "--judge", f"ollama/{CHAT}")
    run.bench(study("[defaults]\nmax_tokens = 5"), *flags, env=ollama_environment(), code=3)
    assert [run.row()[key] for key in ("tp", "fn", "failed", "pending")] == [0, 0, 0, 2]
    run.bench(study(SHORT_REPLIES), *flags, env=ollama_environment())
    assert (run.row()["tp"] + run.row()["fn"], run.row()["pending"]) == (1, 0)


def test_ollama_answers_in_the_experiments_with_facts(run, study, tmp_path):
    flags = ("--suite", make_suite(tmp_path / "s", pairs=1), "--model", f"ollama/{CHAT}")
    run.bench(study(SHORT_REPLIES), *flags, "--experiments", "facts,hybrid,mirror", env=ollama_environment())
    for experiment in ("facts", "hybrid", "mirror"):
        assert_all_answered(run.row(model=f"ollama/{CHAT}", experiment=experiment), files=2)


def test_ollama_reviews_a_project_and_a_second_audit_makes_no_call(tmp_path):
    write_files(tmp_path, {f"Vault{n}.sol": VULNERABLE.replace("NUMBER", str(n)) for n in range(2)})
    flags = ("--model", f"ollama/{CHAT}", "--cache", tmp_path / "cache")
    first = audit(tmp_path, *flags, env=ollama_environment())
    # Its server is out of reach this time.
    second = audit(tmp_path, *flags)
    assert (first["review"]["calls"] >= 2, second["review"]["calls"]) == (True, 0)
    assert first["findings"] == second["findings"]


def test_ollama_never_cuts_a_prompt(run, tmp_path):
    suite = make_suite(tmp_path / "s", pairs=1, positive=LONG, negative=LONG + "uint constant D = 1;")
    flags = ("--suite", suite, "--model", f"ollama/{CHAT}", "--context", 512, "--max-tokens", 64)
    run.bench(*flags, env=ollama_environment())
    assert (run.row()["errors"], run.row()["tn"]) == (2, 0)
    assert b"context length" in run.bytes_on_disk()


def test_a_model_that_ollama_lacks_is_named_with_its_remedy(run, suite):
    done = run.bench("--suite", suite, "--model", "ollama/absent", env=ollama_environment(), code=2)
    assert "ollama pull absent" in done.stderr


@needs_study
def test_the_embedder_classifies_the_development_set():
    flags = ("--classifier", "blend", "--embedder", f"ollama/{EMBEDDER}", "--format", "json")
    done = solassay("calibrate", DATASETS / "detections.jsonl", *flags, env=ollama_environment())
    assert json.loads(done.stdout)["current"]["accuracy"] > 0.88


def test_doctor_checks_a_real_ollama():
    done = solassay("doctor", "--model", f"ollama/{CHAT}", "--tool", "slither", env=ollama_environment())
    assert [word for word in ("8192", "schema", "0.11.6") if word not in done.stdout] == []


@pytest.mark.parametrize("provider", ["llama.cpp", "compatible"])
def test_llama_cpp_answers(llama, run, study, tmp_path, provider):
    [server] = llama()
    suite = make_suite(tmp_path / "s", pairs=1)
    path = study(SHORT_REPLIES)
    run.bench(path, "--suite", suite, "--model", f"{provider}/m", "--base-url", server.url)
    assert_all_answered(run.row(), files=2)
    assert run.query(f"SELECT value FROM notes WHERE key = 'slots of {provider}/m'") == [("1",)]


def test_llama_cpp_never_cuts_a_prompt(llama, run, tmp_path):
    [server] = llama(context=512)
    suite = make_suite(tmp_path / "s", pairs=1, positive=LONG, negative=LONG + "uint constant D = 1;")
    run.bench("--suite", suite, "--model", "llama.cpp/m", "--base-url", server.url)
    assert (run.row()["errors"], run.row()["tn"]) == (2, 0)


def test_two_replicas_share_a_run_and_killing_one_loses_no_job(llama, run, study, tmp_path):
    first, second = llama(2)

    def answers_by_server():
        with suppress(sqlite3.OperationalError):
            return dict(run.query("SELECT endpoint, count(*) FROM attempts WHERE fault = 'none' GROUP BY 1"))
        return {}

    flags = ("--model", "llama.cpp/m", "--base-url", first.url, "--base-url", second.url, "--concurrency", 2)
    with run.start(study(SHORT_REPLIES), "--suite", make_suite(tmp_path / "s", pairs=5), *flags) as process:
        wait_until(lambda: len(answers_by_server()) == 2, seconds=600)
        first.kill()
        process.communicate()
    assert process.returncode == 0
    assert_all_answered(run.row(), files=10)
    assert sum(answers_by_server().values()) == 10
    assert run.query("SELECT DISTINCT endpoint FROM attempts WHERE fault != 'none'") == [(first.url,)]
