"""The cap against services that say little, or something else, of what a call used."""

import pytest

from support.server import Reply, answer, completion, ollama_pages, ollama_reply
from support.services import anthropic_message
from support.suites import make_suite

# A call of 100 tokens out costs 10 cents, which is also its worst case.
PRICED = ("--price", "0/1000", "--max-tokens", 100)
FULL = {"prompt_tokens": 100, "completion_tokens": 100}


def with_usage(reply, usage):
    return Reply(reply.body | {"usage": usage})


def open_ai(usage):
    return "compatible", with_usage(completion(answer()), usage)


def anthropic(usage):
    return "anthropic", with_usage(anthropic_message(answer()), usage)


@pytest.fixture
def capped(serve, run, tmp_path):
    """Runs 50 jobs under a cap of 55 cents, and gives the number of calls."""

    def start(provider, reply, *flags):
        server = serve(lambda _: reply, ollama_pages("m:latest"))
        url = server.root if provider == "ollama" else server.url
        flags = (
            *flags,
            "--suite",
            make_suite(tmp_path / "s", 25),
            f"--model={provider}/m",
            "--base-url",
            url,
        )
        assert "cost cap" in run.bench(*flags, "--max-cost", 0.55, code=3).stderr
        return sum(bool(call.body["messages"]) for call in server.calls)

    return start


UNKNOWN = {
    "input only": open_ai({"prompt_tokens": 100}),
    "null output": open_ai(FULL | {"completion_tokens": None}),
    "zero output": open_ai({"prompt_tokens": 100, "completion_tokens": 0, "total_tokens": 100}),
    "output in words": open_ai(FULL | {"completion_tokens": "many"}),
    "null": open_ai(None),
    "empty": open_ai({}),
    "anthropic empty": anthropic({}),
    "anthropic zero": anthropic({"input_tokens": 0, "output_tokens": 0}),
    "anthropic input only": anthropic({"input_tokens": 100}),
    "ollama null": ("ollama", ollama_reply(answer(), prompt_eval_count=None, eval_count=None)),
}


@pytest.mark.parametrize("name", UNKNOWN)
def test_unknown_output_counts_at_its_worst(capped, run, name):
    assert capped(*UNKNOWN[name], *PRICED) == 5
    assert (run.results()["spent_unconfirmed"], run.row()["cost"]) == pytest.approx((0.5, 0.5))


def test_unknown_input_counts_at_its_worst(capped, run):
    calls = capped(*open_ai({"completion_tokens": 10}), "--price", "20/0")
    # A request has over 1,000 bytes, and so may have as many tokens.
    assert 0.02 * calls < run.results()["spent_unconfirmed"] <= 0.55


@pytest.mark.parametrize("stated", [{"cost": 0}, {"cost": 0.001}, {"cost_in_usd_ticks": 0}])
def test_a_charge_is_never_less_than_the_price_gives(capped, run, stated):
    assert capped(*open_ai(FULL | stated), *PRICED) == 5
    assert (run.results()["spent"], run.results()["spent_unconfirmed"]) == pytest.approx((0.5, 0))


@pytest.mark.parametrize(("details", "cost"), [({"upstream_inference_cost": 0.2}, 0.21), (None, 0.11)])
def test_openrouters_fee_is_added_to_the_upstream_bill(serve, run, suite, details, cost):
    usage = FULL | {"cost": 0.01, "is_byok": True, "cost_details": details}
    server = serve(lambda _: completion(answer(), usage=usage))
    run.bench("--suite", suite, "--model", "openrouter/m", "--base-url", server.url, *PRICED)
    assert run.row()["cost"] == pytest.approx(4 * cost)


def test_a_model_that_is_priced_as_free_and_states_a_cost_is_stopped(capped):
    assert capped(*open_ai(FULL | {"cost": 0.1}), "--price", "0/0", "--concurrency", 1) == 5


@pytest.mark.parametrize("parameters", ["max_tokens = 100", "max_completion_tokens = 100", "n = 10"])
def test_a_limit_among_the_parameters_is_reserved(capped, study, parameters):
    path = study(f"[defaults]\nmax_tokens = 10\nparameters = {{ {parameters} }}")
    assert capped(*open_ai(FULL), path, "--price", "0/1000", "--concurrency", 16) == 5


def test_a_compatible_server_on_loopback_may_be_paid(serve, run, suite, study):
    server = serve()
    flags = ("--suite", suite, *server.flags)
    assert "--price compatible/m=" in run.bench(*flags, "--max-cost", 5, code=2).stderr
    assert not server.calls
    run.bench(*flags)
    assert run.row()["cost"] is None
    for free in (("--price", "0/0"), (study("[defaults]\nhosted = false"),)):
        run.bench(*flags, *free, "--max-cost", 5)
        assert run.row()["cost"] == 0
