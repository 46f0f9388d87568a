"""The real Slither, alone and as grounding for a scripted auditor."""

from support.program import STUDY_SUITE, counts
from support.server import REENTRANCY, answer, completion
from support.suites import VULNERABLE, make_suite


def test_slither_alone_on_the_first_pairs_of_the_study(run):
    run.bench("--suite", STUDY_SUITE, "--tool", "slither", "--limit", 20)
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
