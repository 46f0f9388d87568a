"""What the verdict and the first screen say of scripted auditors."""

import re

import pytest

from support.program import solassay
from support.server import REENTRANCY, answer, completion
from support.simulation import model_flags, personas
from support.suites import make_suite, pays_first


@pytest.fixture
def verdict(serve, run, tmp_path):
    def of(*names, flags=(), pairs=60, script=personas):
        done = run.bench(
            "--suite", make_suite(tmp_path / "s", pairs), *model_flags(serve(script), *names), *flags
        )
        of.screen = done.stdout
        of.words = " ".join(done.stdout.split())
        return run.results()["verdict"]

    return of


def pair_of(call):
    return int(re.search(r"constant \w+ = (\d+);", call.prompt)[1])


def right_if(call, is_right):
    """Both sides are right, or else both are cleared."""
    return completion(answer(REENTRANCY) if is_right and pays_first(call.prompt) else answer())


def test_a_clear_winner_is_recommended_with_its_certainty_noise_and_price(verdict, run):
    found = verdict("a-60", "b-98", "c-50", flags=("--price", "100/1000"))
    assert found["recommended"] == found["winner"]["model"] == "compatible/b-98"
    assert found["headline"].startswith("Use compatible/b-98")
    assert 0.1 < found["detectable_gap"] < 0.4
    row = run.row(model="compatible/b-98")
    assert row["cost_per_true_bug"] == pytest.approx(120 * 0.02 / row["tp"])
    assert row["findings_per_true_bug"] == pytest.approx((row["tp"] + row["fp"]) / row["tp"])
    for figure in (
        f"interval {row['balanced_accuracy_low']:.3f} to {row['balanced_accuracy_high']:.3f}",
        f"{row['findings_per_case']:.1f} findings a case",
        f"${row['cost_per_true_bug']:.3f} for each true bug",
    ):
        assert figure in verdict.words


def test_a_tie_names_the_group_its_cheapest_and_the_pairs_that_could_decide(verdict):
    prices = ("--price=compatible/a-90=5/5", "--price=compatible/b-90=1/1", "--price=compatible/c-50=0.1/0.1")
    found = verdict("a-90", "b-90", "c-50", flags=prices)
    assert (found["winner"], found["recommended"]) == (None, None)
    assert {entry["model"] for entry in found["tied"]} == {"compatible/a-90", "compatible/b-90"}
    assert found["cheapest"]["model"] == "compatible/b-90"
    assert 500 < found["pairs_needed"] < 2000
    assert f"About {found['pairs_needed']} pairs" in found["headline"]


def test_a_tie_among_one_models_experiments_recommends_the_model(verdict):
    found = verdict("a-100", "b-50", flags=("--experiments", "2,3"))
    assert (found["winner"], found["recommended"]) == (None, "compatible/a-100")
    assert "as well in CoT" in verdict.words


def test_none_beats_chance(verdict):
    found = verdict("a-50", "b-50")
    assert (found["recommended"], found["cheapest"], found["tied"]) == (None, None, [])
    assert "no auditor is shown to beat chance" in found["headline"]


def test_three_pairs_decide_nothing_and_a_row_below_chance_is_not_tied(verdict):
    found = verdict("a-100", "b-0", pairs=3)
    assert (found["recommended"], found["detectable_gap"], found["tied"]) == (None, None, [])
    assert found["pairs_needed"] > 3


def test_a_row_at_a_third_is_not_tied_with_one_that_beats_chance(verdict):
    def script(call):
        if call.body["model"] == "good":
            return right_if(call, True)
        is_right = pair_of(call) < 3
        return completion(answer(REENTRANCY) if pays_first(call.prompt) == is_right else answer())

    found = verdict("good", "bad", "worse", "worst", pairs=9, script=script)
    assert [entry["p_against_best"] > 0.05 for entry in found["leaderboard"][1:]] == [True] * 3
    assert [entry["model"] for entry in found["tied"]] == ["compatible/good"]


def test_a_model_that_reads_names_wins_nothing(verdict, run):
    found = verdict("reader-100", "b-80", flags=("--experiments", "1,2"))
    assert found["recommended"] == "compatible/b-80"
    assert found["recommended_row"]["experiment"] == "2"
    row = run.row(model="compatible/reader-100", experiment="1")
    assert (row["balanced_accuracy"], row["barred"]) == (1, "saw names")


def test_a_run_that_only_keeps_names_recommends_nothing(verdict):
    found = verdict("reader-100", "b-50", flags=("--experiments", "1"))
    assert (found["recommended"], found["winner"], found["tied"]) == (None, None, [])
    assert "Experiment 2 hides them" in verdict.words


def test_the_native_rules_win_nothing_on_the_pairs_that_they_were_developed_on(serve, run):
    done = run.bench("--tool", "native", *serve(lambda _: completion(answer())).flags)
    found = run.results()["verdict"]
    assert run.row(model="native")["balanced_accuracy"] > 0.9
    assert (found["recommended"], found["winner"], found["tied"]) == (None, None, [])
    assert "development scores: native" in " ".join(done.stdout.split())


def test_silence_does_not_beat_a_tool_that_fails_and_the_failures_are_told(verdict):
    tool = """x=grep -qrE 'constant \\w+ = 0;' . && echo '{"findings": []}'"""
    tool += """ || { echo no licence >&2; exit 9; }"""
    found = verdict("silent-50", flags=("--tool", tool), pairs=14)
    assert (found["recommended"], found["static_baseline"]) == (None, None)
    assert not any(entry["beats_static"] for entry in found["leaderboard"])
    assert "most jobs failed: x (26 of 28 cases)" in " ".join(found["remarks"])
    assert re.search("x failed on 26 of 28 cases; all with error: .*no licence", verdict.words)


def test_invented_findings_lose_a_tie(verdict, run):
    found = verdict("noisy-90", "b-90")
    assert (
        run.row(model="compatible/noisy-90")["balanced_accuracy"]
        > run.row(model="compatible/b-90")["balanced_accuracy"]
    )
    assert (found["winner"], found["recommended"]) == (None, "compatible/b-90")
    assert "Noise rules out compatible/noisy-90 (15.5 findings a case)" in verdict.words
    assert run.row(model="compatible/noisy-90")["findings_per_true_bug"] > 30


def test_quiet_does_not_make_up_for_a_clear_gap(verdict):
    assert verdict("noisy-98", "b-70")["recommended"] == "compatible/noisy-98"


def test_no_sentence_denies_an_interval_that_is_above_chance(verdict):
    found = verdict("a", "b", "c", pairs=14, script=lambda call: right_if(call, pair_of(call) < 6))
    top = found["leaderboard"][0]
    assert (top["low"] > 0.5, top["beats_chance"]) == (True, False)
    assert "looks better than chance" in found["headline"]


def test_no_answer_denies_an_interval_that_leaves_out_zero(verdict, run):
    verdict(
        "a",
        flags=("--experiments", "1,2"),
        pairs=30,
        script=lambda call: right_if(call, "LeakyVault" in call.prompt and pair_of(call) < 5),
    )
    question = run.results()["questions"][0]
    assert question["contrasts"][0]["high"] < 0 < 0.05 < question["contrasts"][0]["p"]
    assert "may lower" in question["answer"]


def test_a_mean_does_not_hide_the_model_that_falls(verdict, run):
    def script(call):
        has_names = "LeakyVault" in call.prompt
        if call.body["model"] == "reader":
            return right_if(call, has_names and pair_of(call) < 21)
        # Each of the others gains a little, on some of the same pairs.
        return right_if(call, not has_names and pair_of(call) // 3 == int(call.body["model"]))

    verdict("reader", *"0123456", flags=("--experiments", "1,2"), pairs=88, script=script)
    question = run.results()["questions"][0]
    assert question["contrasts"][0]["delta"] == pytest.approx(0)
    assert "but it falls for compatible/reader (0.62 to 0.50, p = 9.5e-07)." in question["answer"]
    assert "falls for compatible/reader" in verdict.words


def test_no_question_is_answered_from_failures(verdict, run):
    def script(call):
        return personas(call) if "LeakyVault" in call.prompt else completion("Sorry.")

    verdict("a-90", flags=("--experiments", "1,2"), pairs=20, script=script)
    question = run.results()["questions"][0]
    assert (question["answer"], question["contrasts"]) == (None, [])
    assert "most jobs failed" in question["lacks"]


def test_an_accuracy_that_failures_lower_is_explained_beside_it(verdict, run):
    verdict("flaky-80")
    row = run.row()
    suggested = (row["recall"] + 1 - row["fpr"]) / 2
    note = f"has {row['balanced_accuracy']:.3f} where its recall and FPR suggest {suggested:.3f}"
    assert note in verdict.words
    assert note in solassay("report", run.folder, "--format", "md").stdout.replace("\\", "")


def test_the_terminal_is_one_screen_and_the_rest_is_behind_a_flag(verdict, run):
    names = [f"model-{skill}" for skill in range(50, 82, 2)]
    verdict(*names, "flaky-80", "broken-80", flags=("--experiments", "1,2,3"), pairs=12)
    assert len(verdict.screen.splitlines()) <= 40
    assert verdict.screen.count("Accuracy") == 1
    assert "needs a model's results" not in verdict.words
    full = solassay("report", run.folder, "--full").stdout
    assert all(full.count(f"compatible/{name} ") >= 9 for name in names)
