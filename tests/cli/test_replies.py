"""Replies that must not pass for clean, blame the model or fill the disk."""

import json

import pytest

from support.program import counts
from support.reviewing import LOGIC, script, stage_of
from support.server import REENTRANCY, Reply, answer, by_prompt, completion, error, ollama_pages, ollama_reply
from support.suites import FIXED, VULNERABLE, make_suite

FOUND = answer(REENTRANCY)
REJECTION = error(400, "Unknown parameter: top_k")


@pytest.mark.parametrize(
    ("text", "detections"),
    [
        (f"{FOUND}\nOnce it is fixed, the answer is {answer()}.", 1),
        (f'```json\n{FOUND}\n```\nWithout it: {{"findings": null}}', 1),
        (f"{FOUND} And one more: {answer(LOGIC)}", 2),
        (f"{FOUND} Again: {FOUND} Else {answer()}", 1),
    ],
)
def test_a_remark_hides_no_finding(serve, run, suite, text, detections):
    run.bench("--suite", suite, *serve(lambda _: completion(text)).flags)
    assert (counts(run.row()), run.row()["detections"]) == ((2, 2, 0, 0, 0), 4 * detections)


@pytest.mark.parametrize(
    "text",
    [
        f"{FOUND[:-2]},]}} Once fixed: {answer()}",
        f'{{"findings": [{{"name": "Reentrancy"}}]}} Once fixed: {answer()}',
        f"{json.dumps(REENTRANCY)} Once fixed: {answer()}",
        f'{FOUND[:-1]}, "findings": []}}',
    ],
)
def test_a_finding_that_cannot_be_read_is_not_clean(serve, run, suite, text):
    run.bench("--suite", suite, *serve(lambda _: completion(text)).flags)
    assert (run.row()["invalid"], run.row()["tn"]) == (4, 0)


def test_a_remark_refutes_no_finding(serve, run, suite):
    def reply(call):
        text = script()(call).body["choices"][0]["message"]["content"]
        if stage_of(call) == "verification":
            text += " With a lock it would be " + text.replace("confirmed", "refuted")
        return completion(text)

    run.bench("--suite", suite, "--experiments", "two-stage", *serve(reply).flags)
    assert (run.row()["refuted"], run.row()["unsure"]) == (0, 4)


@pytest.mark.parametrize("is_escaped_twice", [False, True])
def test_half_a_surrogate_pair_loses_no_answer(serve, run, suite, is_escaped_twice):
    finding = REENTRANCY | {"manifestation": "Half \ud83d, whole \U0001f600, half \ude00."}
    text = json.dumps({"findings": [finding]}, ensure_ascii=is_escaped_twice)
    run.bench("--suite", suite, *serve(lambda _: completion(text)).flags, "--tries", 1)
    kept = run.query("SELECT DISTINCT manifestation FROM findings")
    assert (run.row()["tp"], kept) == (2, [("Half \ufffd, whole \U0001f600, half \ufffd.",)])


@pytest.mark.parametrize("provider", ["compatible", "ollama"])
@pytest.mark.parametrize("context", [2048, 40])
def test_a_prompt_that_the_server_cut_is_not_clean(serve, run, tmp_path, provider, context):
    def reply(call):
        tokens = len(call.prompt) // 4
        read = tokens if tokens < 2048 else context
        if provider == "ollama":
            return ollama_reply(answer(), prompt_eval_count=read)
        return completion(answer(), usage={"prompt_tokens": read, "completion_tokens": 5})

    long = VULNERABLE + "".join(f"uint constant C{n} = {n};\n" for n in range(1500))
    server = serve(reply, ollama_pages("m:latest"))
    flags = (f"--model={provider}/m", "--base-url", server.root if provider == "ollama" else server.url)
    done = run.bench("--suite", make_suite(tmp_path / "s", 1, positive=long), *flags)
    assert (counts(run.row()), "cut the prompt" in done.stderr) == ((0, 0, 1, 0, 1), True)


def test_space_is_not_taken_for_tokens(serve, run, tmp_path):
    spacious = VULNERABLE.replace("    ", " " * 2000)
    server = serve(lambda _: completion(answer(), usage={"prompt_tokens": 600, "completion_tokens": 5}))
    suite = make_suite(tmp_path / "s", 1, positive=spacious)
    run.bench("--suite", suite, "--experiments", "none", *server.flags)
    assert run.row()["failed"] == 0


@pytest.mark.parametrize("pairs", [1, 50])
def test_a_streak_of_rejections_leaves_its_jobs_to_run(serve, run, tmp_path, pairs):
    server, other = serve(lambda _: REJECTION), serve()
    models = (*server.flags, "--model", "vllm/m", f"--base-url=vllm={other.url}")
    flags = ("--suite", make_suite(tmp_path / "s", pairs), *models)
    assert "Unknown parameter: top_k" in run.bench(*flags, code=3).stderr
    row = run.row(model="compatible/m")
    assert (row["pending"], row["failed"], run.row(model="vllm/m")["pending"]) == (2 * pairs, 0, 0)
    assert len(server.calls) <= 20
    server.script = by_prompt
    run.bench(*flags)
    assert run.row(model="compatible/m")["failed"] == 0


def test_a_streak_that_starts_late_or_in_a_resumed_run_fails_no_job(serve, run, tmp_path):
    server = serve(lambda call: by_prompt(call) if len(server.calls) <= 20 else REJECTION)
    for _ in range(2):
        run.bench("--suite", make_suite(tmp_path / "s", 50), *server.flags, "--concurrency", 1, code=3)
        assert (run.row()["pending"], run.row()["failed"]) == (80, 0)


def test_a_context_that_no_prompt_fits_stops_the_model(serve, run, tmp_path):
    server = serve(lambda _: error(400, "the input length exceeds the context length"))
    done = run.bench("--suite", make_suite(tmp_path / "s", 50), *server.flags, code=3)
    assert ("larger context" in done.stderr, run.row()["pending"]) == (True, 100)


@pytest.mark.parametrize("side", ["positive", "negative"])
def test_one_file_that_is_always_rejected_stops_nothing(serve, run, tmp_path, side):
    marked = {"positive": VULNERABLE, "negative": FIXED}[side] + "// Poison."
    server = serve(lambda call: REJECTION if "Poison" in call.prompt else completion(answer()))
    suite = make_suite(tmp_path / "s", 1, **{side: marked})
    flags = ("--suite", suite, "--experiments", "none", "--repeats", 25, *server.flags)
    for more in ((), ("--retry-failed",)):
        run.bench(*flags, *more)
        assert (run.row()["errors"], run.row()["pending"]) == (25, 0)


ENDLESS = {
    "past the size limit": lambda: Reply("x" * (65 << 20)),
    "at the token limit": lambda: completion("again " * (1 << 20), "length"),
    "ignoring the token limit": lambda: completion(answer() + "again " * (1 << 20)),
    "blank": lambda: Reply("\n" * (4 << 20)),
    "an error": lambda: error(500, "trace " * (1 << 20)),
    "a refusal": lambda: completion(None, refusal="no " * (1 << 20)),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_endless_replies_do_not_fill_the_store(serve, run, tmp_path, name):
    reply = ENDLESS[name]()
    run.bench("--suite", make_suite(tmp_path / "s", 1), *serve(lambda _: reply).flags, "--tries", 2)
    assert (run.row()["failed"], run.store.stat().st_size < 1 << 20) == (2, True)


def test_an_answer_is_kept_whole_beside_endless_reasoning(serve, run, suite):
    reply = completion(FOUND, reasoning_content="hm " * (1 << 20))
    run.bench("--suite", suite, *serve(lambda _: reply).flags)
    assert run.query("SELECT DISTINCT answer FROM attempts") == [(FOUND,)]
    assert run.store.stat().st_size < 2 << 20
