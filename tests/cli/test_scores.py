"""From replies to counts."""

import json
from collections import Counter

import pytest

from support.auditing import listed_pairs
from support.program import STUDY_SUITE, counts, needs_study, pick, solassay
from support.server import REENTRANCY, Reply, answer, completion, error
from support.suites import VULNERABLE, make_suite, pays_first, varied_suite


def perfect(call):
    return completion(answer(REENTRANCY) if pays_first(call.prompt) else answer())


@needs_study
def test_the_studys_pairs_by_category_and_by_errata(serve, run):
    run.bench("--suite", STUDY_SUITE, *serve(lambda _: completion(answer(REENTRANCY))).flags)
    assert counts(run.row("strict")) == counts(run.row("paper")) == (11, 11, 77, 77, 0)
    sizes = [group["tp"] + group["fn"] for group in run.row()["categories"].values()]
    assert sizes == [17, 9, 7, 7, 6, 8, 8, 19, 6, 1]
    report = json.loads(solassay("report", run.folder, "--format", "json", "--without-mislabelled").stdout)
    tp, fp, tn, fn, _ = counts(pick(report["rows"]))
    assert (report["study"]["mislabelled_left_out"], tp + fn, fp + tn) == (9, 79, 79)


def test_always_reentrancy_is_right_only_where_that_is_the_defect(serve, run, tmp_path):
    suite = make_suite(tmp_path / "s", 17)
    # Two of the 16 pairs that run are labelled Reentrancy. The last pair does not run.
    (suite / "pairs.csv").write_text(
        "pair,defect,positive,negative,in_paper\n"
        + "".join(
            f"p{n},{'7A' if n % 8 else '1A'},Case{n}.sol,Case{n}Fixed.sol,{str(n < 16).lower()}\n"
            for n in range(17)
        )
    )
    server = serve(lambda _: completion(answer(REENTRANCY)))
    done = run.bench("--suite", suite, *server.flags)
    for policy in ("strict", "paper"):
        row = run.row(policy, model="compatible/m", experiment="2")
        assert counts(row) == (2, 2, 14, 14, 0)
        assert (row["recall"], row["fpr"], row["balanced_accuracy"]) == (0.125, 0.125, 0.5)
        assert (row["precision"], row["detections"], row["both_flagged"]) == (0.5, 32, 2)
    assert run.results()["version"] == 1
    assert run.results()["classifier"]["embedder"] == "built-in"
    assert "compatible/m" in done.stdout
    run.bench("--suite", suite, "--all-pairs", *server.flags)
    assert counts(run.row()) == (3, 3, 14, 14, 0)


def test_never_json_earns_true_negatives_only_under_the_papers_policy(serve, run):
    server = serve(lambda _: completion("This contract looks fine to me."))
    run.bench(*server.flags)
    assert counts(run.row("strict")) == (0, 0, 0, 0, 104)
    assert run.row("strict")["balanced_accuracy"] == 0
    assert counts(run.row("paper")) == (0, 0, 52, 52, 104)
    assert run.row("paper")["invalid"] == 104


@pytest.mark.parametrize(
    ("reply", "field"),
    [
        (completion(answer(), finish="length"), "truncated"),
        (completion(None, refusal="I will not."), "refused"),
        (completion("   "), "invalid"),
        (completion("{}"), "invalid"),
        (completion('{"findings": "none"}'), "invalid"),
        (completion('{"findings": [{"name": "Reentrancy"}]}'), "invalid"),
        (completion('{"findings": [{"name": "a", "definition": "b", "manifestation": "c"}'), "invalid"),
        (completion('<think>{"findings": []}</think> I cannot tell.'), "invalid"),
        (completion('<think>Perhaps {"findings": []}'), "invalid"),
        (error(400, "the prompt is too long"), "errors"),
        (error(500, "broken"), "errors"),
        (Reply(fault="stall"), "timeouts"),
    ],
)
def test_a_failure_is_never_no_findings(serve, run, suite, reply, field):
    run.bench("--suite", suite, *serve(lambda _: reply).flags, "--tries", 1, "--timeout", 1)
    assert counts(run.row()) == (0, 0, 0, 0, 4)
    assert run.row()[field] == 4


@pytest.mark.parametrize(
    "wrapping",
    [
        "```json\n%s\n```",
        "Here it is: %s Good luck {sic}!",
        '<think>{"findings": []}</think>%s',
        "hm</think>\n%s",
    ],
)
def test_json_is_recovered_and_the_repair_counted(serve, run, suite, wrapping):
    run.bench("--suite", suite, *serve(lambda _: completion(wrapping % answer(REENTRANCY))).flags)
    assert counts(run.row()) == (2, 2, 0, 0, 0)
    assert run.row()["repaired"] == 4


def test_null_findings_mean_none(serve, run, suite):
    run.bench("--suite", suite, *serve(lambda _: completion('{"findings": null}')).flags)
    assert counts(run.row()) == (0, 0, 2, 2, 0)
    assert (run.row()["repaired"], run.row()["precision"]) == (0, None)


def test_files_with_one_prompt_share_a_call_and_are_each_scored(serve, run, tmp_path):
    suite = make_suite(
        tmp_path / "s", 3, negative=VULNERABLE.replace("LeakyVault {", "LeakyVault { // Safe.")
    )
    server = serve(perfect)
    run.bench("--suite", suite, *server.flags, "--price", "1/1")
    assert len(server.calls) == 3
    assert counts(run.row()) == (3, 3, 0, 0, 0)
    assert run.row()["cost"] == pytest.approx(3 * 110e-6)


def test_a_second_run_calls_nothing_and_a_new_model_runs_alone(serve, run, suite):
    server = serve(perfect)
    run.bench("--suite", suite, *server.flags)
    first = run.results()
    run.bench("--suite", suite, *server.flags)
    assert (len(server.calls), run.results()) == (4, first)
    run.bench("--suite", suite, *server.flags, "--model", "compatible/other")
    assert [call.body["model"] for call in server.calls[4:]] == ["other"] * 4
    assert counts(run.row(model="compatible/m")) == (2, 0, 2, 0, 0)


def test_repeats_are_separate_calls_and_flips_are_counted(serve, run, suite):
    seen = set()

    def wavers_on_positives(call):
        first = call.prompt not in seen
        seen.add(call.prompt)
        return perfect(call) if first else completion(answer())

    server = serve(wavers_on_positives)
    run.bench("--suite", suite, *server.flags, "--repeats", 3, "--concurrency", 1)
    assert len(server.calls) == 12
    assert counts(run.row()) == (2, 0, 6, 4, 0)
    assert run.row()["flip_rate"] == 0.5


def test_retry_failed_repeats_only_failures_and_keeps_the_old_replies(serve, run, suite):
    server = serve(lambda call: completion("no" if pays_first(call.prompt) else answer()))
    run.bench("--suite", suite, *server.flags)
    server.script = perfect
    run.bench("--suite", suite, *server.flags)
    assert counts(run.row()) == (0, 0, 2, 0, 2)
    run.bench("--suite", suite, *server.flags, "--retry-failed")
    assert counts(run.row()) == (2, 0, 2, 0, 0)
    assert len(server.calls) == 6
    assert run.query("SELECT count(*) FROM attempts WHERE answer = 'no'") == [(2,)]


def test_also_counts_as_the_defect(serve, run, suite):
    (suite / "pairs.csv").write_text(
        "pair,defect,positive,negative,also\na,7A,Case0.sol,Case0Fixed.sol,1A\nb,7A,Case1.sol,Case1Fixed.sol,\n"
    )
    run.bench("--suite", suite, *serve(perfect).flags)
    assert counts(run.row()) == (1, 0, 2, 1, 0)


def test_an_override_rescores_without_a_call_and_can_be_undone(serve, run, suite):
    server = serve(perfect)
    run.bench("--suite", suite, *server.flags)
    finding = json.loads(solassay("findings", run.folder).stdout)
    assert (finding["defects"], finding["count"]) == (["1A"], 2)
    solassay("label", run.folder, f"{finding['number']}=none")
    assert counts(run.row()) == (0, 0, 2, 2, 0)
    run.bench("--suite", suite, *server.flags, "--classifier", "two-stage")
    assert counts(run.row()) == (0, 0, 2, 2, 0)
    solassay("label", run.folder, f"{finding['number']}=auto")
    assert counts(run.row()) == (2, 0, 2, 0, 0)
    assert len(server.calls) == 4
    assert "999" in solassay("label", run.folder, "999=1A", code=2).stderr


def test_mislabelled_pairs_can_be_left_out(serve, run, tmp_path):
    suite = make_suite(tmp_path / "s", 5)
    (suite / "errata.csv").write_text(
        "pair,kind,reason\nCase0,mislabelled,Unfixed.\nCase1,disputed,Arguable.\nCase3,mislabelled,Sound.\n"
    )
    run.bench("--suite", suite, *serve(lambda _: completion(answer())).flags)
    assert counts(run.row()) == (0, 0, 5, 5, 0)
    report = json.loads(solassay("report", run.folder, "--format", "json", "--without-mislabelled").stdout)
    assert report["study"]["mislabelled_left_out"] == 2
    assert counts(pick(report["rows"])) == (0, 0, 3, 3, 0)


def test_categories_add_up_and_baselines_are_at_chance(serve, run, tmp_path):
    suite = varied_suite(tmp_path / "s")
    run.bench("--suite", suite, *serve().flags)
    row = run.row()
    for groups in ("categories", "subcategories"):
        assert tuple(map(sum, zip(*map(counts, row[groups].values()), strict=True))) == counts(row)
    sizes = Counter(int(pair.defect[:-1]) for pair in listed_pairs(suite))
    assert [group["tp"] + group["fn"] for group in row["categories"].values()] == [
        sizes[category] for category in range(1, 11)
    ]
    assert {(b["recall"], b["balanced_accuracy"]) for b in run.results()["baselines"]} == {(0, 0.5), (1, 0.5)}


def test_the_terminal_says_what_a_question_lacks(serve, run, suite):
    out = run.bench("--suite", suite, *serve().flags, "--full").stdout
    assert "It needs a local model and its hosted twin" in " ".join(out.split())
