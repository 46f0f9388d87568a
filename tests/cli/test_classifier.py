"""`classify` and `calibrate` without an embedder, and with a scripted one for faults."""

import json

import pytest

from support.program import DATASETS, ROOT, counts, needs_study, solassay
from support.server import REENTRANCY, Reply, answer, completion, error, word_vectors
from support.suites import pays_first

LABELLED = ROOT / "tests/data/held-out-findings.jsonl"


def classify(findings, *flags, **options):
    out = solassay("classify", "-", *flags, stdin="\n".join(map(json.dumps, findings)), **options).stdout
    return [json.loads(line) for line in out.splitlines()]


def labelled():
    return [json.loads(line) for line in LABELLED.read_text().splitlines()]


def test_each_line_comes_back_with_a_defect():
    lines = classify([REENTRANCY | {"mine": [1]}, {"name": "qqq", "definition": "zzz"}, {"name": ""}])
    assert [line["defect"] for line in lines] == ["1A", None, None]
    assert (REENTRANCY | {"mine": [1]}).items() <= lines[0].items()


@pytest.mark.parametrize("method", ["linear", "blend", "two-stage"])
def test_a_clear_name_decides_between_neighbours(method):
    definition = "State is updated after an external call, against checks-effects-interactions."
    names = ["Reentrancy", "Reentrancy Vulnerability", "Checks-Effects-Interactions Violation"]
    lines = classify([{"name": name, "definition": definition} for name in names], "--classifier", method)
    assert [line["defect"] for line in lines] == ["1A", "1A", "8K"]


def test_the_label_in_the_input_is_never_read():
    findings = labelled()
    bare = [{"name": finding["name"], "definition": finding["definition"]} for finding in findings]
    assert [line["defect"] for line in classify(findings)] == [line["defect"] for line in classify(bare)]


def test_calibration_reports_what_classify_does(tmp_path):
    # Without a label of category 11, calibration would leave that category out.
    findings = [*labelled(), {"name": "Stale oracle price", "definition": "", "label": "11B", "also": []}]
    (tmp_path / "labelled.jsonl").write_text("\n".join(map(json.dumps, findings)))
    right = sum(line["defect"] in [line["label"], *line["also"]] for line in classify(findings))
    found = json.loads(solassay("calibrate", tmp_path / "labelled.jsonl", "--format", "json").stdout)
    assert found["current"]["accuracy"] == pytest.approx(right / len(findings))
    assert found["confusions"]


@needs_study
def test_the_score_on_the_studys_detections():
    done = solassay("calibrate", DATASETS / "detections.jsonl", "--format", "json")
    assert json.loads(done.stdout)["current"]["accuracy"] > 0.88


def test_findings_that_it_was_not_developed_against():
    done = solassay("calibrate", LABELLED, "--format", "json")
    assert json.loads(done.stdout)["current"]["accuracy"] > 0.88


@needs_study
def test_the_score_on_a_models_real_findings():
    done = solassay("calibrate", DATASETS.parent / "real/model-findings.jsonl", "--format", "json")
    found = json.loads(done.stdout)
    assert min(found["current"]["accuracy"], found["fitted"]["accuracy"]) >= 0.8


@pytest.mark.parametrize(
    ("finding", "defect"),
    [
        ({"name": "Lack of access control in addValidator()"}, "6B"),
        (
            {
                "name": "Funds can be stolen",
                "manifestation": "The callee re-enters before the state is updated.",
            },
            "1A",
        ),
        (
            {
                "name": "Funds can be stolen",
                "manifestation": "setOwner has no modifier, so anyone can call it.",
            },
            "6B",
        ),
        ({"name": "The admin can pause the market for good", "definition": "centralisation"}, None),
    ],
)
def test_the_cause_decides_and_not_an_identifier_or_the_harm(finding, defect):
    assert classify([finding])[0]["defect"] == defect


def test_findings_with_one_name_get_their_own_labels_and_share_an_override(serve, run, suite):
    def script(call):
        cause = (
            "The callee re-enters before the state is updated."
            if pays_first(call.prompt)
            else "The pragma is floating."
        )
        return completion(answer({"name": "Problem", "definition": "", "manifestation": cause}))

    run.bench("--suite", suite, *serve(script).flags)
    assert counts(run.row()) == (2, 0, 2, 0, 0)
    listed = [json.loads(line) for line in solassay("findings", run.folder).stdout.splitlines()]
    assert sorted((one["number"], *one["defects"]) for one in listed) == [(1, "1A"), (1, "9C")]
    solassay("label", run.folder, "1=1A")
    assert counts(run.row()) == (2, 2, 0, 0, 0)


def test_no_fold_is_fitted_to_a_finding_of_its_own_project(tmp_path):
    def accuracy(project_of):
        findings = [
            {"name": word, "label": label, "project": project_of(word, copy)}
            for word, label in (("qxjvzz", "1A"), ("kwyfhq", "7A"))
            for copy in range(10)
        ]
        (tmp_path / "f.jsonl").write_text("\n".join(map(json.dumps, findings)))
        return json.loads(solassay("calibrate", tmp_path / "f.jsonl", "--format", "json").stdout)["fitted"][
            "accuracy"
        ]

    assert (accuracy(lambda word, _: word), accuracy(lambda _, copy: copy % 2)) == (0, 1)


def test_labelled_findings_serve_as_phrasings(study, tmp_path):
    finding = {"name": "Wiedereintritt", "definition": "Der Empfaenger ruft erneut auf."}
    path = study('[classifier]\nphrasings = "ours.jsonl"')
    (tmp_path / "ours.jsonl").write_text("\ufeff" + json.dumps(finding | {"Label": "1a"}) + "\r\n\r\n")
    assert classify([finding], "--study", path)[0]["defect"] == "1A"
    (tmp_path / "ours.jsonl").write_text("\n" + json.dumps(finding))
    assert "ours.jsonl:2: " in solassay("classify", "-", "--study", path, code=2).stderr


def test_a_threshold_selects_the_method_that_has_one():
    assert "nearest to" in classify([REENTRANCY], "--name-threshold", 0.5)[0]["defect_reason"]
    solassay("classify", "-", "--classifier", "linear", "--name-threshold", 0.5, code=2)


def test_a_chat_model_labels_and_its_failures_are_no_labels(serve, run, suite):
    label = "99Z"

    def script(call):
        if call.body["model"] == "m":
            return completion(answer(REENTRANCY) if pays_first(call.prompt) else answer())
        return completion(json.dumps({"cause": "A rounding.", "label": label}))

    server = serve(script)
    flags = ("--suite", suite, *server.flags, "--classifier", "compatible/labeller")
    assert "gave no label to 1 finding" in run.bench(*flags, code=3).stderr
    assert "provisional" in run.results()["classifier"]["note"]
    label = "7C"
    for _ in range(2):
        run.bench(*flags)
    assert (counts(run.row()), run.results()["classifier"]["model"]) == (
        (0, 0, 2, 2, 0),
        "compatible/labeller",
    )
    asked = [call.prompt for call in server.calls if call.body["model"] == "labeller"]
    assert len(asked) == 2
    assert REENTRANCY["manifestation"] in asked[0]
    assert "credit" not in asked[0]


def test_a_file_as_saved_gives_the_same_lines(tmp_path):
    saved = tmp_path / "f.jsonl"
    saved.write_bytes(b"\xef\xbb\xbf" + LABELLED.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert solassay("classify", saved).stdout == solassay("classify", LABELLED).stdout


@pytest.mark.parametrize("line", ["{", "[]", '{"definition": "x"}', '{"name": 5}', "[" * 100_000])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "f.jsonl").write_text(f'{{"name": "a"}}\n\n{line}\n')
    done = solassay("classify", tmp_path / "f.jsonl", code=2)
    assert ("f.jsonl:3: " in done.stderr, done.stdout) == (True, "")


def test_a_user_adds_phrasings(study, tmp_path):
    finding = {"name": "Wiedereintritt", "definition": "Der Empfaenger ruft die Funktion erneut auf."}
    assert classify([finding])[0]["defect"] is None
    (tmp_path / "ours.toml").write_text('[1A]\nsynonyms = ["Wiedereintritt"]')
    path = study('[classifier]\nphrasings = "ours.toml"')
    assert classify([finding], "--study", path)[0]["defect"] == "1A"


def test_embeddings_are_cached_and_batched_as_the_service_allows(serve, tmp_path):
    server = serve(word_vectors)
    flags = ("--embedder", "dashscope/e", "--base-url", server.url, "--classifier", "two-stage")
    for _ in range(2):
        server.calls.clear()
        assert classify([REENTRANCY], *flags, env={"SOLASSAY_CACHE": str(tmp_path)})[0]["defect"] == "1A"
        assert all(len(call.body["input"]) <= 10 and all(call.body["input"]) for call in server.calls)
    assert len(server.calls) <= 1


@pytest.mark.parametrize(
    "reply", [error(501, "This server does not support embeddings"), Reply({"data": []})]
)
def test_a_broken_embedder_stops_a_run_before_any_model_call(serve, run, suite, reply):
    chat, embedder = serve(), serve(lambda _: reply)
    flags = ("--embedder", "llama.cpp/e", "--base-url", f"llama.cpp={embedder.url}")
    assert "llama.cpp/e" in run.bench("--suite", suite, *chat.flags, *flags, code=2).stderr
    assert not chat.calls
