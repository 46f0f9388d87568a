"""Tables of counts, the five questions and the formats."""

import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from support.program import DATASETS, needs_study, solassay
from support.server import REENTRANCY, answer, completion, error
from support.simulation import simulated
from support.suites import make_suite
from support.tables import MODELS, PAIRS, made_up_counts, write_counts

PAPER = DATASETS / "paper-results.csv"
DELTAS = [
    "-0.077652",
    "-0.085543",
    "-0.046086",
    "-0.041351",
    "-0.007891",
    "+0.004735",
    "+0.031566",
    "+0.044192",
]


def report(source, form, *flags, **options):
    return solassay("report", source, "--format", form, *flags, **options).stdout


@needs_study
def test_the_eight_deltas_of_the_study():
    text = report(PAPER, "md").replace("\\", "")
    assert [delta for delta in DELTAS if delta not in text] == []


def test_the_deltas_follow_the_counts(tmp_path):
    def deltas(counts):
        accuracy = {
            experiment: sum(tp + PAIRS - fp for (of, _), (tp, fp) in counts.items() if of == experiment)
            / (2 * PAIRS * len(MODELS))
            for experiment in range(1, 6)
        }
        compared = [(2, 1), (3, 1), (4, 1), (5, 1), (3, 2), (5, 4), (4, 2), (5, 3)]
        return [f"{accuracy[one] - accuracy[other]:+.6f}" for one, other in compared]

    def shown(counts, wanted):
        text = report(write_counts(tmp_path / "counts.csv", counts), "md").replace("\\", "")
        return [delta in text for delta in wanted]

    before = made_up_counts()
    tp, fp = before[1, "Model A"]
    after = before | {(1, "Model A"): (tp + 11, fp)}
    assert shown(before, deltas(before)) == shown(after, deltas(after)) == [True] * 8
    assert shown(after, deltas(before)) == [False] * 4 + [True] * 4


def test_counts_give_ratios_and_twins_and_no_test(tmp_path):
    counts = made_up_counts()
    data = json.loads(report(write_counts(tmp_path / "counts.csv", counts), "json"))
    assert len(data["rows"]) == 90
    for row in data["rows"]:
        tp, fp = counts[int(row["experiment"]), row["model"]]
        assert (row["recall"], row["fpr"], row["balanced_accuracy"]) == pytest.approx(
            (tp / PAIRS, fp / PAIRS, (tp + PAIRS - fp) / (2 * PAIRS))
        )
    assert data["verdict"]["winner"] is None
    assert {contrast["p"] for question in data["questions"] for contrast in question["contrasts"]} == {None}
    assert "Twin" in json.dumps(data["questions"][4])


@needs_study
def test_the_studys_counts_give_its_printed_ratios_and_its_twins():
    data = json.loads(report(PAPER, "json"))
    with PAPER.open() as table:
        printed = {(row["model"], row["experiment"]): row for row in csv.DictReader(table)}
    assert len(data["rows"]) == 90
    for row in data["rows"]:
        for ours, theirs in (("recall", "recall"), ("fpr", "fpr"), ("balanced_accuracy", "ba")):
            assert (
                -1e-9
                < row[ours] - float(printed[row["model"], row["experiment"]][f"printed_{theirs}"])
                < 0.01
            )
    assert "GPT Oss 20b" in json.dumps(data["questions"][4])


def test_counts_as_a_spreadsheet_saves_them(tmp_path):
    plain, saved = write_counts(tmp_path / "plain/counts.csv"), tmp_path / "counts.csv"
    header, body = plain.read_text().replace(",", ";").replace(".", ",").split("\n", 1)
    # A point in a name is no decimal mark.
    body = body.replace("Model A", "Model 2.5")
    plain.write_text(plain.read_text().replace("Model A", "Model 2.5"))
    saved.write_bytes(f"\ufeffAppendix F\n\n{header.upper()}\n;;;\n{body}".replace("\n", "\r\n").encode())
    assert report(saved, "csv") == report(plain, "csv")


def test_counts_as_a_data_frame_saves_them(tmp_path):
    plain, saved = write_counts(tmp_path / "plain/counts.csv"), tmp_path / "counts.csv"
    saved.write_text(re.sub(r"(?m)(^|(?<=,))(\d+)(?=,)", r"\2.0", plain.read_text()))
    assert re.search(r"\n1\.0,Model A,\d+\.0,", saved.read_text())
    assert report(saved, "md") == report(plain, "md")


@pytest.mark.parametrize("line", ["1,a,x,1,1,1", "1,a,-1,1,1,1", "1,a,1.5,1,1,1", "1,b,1,1,1,1", "1,a,1,1"])
def test_bad_counts_are_refused_with_their_line(tmp_path, line):
    (tmp_path / "c.csv").write_text(f"experiment,model,tp,fp,tn,fn\n1,b,1,1,1,1\n{line}\n")
    assert "c.csv:3: " in solassay("report", tmp_path / "c.csv", code=2).stderr


def test_a_report_needs_a_run_and_never_replaces_its_input(tmp_path):
    assert "help: " in solassay("report", tmp_path, code=2).stderr
    assert list(tmp_path.iterdir()) == []
    before = write_counts(tmp_path / "c.csv").read_bytes()
    solassay("report", tmp_path / "c.csv", "--out", tmp_path / "c.csv", code=2)
    assert (tmp_path / "c.csv").read_bytes() == before


def test_questions_are_answered_or_say_what_they_lack(serve, run, study, tmp_path):
    def reads_names(call):
        call.body["model"] = "x-100" if "LeakyVault" in call.prompt else "x-50"
        return simulated(call)

    url = serve(reads_names).url
    path = study(f"""
        experiments = [1, 2, 3]
        [defaults]
        base_url = "{url}"
        [model."vllm/m"]
        twin = "openai/m"
        [model."openai/m"]
        price = {{ input = 1, output = 1 }}
    """)
    run.bench(path, "--suite", make_suite(tmp_path / "s", 40))
    names, cot, grounding, mirror, local = run.results()["questions"]
    assert names["contrasts"][0]["high"] < -0.3
    assert names["contrasts"][0]["p"] < 0.001
    assert cot["contrasts"][0]["p"] > 0.05
    assert [question["answer"] for question in (grounding, mirror)] == [None, None]
    assert "4" in grounding["lacks"]
    assert (local["contrasts"][0]["delta"], local["lacks"]) == (0, None)


HOSTILE = (
    "=HYPERLINK(1)|<img src=x onerror=alert(1)>[a](javascript:b)\x1b]0;x\x07\x9b31m\u202e\n# `c` </script>"
)


def test_hostile_text_stays_text_in_every_format(serve, run, study, tmp_path):
    def hostile(call):
        if "= 0;\n\n" in call.prompt.replace("    ", ""):
            return error(400, HOSTILE)
        return completion(answer(REENTRANCY | {"name": HOSTILE}), model=HOSTILE)

    label = json.dumps(HOSTILE)
    path = study(f'[model.{label}]\nid = "compatible/m"\n[experiment.{label}]\nlike = 2\ntitle = {label}')
    done = run.bench(path, "--suite", make_suite(tmp_path / "=<b>"), "--base-url", serve(hostile).url)
    texts = {form: report(run.folder, form) for form in ("table", "json", "csv", "md", "html")}
    for text in (*texts.values(), done.stderr, solassay("findings", run.folder).stdout):
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", text)
    assert json.loads(texts["json"])["rows"][0]["model"] == HOSTILE
    rows = list(csv.reader(io.StringIO(texts["csv"])))
    assert (len(rows), rows[1][0][:11]) == (3, "'=HYPERLINK")
    rendered = MarkdownIt("commonmark").enable("table").render(texts["md"])
    assert "&lt;img src=x" in rendered
    assert not re.search("<(img|a|code|b|/script)[ >]", rendered)
    assert ("<img" in texts["html"], texts["html"].count("</script>")) == (False, 2)
