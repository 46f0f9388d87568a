"""The dry run, the cost cap and the doctor."""

import json
import threading

import pytest

from support.program import free_port, solassay, wait_until
from support.server import Reply, answer, by_prompt, completion, error, ollama_pages, ollama_reply
from support.services import SERVICES
from support.suites import make_suite

# A call costs 1 cent, and at worst 10.
PRICED = ("--price", "0/1000", "--max-tokens", 100)


def forecast(run, *flags):
    return json.loads(run.bench(*flags, "--dry-run", "--format", "json").stdout)


def test_a_dry_run_counts_what_is_left_and_touches_nothing(serve, run, suite):
    server = serve()
    flags = ("--suite", suite, *server.flags, *PRICED)
    total = forecast(run, *flags)["total"]
    assert (total["calls"], total["measured"], total["worst_cost"]) == (4, False, pytest.approx(0.4))
    assert (server.calls, run.folder.exists()) == ([], False)
    run.bench(*flags, "--limit", 1)
    before = run.query("SELECT * FROM jobs, notes")
    [row] = forecast(run, *flags)["rows"]
    assert (row["calls"], row["measured"], row["output_tokens"]) == (2, True, 20)
    assert row["cost"] == pytest.approx(0.02)
    assert run.query("SELECT * FROM jobs, notes") == before
    assert "$0.0200" in run.bench(*flags, "--dry-run").stdout


def test_the_studys_models_are_priced_and_a_price_can_be_changed(serve, run):
    urls = [f"--base-url={provider}={serve().url}" for provider in SERVICES]
    flags = ("--preset", "paper-models", "--limit", 5, *urls)
    rows = forecast(run, *flags)["rows"]
    assert [row["cost"] > 0 for row in rows] == [True] * 14 + [False] * 4
    assert forecast(run, *flags, "--price", f"{rows[0]['model']}=0/0")["rows"][0]["cost"] == 0


def test_the_cap_stops_a_run_that_a_higher_one_resumes(serve, run, tmp_path):
    server = serve()
    flags = ("--suite", make_suite(tmp_path / "s", 25), *server.flags, *PRICED)
    for _ in range(2):
        assert "cost cap" in run.bench(*flags, "--max-cost", 0.305, code=3).stderr
        assert (len(server.calls), run.results()["spent"]) == (21, pytest.approx(0.21))
    run.bench(*flags, "--max-cost", 1)
    assert (len(server.calls), run.results()["spent"]) == (50, pytest.approx(0.5))


def test_lost_replies_count_at_their_worst(serve, run, suite):
    server = serve(lambda call: Reply(by_prompt(call).body, fault="cut"))
    run.bench("--suite", suite, *server.flags, *PRICED, "--max-cost", 0.55, code=3)
    assert (len(server.calls), run.results()["spent_unconfirmed"]) == (5, pytest.approx(0.5))


def test_calls_in_flight_at_a_kill_count_as_spent(serve, run, suite):
    release = threading.Event()
    server = serve(lambda call: release.wait() and by_prompt(call))
    flags = ("--suite", suite, *server.flags, *PRICED, "--max-cost", 0.35)
    with run.start(*flags) as process:
        wait_until(lambda: server.busy == 3)
        process.kill()
    release.set()
    run.bench(*flags, code=3)
    assert (len(server.calls), run.results()["spent"]) == (3, pytest.approx(0.3))


def test_a_hosted_model_without_a_price_is_refused_under_a_cap(serve, run, suite):
    server = serve()
    flags = ("--suite", suite, "--model", "openai/new", "--base-url", server.url)
    assert "--price openai/new=" in run.bench(*flags, "--max-cost", 5, code=2).stderr
    assert not server.calls
    run.bench(*flags)
    assert run.row()["cost"] is None


@pytest.mark.parametrize(
    ("reply", "context", "code", "expected"),
    [
        (ollama_reply(answer()), 32768, 0, "answered in the schema"),
        (ollama_reply(answer()), 4096, 0, "warn  ollama/m: the context is 4096"),
        (ollama_reply(answer()), 64, 2, "raise the context"),
        (ollama_reply("It looks fine."), 32768, 2, 'schema = "both"'),
    ],
)
def test_the_doctor_checks_context_and_schema(serve, suite, reply, context, code, expected):
    server = serve(lambda _: reply, ollama_pages("m:latest", context=context))
    done = solassay("doctor", "--suite", suite, "--model", "ollama/m", "--base-url", server.root, code=code)
    assert expected in done.stdout


def test_the_doctor_goes_on_after_a_failure(serve, suite):
    urls = {
        "openai": serve(lambda _: error(401, "bad key")).url,
        "vllm": f"http://127.0.0.1:{free_port()}/v1",
        "xai": serve(lambda _: completion(answer())).url,
    }
    flags = [flag for name, url in urls.items() for flag in (f"--model={name}/m", f"--base-url={name}={url}")]
    out = solassay(
        "doctor", "--suite", suite, *flags, "--tool", "slither", "--slither", "./gone", code=2
    ).stdout
    for expected in (
        "fail  Slither",
        "OPENAI_API_KEY",
        "fail  vllm/m",
        "ok    xai/m: m answered in the schema",
    ):
        assert expected in out
