"""Which servers share stored answers."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.auditing import audit
from support.inspecting import write_files
from support.program import ROOT, Run, counts
from support.reviewing import script
from support.server import REENTRANCY, Reply, answer, completion, ollama_pages, ollama_reply, word_vectors
from support.suites import VULNERABLE


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "project", {"A.sol": VULNERABLE.replace("NUMBER", "1")})


def test_one_name_on_two_servers_is_two_models(serve, run, suite):
    quiet, loud = serve(lambda _: completion(answer())), serve(lambda _: completion(answer(REENTRANCY)))
    for server, expected in ((quiet, 0), (loud, 2), (quiet, 0)):
        run.bench("--suite", suite, *server.flags)
        assert (run.row()["tp"], len(server.calls)) == (expected, 4)


def test_an_audits_cache_keeps_two_servers_apart(serve, project, tmp_path):
    first, second = serve(script()), serve(script())
    calls = [
        audit(project, *server.flags, "--cache", tmp_path / "cache")["review"]["calls"]
        for server in (first, second, first)
    ]
    assert calls == [2, 2, 0]


def test_replicas_are_one_model_as_they_come_and_go(serve, run, suite):
    first, second = serve(), serve()
    spelt_otherwise = second.url.replace("127.0.0.1", "localhost")
    for urls in ([first.url], [second.url, first.url], [second.url], [spelt_otherwise]):
        run.bench("--suite", suite, "--model", "compatible/m", *(f"--base-url={url}" for url in urls))
    assert (len(first.calls), second.calls, run.row()["pending"]) == (4, [], 0)


def test_ollama_servers_share_answers_only_if_their_weights_are_the_same(serve, run, suite, project):
    def flags(digest):
        server = serve(lambda _: ollama_reply(answer()), ollama_pages("m:latest", digest=digest))
        return "--model", "ollama/m", "--base-url", server.root

    reviews = [audit(project, *flags(digest), "--cache", project / "cache")["review"] for digest in "aab"]
    assert [review["calls"] for review in reviews] == [1, 0, 1]
    for _ in range(2):
        run.bench("--suite", suite, *flags("a"))
    assert run.query("SELECT count(*) FROM attempts") == [(4,)]
    assert "other weights" in run.bench("--suite", suite, *flags("b"), code=2).stderr


def test_an_embedder_at_another_server_labels_again(serve, run, suite):
    def mirrored(call):
        rows = word_vectors(call).body["data"]
        return Reply({"data": [row | {"embedding": row["embedding"][::-1]} for row in rows]})

    chat = serve(lambda _: completion(answer(REENTRANCY)))
    for embedder in (serve(word_vectors), serve(mirrored)):
        run.bench("--suite", suite, *chat.flags, "--embedder", "vllm/e", f"--base-url=vllm={embedder.url}")
        assert len(embedder.calls) > 1


@pytest.fixture
def release(tmp_path):
    return shutil.copytree(ROOT / "tests/data/releases/1.0.0", tmp_path / "release")


def change(run, sql, *values):
    with closing(sqlite3.connect(run.store)) as database, database:
        database.execute(sql, values)


def test_an_old_runs_answers_go_to_one_server(serve, release):
    run, first, second = Run(release / "run"), serve(), serve()
    for server in (first, second, first):
        run.bench(release / "study.toml", "--base-url", server.url)
    assert (len(first.calls), len(second.calls) >= 4) == (0, True)


def test_an_old_runs_answers_from_another_host_are_not_used(serve, release):
    run, server = Run(release / "run"), serve()
    change(run, "UPDATE attempts SET endpoint = 'http://127.0.0.2:1/v1' WHERE endpoint LIKE 'http%'")
    flags = (release / "study.toml", "--base-url", server.url, "--dry-run", "--format", "json")
    assert json.loads(run.bench(*flags).stdout)["total"]["calls"] >= 4
    # Named as its replica, the old server keeps them.
    replica = ("--base-url", "http://127.0.0.2:1/v1")
    assert json.loads(run.bench(*flags, *replica).stdout)["total"]["calls"] == 0


def test_an_old_run_on_openrouter_resumes_although_its_requests_differ(serve, release):
    # Release 1.0.0 wrote this store with the same flags, from scripted replies.
    run, server = Run(release / "run"), serve()
    shutil.copy(ROOT / "tests/data/openrouter-1.0.0.sqlite", run.store)
    flags = ("--model", "openrouter/m", "--exclude", "compatible", "--base-url", server.url)
    run.bench(release / "study.toml", *flags)
    assert (server.calls, run.results()["complete"]) == ([], True)


def test_an_old_runs_reply_that_was_taken_for_clean_is_read_again(serve, release):
    run, server = Run(release / "run"), serve()
    text = f"{answer(REENTRANCY)} Once fixed, it would be {answer()}"
    change(run, "UPDATE attempts SET answer = ? WHERE job IN (3, 4, 5, 6) AND answer = ?", text, answer())
    change(run, "DELETE FROM findings WHERE job IN (SELECT job FROM attempts WHERE endpoint LIKE 'http%')")
    run.bench(release / "study.toml", "--base-url", server.url, "--experiments", "plain")
    assert (counts(run.row(model="compatible/m", experiment="plain")), server.calls) == ((1, 1, 0, 0, 0), [])
