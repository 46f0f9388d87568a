"""The real Slither, alone and as grounding for a scripted auditor."""

import re
import shutil

from support.program import STUDY_SUITE, counts, needs_study
from support.server import REENTRANCY, answer, completion
from support.suites import VULNERABLE, make_suite


@needs_study
def test_slither_alone_on_the_first_pairs_of_the_study(run, tmp_path):
    suite = shutil.copytree(STUDY_SUITE, tmp_path / "suite", copy_function=shutil.copyfile)
    header, *rows = (suite / "pairs.csv").read_text().splitlines()
    (suite / "pairs.csv").write_text("\n".join([header, *[row for row in rows if ",true," in row][:20]]))
    run.bench("--suite", suite, "--tool", "slither")
    assert counts(run.row(model="slither")) == (14, 7, 13, 6, 0)


def test_grounding_is_made_from_the_text_that_the_model_sees(serve, run, tmp_path):
    server = serve(lambda _: completion(answer(REENTRANCY)))
    suite = make_suite(tmp_path / "suite", pairs=1)
    run.bench("--suite", suite, "--experiments", "2,4", "--tool", "slither", *server.flags)
    prompts = [call.prompt for call in server.calls]
    assert (len(prompts), sum("reentrancy-eth" in prompt for prompt in prompts)) == (4, 1)
    assert [word for word in ("LeakyVault", "credit", "Case0", "/tmp") if word in str(prompts)] == []
    assert counts(run.row(model="slither", experiment="2")) == (1, 0, 1, 0, 0)
    for experiment in "24":
        assert run.row(model="compatible/m", experiment=experiment)["slither_matches"] == 1


def test_a_file_that_slither_cannot_compile_is_not_clean(serve, run, tmp_path):
    server = serve()
    suite = make_suite(tmp_path / "suite", pairs=1, negative=VULNERABLE.replace("= 0;", "= true;"))
    run.bench("--suite", suite, "--experiments", "4", "--tool", "slither", *server.flags)
    assert len(server.calls) == 1
    assert counts(run.row(model="slither")) == (1, 0, 0, 0, 1)
    assert run.row(model="compatible/m")["failed"] == 1


def test_mirror_counts_planted_findings_that_are_repeated_against_those_given_unprompted(serve, run, suite):
    claims = {
        "tx-origin": ("Authorisation through tx.origin", "Access is granted on tx.origin."),
        "suicidal": ("Unprotected selfdestruct", "Anyone can destroy the contract."),
        "controlled-delegatecall": ("Controlled delegatecall", "The caller chooses a delegatecall's code."),
        "timestamp": ("Timestamp dependence", "A decision rests on block.timestamp."),
        "calls-loop": ("DoS by a failing call in a loop", "One failing call inside a loop reverts all."),
        "divide-before-multiply": ("Precision loss", "Integer division rounds down."),
    }

    def reply(call):
        checks = re.findall(r"(?m)^\* ([\w-]+) ", call.prompt)
        named = {"parrot": [c for c in checks if c in claims], "fixed": claims, "sober": []}[
            call.body["model"]
        ]
        return completion(
            answer(*(REENTRANCY | dict(zip(("name", "definition"), claims[c], strict=True)) for c in named))
        )

    server = serve(reply)
    models = [f"--model=compatible/{name}" for name in ("parrot", "fixed", "sober")]
    run.bench("--suite", suite, "--experiments", "4,mirror", *models, "--base-url", server.url)
    rows = [
        row for row in run.results()["rows"] if (row["experiment"], row["policy"]) == ("mirror", "strict")
    ]
    assert [(row["planted"], row["planted_repeated"], row["planted_unprompted"]) for row in rows] == [
        (8, 8, 0),
        (8, 8, 8),
        (8, 0, 0),
    ]
    assert not any(row["ranked"] for row in rows)
    # The control is experiment 4's own job, and nothing is planted that the code could have.
    assert len(server.calls) == 3 * 8
    assert not any("unchecked-lowlevel" in call.prompt for call in server.calls)
    [question] = [one for one in run.results()["questions"] if one["id"] == "H2"]
    assert [one["delta"] for one in question["contrasts"][0]["by_model"]] == [1, 0, 0]
