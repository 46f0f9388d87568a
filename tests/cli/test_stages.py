"""The experiments with facts in `bench`, against scripted replies."""

import json
import re

import pytest

from support.program import counts, solassay
from support.reviewing import LOGIC, at_the_call, between, function_at, line_of, prompts, script, verdict
from support.server import REENTRANCY, completion
from support.services import SERVICES, Service
from support.suites import VULNERABLE, make_suite, pays_first, varied_suite


def by_order(prompt):
    return verdict("confirmed" if pays_first(between("source", prompt)) else "refuted")(prompt)


def fates(row):
    kinds = ("dropped", "contradicted", "refuted", "confirmed", "unsure", "unverified")
    return {kind: row[kind] for kind in kinds if row[kind]}


def model_row(run, experiment, **options):
    return run.row(model="compatible/m", experiment=experiment, **options)


def test_the_second_stage_keeps_what_is_true_and_shares_the_first(serve, run, suite):
    server = serve(script(verify=by_order))
    flags = ("--suite", suite, "--experiments", "facts,two-stage", *server.flags)
    run.bench(*flags)
    assert counts(model_row(run, "facts")) == (2, 2, 0, 0, 0)
    assert counts(model_row(run, "two-stage")) == (2, 0, 2, 0, 0)
    assert fates(model_row(run, "two-stage")) == {"confirmed": 2, "refuted": 2}
    # The two pairs differ only in a constant, which verification is not shown.
    assert (len(prompts(server, "discovery")), len(prompts(server, "verification"))) == (4, 2)
    assert [model_row(run, name)["input_tokens"] for name in ("facts", "two-stage")] == [400, 600]
    before = run.results()
    run.bench(*flags)
    assert (len(server.calls), run.results()) == (6, before)


def in_the_deposit(prompt):
    line = line_of("+= msg.value", prompt)
    return [REENTRANCY | {"line": line, "function": function_at(line + 2, prompt)}]


@pytest.mark.parametrize(
    ("discover", "fate"),
    [
        (lambda prompt: [at_the_call(prompt)[0] | {"line": 900}], "dropped"),
        (lambda prompt: [at_the_call(prompt)[0] | {"line": -3}], "dropped"),
        (lambda prompt: [at_the_call(prompt)[0] | {"function": "withdrawAll"}], "dropped"),
        (in_the_deposit, "contradicted"),
    ],
)
def test_a_claim_that_the_program_rules_out_costs_no_second_call(serve, run, suite, discover, fate):
    server = serve(script(discover))
    run.bench("--suite", suite, "--experiments", "facts,two-stage", *server.flags)
    assert counts(model_row(run, "facts")) == (2, 2, 0, 0, 0)
    assert counts(model_row(run, "two-stage")) == (0, 0, 2, 2, 0)
    assert (fates(model_row(run, "two-stage")), prompts(server, "verification")) == ({fate: 4}, [])


@pytest.mark.parametrize(
    "verify", [verdict("unsure"), verdict("refuted", lines=[]), verdict("refuted", lines=[999])]
)
def test_only_a_refutation_that_cites_real_lines_clears_a_finding(serve, run, suite, verify):
    run.bench("--suite", suite, "--experiments", "two-stage", *serve(script(verify=verify)).flags)
    assert (counts(run.row()), fates(run.row())) == ((2, 2, 0, 0, 0), {"unsure": 4})


@pytest.mark.parametrize(
    ("verify", "outcome"), [(lambda _: None, "errors"), (lambda _: {"verdict": "maybe"}, "invalid")]
)
def test_a_failed_second_stage_is_neither_right_answer_until_it_is_retried(
    serve, run, suite, verify, outcome
):
    flags = ("--suite", suite, "--experiments", "two-stage")
    server = serve(script(verify=verify))
    run.bench(*flags, *server.flags)
    assert (counts(run.row()), fates(run.row()), run.row()[outcome]) == (
        (0, 0, 0, 0, 4),
        {"unverified": 4},
        4,
    )
    assert counts(run.row("paper")) == (0, 0, 2, 2, 4)
    server.script, server.calls = script(verify=by_order), []
    run.bench(*flags, *server.flags, "--retry-failed")
    assert (counts(run.row()), len(server.calls)) == ((2, 0, 2, 0, 0), 2)


def test_a_finding_without_a_line_is_an_invalid_reply_and_no_clean_one(serve, run, suite):
    run.bench("--suite", suite, "--experiments", "two-stage", *serve(script(lambda _: [REENTRANCY])).flags)
    assert (run.row()["invalid"], run.row()["tn"]) == (4, 0)


def test_a_cap_between_the_stages_leaves_the_run_to_resume(serve, run, suite):
    server = serve(script(verify=by_order))
    flags = ("--suite", suite, "--experiments", "two-stage", *server.flags, "--price", "0/1000000")
    flags += ("--max-tokens", 10, "--concurrency", 1)
    run.bench(*flags, "--max-cost", 55, code=3)
    assert (len(server.calls), run.row()["pending"], run.row()["failed"]) == (5, 2, 0)
    run.bench(*flags)
    assert (len(server.calls), counts(run.row())) == (6, (2, 0, 2, 0, 0))


def test_the_estimate_expects_later_stages(serve, run, suite):
    server = serve(script())
    done = run.bench(
        "--suite", suite, "--experiments", "facts,hybrid", *server.flags, "--dry-run", "--format", "json"
    )
    assert (json.loads(done.stdout)["total"]["calls"], server.calls) == (28, [])


def test_hybrid_is_set_beside_native_which_discovery_never_sees(serve, run):
    server = serve(script(lambda _: []))
    done = run.bench("--limit", 6, "--experiments", "2,facts,two-stage,hybrid", *server.flags)
    hybrid, native = model_row(run, "hybrid"), run.row(model="native", experiment="hybrid")
    assert counts(hybrid) == counts(native) != counts(model_row(run, "two-stage"))
    assert (hybrid["development"], native["development"], model_row(run, "facts")["development"]) == (
        True,
        True,
        False,
    )
    [question] = [one for one in run.results()["questions"] if one["id"] == "H1"]
    assert {"hybrid - native", "facts - 2", "two-stage - facts"} <= {
        one["label"] for one in question["contrasts"]
    }
    assert "development scores: native and compatible/m in Two stages with tools" in " ".join(
        done.stdout.split()
    )
    assert run.results()["verdict"]["static_baseline"]["model"] == "native"
    assert len(server.calls) == 36


def test_scores_on_a_users_own_suite_are_no_development_scores(serve, run, suite):
    run.bench("--suite", suite, "--experiments", "hybrid", *serve(script()).flags)
    assert not any(row["development"] for row in run.results()["rows"])


def words(text):
    return set(re.findall(r"[a-z][\w-]*", text.lower()))


def test_facts_have_no_verdict_and_come_from_the_sanitised_text(serve, run, tmp_path):
    server = serve(script(lambda _: []))
    suite = varied_suite(tmp_path / "s")
    run.bench("--suite", suite, "--experiments", "facts", *server.flags)
    assert run.row()["failed"] == 0
    rules = json.loads(solassay("explain", "--format", "json").stdout)["rules"]
    verdicts = {rule["rule"] for rule in rules} | {rule["severity"] for rule in rules}
    verdicts |= {"vulnerable", "fixed", "positive", "negative", "unsafe", "safe", "re-enter"}
    originals = " ".join(path.read_text() for path in suite.rglob("*.sol"))
    contracts = words(" ".join(re.findall(r"contract (\w{8,})\s*(?:is |{)", originals)))
    assert len(server.calls) > 190
    for call in server.calls:
        facts, source = between("facts", call.prompt), between("source", call.prompt)
        # `gas:` is an option of a call there, as in Solidity.
        assert (words(facts.replace(" gas: ", " ")) - words(source)) & verdicts == set()
        assert not re.search(r"\b(10|[1-9])[A-L]\b|\.sol", facts)
        assert words(facts + source) & contracts == set()
        numbers = set(re.findall(r"(?m)^(\d+): ", source))
        assert set(re.findall(r"(?m)^  (\d+): ", facts)) <= numbers


def test_facts_give_reach_order_and_ssa_with_line_numbers(serve, run, suite, study):
    server = serve(script(lambda _: []))
    run.bench(study('[experiment.own]\nlike = "facts"\nlevel = "comments"'), "--suite", suite, *server.flags)
    facts = between("facts", next(filter(pays_first, prompts(server, "discovery"))))
    wanted = ["Function LeakyVault.take()\n  reach: anyone", "13: call ", "15: write credit[msg.sender] = 0"]
    wanted += ["SSA of LeakyVault.take()", "14: if %paid goto b2"]
    assert [facts.index(part) for part in wanted] == sorted(facts.index(part) for part in wanted)


def test_a_file_past_the_context_is_split_and_code_that_cannot_fit_is_a_failure(serve, run, tmp_path):
    fillers = "".join(
        f"    function f{n}(uint a) external {{ credit[msg.sender] = a * {n}; }}\n" for n in range(60)
    )
    huge = "    function huge() external {\n" + "        credit[msg.sender] += 1;\n" * 400 + "    }\n"
    texts = {
        side: VULNERABLE.replace("    function put", more + "    function put")
        for side, more in (("positive", fillers), ("negative", huge))
    }
    server = serve(script())
    flags = ("--context", 3000, "--max-tokens", 500, "--experiments", "two-stage")
    run.bench("--suite", make_suite(tmp_path / "s", 1, **texts), *flags, *server.flags)
    assert (counts(run.row()), run.row()["truncated"]) == ((1, 0, 0, 0, 1), 1)
    assert max(len(call.prompt) for call in server.calls) < 2500 * 2.5
    shown = "".join(between("source", prompt) for prompt in prompts(server, "discovery"))
    assert all(f"* {n}; }}" in shown for n in range(60))


@pytest.mark.parametrize("provider", SERVICES)
def test_every_service_takes_the_schemas_of_both_stages(serve, run, tmp_path, provider):
    both = {"findings": [LOGIC | {"function": "", "line": 2}]} | verdict("refuted", lines=[2])("")
    service = Service(serve, provider, json.dumps(both))
    run.bench(
        "--suite",
        make_suite(tmp_path / "s", 1),
        "--experiments",
        "two-stage",
        *service.flags,
        env=service.env,
    )
    assert (service.refusals, run.row()["refuted"]) == ([], 2)


def test_a_reply_in_a_fence_with_a_range_of_lines_is_read(serve, run, suite):
    def reply(call):
        found = at_the_call(call.prompt)[0]
        said = {"findings": [found | {"line": f"{found['line']}-20", "function": f"`{found['function']}()`"}]}
        said = verdict("Confirmed")(call.prompt) if "<claim>" in call.prompt else said
        return completion(f"Here it is:\n```json\n{json.dumps(said)}\n```")

    run.bench("--suite", suite, "--experiments", "two-stage", *serve(reply).flags)
    assert (run.row()["confirmed"], run.row()["repaired"]) == (4, 4)


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ('like = "4"\nnative = true', "both Slither's report and stages"),
        ('like = "2"\nplants = 1', "no report to plant"),
        ('like = "facts"\nverify = "Is it so?"', "never shows the finding"),
        ('like = "facts"\nverify = "{{claim}} {{clam}}"', "clam"),
    ],
)
def test_an_experiment_that_cannot_work_is_refused(run, study, table, complaint):
    assert complaint in run.bench(study(f"[experiment.own]\n{table}"), "--tool", "native", code=2).stderr
