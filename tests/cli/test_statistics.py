"""The reported tests and intervals against SciPy and statsmodels, on seeded runs."""

import itertools
import re
from collections import defaultdict

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from support.program import counts
from support.simulation import model_flags, simulated
from support.suites import make_suite, pays_first


@pytest.fixture
def observe(serve, run, tmp_path):
    """Runs the models. Returns, by model and experiment, what the server got right: pairs by files."""

    def run_models(names, pairs, *flags):
        right = defaultdict(lambda: np.zeros((pairs, 2)))

        def script(call):
            reply = simulated(call)
            positive = pays_first(call.prompt)
            pair = int(re.search(r"constant \w+ = (\d+);", call.prompt)[1])
            key = f"compatible/{call.body['model']}", "1" if "LeakyVault" in call.prompt else "2"
            right[key][pair, 0 if positive else 1] = ("Reentrancy" in str(reply.body)) == positive
            return reply

        flags = (*model_flags(serve(script), *names), "--concurrency", 1, *flags)
        run.bench("--suite", make_suite(tmp_path / "s", pairs), *flags)
        return right

    return run_models


def sign_flip(differences):
    return stats.permutation_test(
        (differences,), np.mean, permutation_type="samples", n_resamples=np.inf
    ).pvalue


def bootstrap(values):
    found = stats.bootstrap((values,), np.mean, method="percentile", n_resamples=50_000, rng=1)
    # A percentile of a lattice may fall one step to either side.
    return pytest.approx(tuple(found.confidence_interval), abs=0.51 / len(values))


@pytest.mark.parametrize("seed", "abc")
def test_the_leaderboard(observe, run, seed):
    right = observe([f"{seed}{skill}" for skill in (95, 80, 60, 30)], 14)
    board = run.results()["verdict"]["leaderboard"]
    scores = [right[entry["model"], "2"].mean(axis=1) for entry in board]
    chance = multipletests([sign_flip(score - 0.5) for score in scores], method="holm")[1]
    assert [entry["p_against_chance"] for entry in board] == pytest.approx(chance)
    between = multipletests([sign_flip(a - b) for a, b in itertools.combinations(scores, 2)], method="holm")[
        1
    ]
    assert [entry["p_against_best"] for entry in board[1:]] == pytest.approx(between[:3])
    assert [entry["balanced_accuracy"] for entry in board] == pytest.approx(
        [score.mean() for score in scores]
    )


@pytest.mark.parametrize(("name", "pairs"), [("a70", 88), ("b90", 200), ("c55", 30), ("d100", 20)])
def test_intervals_and_ratios_of_a_row(observe, run, name, pairs):
    [right] = observe([name], pairs).values()
    row = run.row()
    tp, tn = right.sum(axis=0)
    assert counts(row) == (tp, pairs - tn, tn, pairs - tp, 0)
    for metric, hits in (("recall", tp), ("fpr", pairs - tn)):
        expected = proportion_confint(hits, pairs, method="wilson")
        assert (row[f"{metric}_low"], row[f"{metric}_high"]) == pytest.approx(expected, abs=1e-9)
    if name != "d100":
        assert (row["balanced_accuracy_low"], row["balanced_accuracy_high"]) == bootstrap(right.mean(axis=1))
    precision, recall = tp / (tp + pairs - tn), tp / pairs
    for field, beta in (("f0_5", 0.5), ("f1", 1), ("f2", 2)):
        assert row[field] == pytest.approx(stats.hmean([precision, recall], weights=[1, beta**2]))
    kinds = [np.all(right == kind, axis=1).sum() for kind in ([1, 1], [1, 0], [0, 1], [0, 0])]
    assert [row[field] for field in ("both_right", "both_flagged", "both_cleared", "reversed")] == kinds


def test_models_that_saw_the_same_pairs_are_averaged_within_the_pair(observe, run):
    right = observe(["a70", "b60", "e80"], 14, "--experiments", "1,2")
    gaps = np.mean(
        [right[model, "2"] - right[model, "1"] for model in {key[0] for key in right}], axis=(0, 2)
    )
    contrast = run.results()["questions"][0]["contrasts"][0]
    assert (contrast["delta"], contrast["p"]) == pytest.approx((gaps.mean(), sign_flip(np.round(gaps * 6))))
    assert (contrast["low"], contrast["high"]) == bootstrap(gaps)


def test_recall_and_fpr_of_one_model_use_mcnemar(observe, run, study):
    path = study('[experiment.3]\nlevel = "comments"')
    right = observe(["a70"], 88, path, "--experiments", "2,3")
    contrasts = {contrast["metric"]: contrast for contrast in run.results()["questions"][1]["contrasts"]}
    for side, metric in enumerate(("recall", "fpr")):
        table = stats.contingency.crosstab(*(answers[:, side] for answers in right.values())).count
        assert contrasts[metric]["p"] == pytest.approx(mcnemar(table, exact=True).pvalue)
