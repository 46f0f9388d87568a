"""Each provider against its documented shapes, on loopback."""

import pytest

from support.program import counts
from support.server import REENTRANCY, Reply, answer, by_prompt, completion, error, ollama_reply
from support.services import KEY, SERVICES, VLLM_WINDOW, Service, anthropic_message, delta, stream
from support.suites import VULNERABLE, make_suite

TEXT = answer(REENTRANCY)
SOON = {"retry-after-ms": 1}


@pytest.mark.parametrize(
    ("provider", "name"),
    [
        *((p, "m") for p in SERVICES),
        ("openai", "o3"),
        ("anthropic", "claude-sonnet-5"),
        ("openrouter", "openai/gpt-5"),
        ("gemini", "gemini-3-pro"),
        ("ollama", "gpt-oss:120b-cloud"),
    ],
)
def test_requests_are_accepted_and_replies_read(serve, run, suite, study, provider, name):
    service = Service(serve, provider, TEXT, name=name)
    path = study('[defaults]\nseed = 7\n[experiment.2]\nsystem = "Be brief."')
    run.bench(path, "--suite", suite, *service.flags, "--price", "1/10", env=service.env)
    assert service.refusals == []
    row = run.row()
    assert counts(row) == (2, 2, 0, 0, 0)
    assert (row["served_by"], row["input_tokens"], row["output_tokens"]) == (["served"], 400, 120)
    assert row["cost"] == pytest.approx(4 * 400e-6)
    assert KEY.encode() not in run.bytes_on_disk()


def test_the_contract_servers_can_refuse(serve, run, suite, study):
    service = Service(serve, "mistral", TEXT)
    path = study("[defaults]\nparameters = { top_k = 1 }")
    run.bench(path, "--suite", suite, *service.flags, env=service.env, code=3)
    assert (len(service.refusals), run.row()["pending"]) == (4, 4)


def gemini_error(status, message):
    return Reply([{"error": {"code": status, "message": message}}], status, SOON)


def inner_error(code, message):
    return Reply({"error": {"code": code, "message": message}}, headers=SOON)


# One such reply comes first. The job is then tried again, or ends as this field, or its lane stops.
TROUBLES = [
    ("openai", error(429, "Rate limit reached", SOON), "again"),
    ("openai", error(408, "timed out", {"Retry-After": "Thu, 01 Jan 2015 00:00:00 GMT"}), "again"),
    ("openai", error(429, "You exceeded your quota", type="insufficient_quota"), "stop"),
    ("openai", error(429, "no", code="project_spend_limit_exceeded"), "stop"),
    ("openai", error(429, "no", code="credit_balance_exhausted"), "stop"),
    ("openai", error(429, "come back tomorrow", {"Retry-After": 86400}), "stop"),
    ("openai", error(400, "context_length_exceeded"), "errors"),
    ("openai", error(400, "Access is revoked", code="cyber_policy"), "stop"),
    ("openai", inner_error("cyber_policy", "Access is revoked"), "stop"),
    ("openai", completion(None, "content_filter"), "refused"),
    ("anthropic", error(529, "Overloaded", SOON, type="overloaded_error"), "again"),
    ("anthropic", error(429, "no", details={"error_code": "enforced_spend_limit_reached"}), "stop"),
    ("anthropic", error(401, f"invalid x-api-key {KEY}"), "stop"),
    ("anthropic", error(400, "You have reached your specified API usage limits."), "stop"),
    ("anthropic", error(413, "too large"), "errors"),
    ("anthropic", anthropic_message(TEXT, "max_tokens"), "truncated"),
    ("anthropic", anthropic_message(TEXT, "model_context_window_exceeded"), "truncated"),
    ("anthropic", anthropic_message("", "refusal"), "refused"),
    ("gemini", gemini_error(429, "Resource exhausted"), "again"),
    ("gemini", gemini_error(503, "Overloaded"), "again"),
    ("gemini", gemini_error(400, "API key not valid"), "stop"),
    ("gemini", gemini_error(402, "no credit"), "stop"),
    ("gemini", gemini_error(429, "Quota GenerateRequestsPerDay exceeded"), "stop"),
    ("gemini", Reply({"choices": [{"finish_reason": "content_filter: RECITATION"}]}), "refused"),
    ("deepseek", Reply("\n\n\n", headers=SOON), "again"),
    ("deepseek", completion("     "), "again"),
    ("deepseek", completion(TEXT, "insufficient_system_resource"), "again"),
    ("deepseek", completion(TEXT, "aborted"), "again"),
    ("deepseek", error(402, "Insufficient Balance"), "stop"),
    ("deepseek", error(422, "Invalid parameters"), "errors"),
    ("mistral", Reply({"object": "error", "message": "Requests rate limit exceeded"}, 429, SOON), "again"),
    ("mistral", completion(TEXT, "error"), "again"),
    ("mistral", Reply({"detail": "Unauthorized"}, 401), "stop"),
    ("mistral", completion(TEXT, "model_length"), "truncated"),
    ("xai", Reply({"code": "x", "error": "Too many requests"}, 429, SOON), "again"),
    ("xai", Reply({"code": "x", "error": "Incorrect API key provided"}, 400), "stop"),
    ("xai", Reply({"code": "x", "error": "Your team reached its spending limit"}, 429), "stop"),
    ("openrouter", inner_error(502, "Provider returned error"), "again"),
    ("openrouter", Reply({"choices": [{"error": {"code": 529, "message": "busy"}}]}, headers=SOON), "again"),
    ("openrouter", stream(delta(content="{"), {"error": {"code": 524, "message": "lost"}}), "again"),
    ("openrouter", error(402, "In-flight budget", {"Retry-After": 0}), "again"),
    ("openrouter", error(402, "Insufficient credits"), "stop"),
    ("openrouter", Reply({"error": {"code": 402, "message": "Insufficient credits"}}), "stop"),
    ("openrouter", inner_error(400, "too long"), "errors"),
    ("openrouter", error(403, "Flagged by moderation"), "refused"),
    ("dashscope", error(429, "Allocated quota exceeded", SOON, code="insufficient_quota"), "again"),
    ("dashscope", stream(delta(content=TEXT)), "again"),
    ("dashscope", error(429, "Free allocated quota exceeded", code="insufficient_quota"), "stop"),
    ("dashscope", error(400, "Access denied", code="Arrearage"), "stop"),
    ("dashscope", error(400, "Inappropriate content", code="data_inspection_failed"), "refused"),
    ("dashscope", stream(delta("length", content="{")), "truncated"),
    ("llama.cpp", error(503, "Loading model", SOON), "again"),
    ("llama.cpp", error(400, "too long", type="exceed_context_size_error"), "errors"),
    ("vllm", completion(TEXT, "abort"), "again"),
    ("vllm", completion(TEXT, "repetition"), "truncated"),
    ("ollama", Reply({"error": "server busy"}, 503, SOON), "again"),
    ("ollama", Reply({"error": "llama runner process has terminated"}, 500, SOON), "again"),
    ("ollama", Reply('{"message": {"content": "{"}, "done": false}\n{"error": "crashed"}\n'), "again"),
    ("ollama", Reply({"error": "invalid JSON schema in format"}, 500), "errors"),
    ("ollama", Reply({"error": "token repeat limit reached"}, 500), "truncated"),
    ("ollama", ollama_reply("{ { { {", done=False, done_reason=None), "truncated"),
    ("ollama", ollama_reply("", done_reason="length"), "truncated"),
]


@pytest.mark.parametrize(("provider", "reply", "result"), TROUBLES)
def test_each_failure_gets_its_meaning(serve, run, suite, provider, reply, result):
    service = Service(serve, provider, TEXT, [reply])
    flags = ("--suite", suite, "--limit", 1, "--concurrency", 1, *service.flags)
    done = run.bench(*flags, env=service.env, code=3 if result == "stop" else 0)
    calls = sum(bool(call.body["messages"]) for call in service.server.calls)
    expected = {"again": (3, 0, 0), "stop": (1, 0, 2)}.get(result, (2, 1, 0))
    assert (calls, run.row()["failed"], run.row()["pending"]) == expected
    assert result in ("again", "stop") or run.row()[result] == 1
    assert KEY.encode() not in run.bytes_on_disk() + done.stderr.encode()


def test_a_refused_optional_parameter_is_dropped(serve, run, suite):
    def picky(call):
        refused = sorted({"temperature", "response_format"} & set(call.body))
        return error(400, f"Unsupported parameter: {refused[0]}") if refused else by_prompt(call)

    server = serve(picky)
    assert "goes on without it" in run.bench("--suite", suite, *server.flags).stderr
    assert run.row()["failed"] == 0
    assert '"manifestation"' in server.calls[-1].body["messages"][0]["content"]


def test_openrouter_goes_on_without_a_parameter_that_no_endpoint_has(serve, run, suite):
    service = Service(serve, "openrouter", TEXT, name="acme/reasoner")
    done = run.bench("--suite", suite, *service.flags, env=service.env)
    assert (counts(run.row()), done.stderr.count("refuses a temperature")) == ((2, 2, 0, 0, 0), 1)


def test_a_model_that_openrouter_has_no_endpoint_for_is_bad_input(serve, run, suite):
    server = serve(lambda _: error(404, "No endpoints found for m."))
    done = run.bench("--suite", suite, "--model", "openrouter/m", "--base-url", server.url, code=2)
    assert "No endpoints found" in done.stderr


@pytest.mark.parametrize("lists_its_window", [True, False])
def test_vllm_gets_a_reply_limit_that_fits_beside_the_prompt(serve, run, tmp_path, lists_its_window):
    long = VULNERABLE + "".join(f"uint constant C{n} = {n};\n" for n in range(400))
    service = Service(serve, "vllm", TEXT)
    if not lists_its_window:
        service.server.pages = {}
    suite = make_suite(tmp_path / "s", 1, positive=long)
    run.bench("--suite", suite, "--experiments", "none", *service.flags, env=service.env)
    assert counts(run.row()) == (1, 1, 0, 0, 0)
    last = {len(call.prompt) // 4: call.body["max_completion_tokens"] for call in service.server.calls}
    assert all(0.9 * VLLM_WINDOW < prompt + reply <= VLLM_WINDOW for prompt, reply in last.items())


@pytest.mark.parametrize(
    "complaint",
    [
        error(400, "System role not supported"),
        error(400, "Conversation roles must alternate user/assistant/user/assistant/..."),
        error(500, "Jinja Exception: System role not supported"),
    ],
)
def test_a_template_without_a_system_role_gets_that_text_from_the_user(serve, run, suite, complaint):
    server = serve(lambda call: complaint if len(call.body["messages"]) > 1 else completion(TEXT))
    run.bench("--suite", suite, *server.flags, "--tries", 1)
    assert counts(run.row()) == (2, 2, 0, 0, 0)
    [message] = server.calls[-1].body["messages"]
    assert (message["role"], "JSON Schema" in message["content"]) == ("user", True)
    assert ".call{" in message["content"]


def test_a_model_that_the_service_lacks_is_bad_input(serve, run, suite):
    server = serve(lambda _: error(404, "The model `m` does not exist"))
    assert "does not exist" in run.bench("--suite", suite, *server.flags, code=2).stderr


def test_a_new_service_is_a_row_of_data(serve, run, suite, study):
    server = serve(lambda _: error(418, "Wallet is empty"))
    path = study(f"""
        models = ["acme/big"]
        [provider.acme]
        base_url = "{server.url}"
        key_variable = "ACME_TOKEN"
        token_field = "most"
        errors = [{{ status = 418, says = "wallet", is = "account" }}]
    """)
    assert "ACME_TOKEN" in run.bench(path, "--suite", suite, env={"ACME_TOKEN": KEY}, code=3).stderr
    assert (server.calls[0].body["most"], server.calls[0].headers["authorization"]) == (8192, f"Bearer {KEY}")


def test_a_key_cannot_add_a_header(serve, run, suite):
    server = serve()
    done = run.bench(
        "--suite", suite, *server.flags, env={"COMPATIBLE_API_KEY": f"{KEY}\r\nX-More: 1"}, code=2
    )
    assert "COMPATIBLE_API_KEY" in done.stderr
    assert (KEY in done.stderr, server.calls) == (False, [])


def test_a_retired_model_is_marked_and_the_stated_cost_is_used(serve, run, suite):
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "cost_in_usd_ticks": 5 * 10**8}
    server = serve(lambda _: completion(TEXT, usage=usage, model="grok-4.3"))
    done = run.bench("--suite", suite, "--model", "xai/grok-4-1-fast-reasoning", "--base-url", server.url)
    assert "retired on 2026-05-15" in done.stderr
    assert (run.row()["served_by"], run.row()["cost"]) == (["grok-4.3"], pytest.approx(0.2))
