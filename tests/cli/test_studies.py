"""Study files, suites as people save them, and bad input."""

import re
import shutil

import pytest

from support.program import BUNDLED_SUITE, STUDY_SUITE, Run, counts, free_port, needs_study, solassay
from support.server import REENTRANCY, answer, completion, ollama_pages
from support.suites import FIXED, VULNERABLE, make_suite


def test_an_own_experiment_binds_tokens_and_contract_text_stays_text(serve, run, study, tmp_path):
    text = VULNERABLE.replace("payment failed", "{{rules}} {{unknown}}")
    make_suite(tmp_path / "s", 1, positive=text)
    (tmp_path / "rules.txt").write_bytes(b"\xef\xbb\xbfone\r\ntwo\r\n")
    server = serve()
    path = study(f"""
        suite = "s"
        [model.mine]
        id = "vllm/m"
        base_url = "{server.url}"
        temperature = 0.5
        parameters = {{ top_k = 3 }}
        [experiment.house]
        level = "none"
        system = "You are {{{{who}}}}."
        user = "{{{{rules}}}}|{{{{contract}}}}"
        tokens = {{ who = "strict", rules = {{ file = "rules.txt" }} }}
    """)
    run.bench(path, "--concurrency", 1)
    body = server.calls[0].body
    assert [m["content"] for m in body["messages"]] == [
        "You are strict.",
        "one\ntwo|" + text.replace("NUMBER", "0"),
    ]
    assert (body["model"], body["temperature"], body["top_k"]) == ("m", 0.5, 3)
    assert run.row(model="mine", experiment="house")["level"] == "none"


def test_a_study_leaves_out_models(serve, run, study, suite):
    server = serve()
    path = study('models = ["compatible/a", "compatible/b", "compatible/c"]\nexclude = "compatible/b"')
    run.bench(path, "--suite", suite, "--base-url", server.url, "--exclude", "compatible/c")
    assert {call.body["model"] for call in server.calls} == {"a"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\nrepeets = 2", r"study.toml:2: .*`repeets`.*help: .*`repeats`"),
        ('[experiment.x]\nuser = "{{contract}} {{rule}}"', r"study.toml:2: .*token `rule`"),
        ('[experiment.x]\nuser = "Audit it."', r"study.toml:1: .*never shows the contract"),
        ('[experiment.x]\nuser = { file = "gone.txt" }', r"study.toml:2: .*gone.txt"),
        ('[experiment.2]\nlevel = "ful"', r"study.toml:2: .*`ful`.*`full`"),
        ("experiments = [9]", r"study.toml:1: .*experiment `9`"),
        ('models = ["olama/x"]', r"study.toml:1: .*`olama`.*`ollama`"),
        ('models = ["gpt"]', r"study.toml:1: .*PROVIDER/NAME"),
        ("repeats = 0", r"study.toml:1: .*`repeats`"),
        ('repeats = "two"', r"study.toml:1: .*`repeats`"),
        ("\n\nrepeats = ", r"study.toml:3: "),
        ('tools = ["mythril"]', r"study.toml:1: .*`mythril`"),
        ('[defaults]\nbase_url = "http://me:secret@127.0.0.1:1"', r"study.toml:2: "),
    ],
)
def test_a_bad_study_is_refused_before_any_call(serve, run, study, suite, text, expected):
    server = serve()
    done = run.bench(study(text), "--suite", suite, *server.flags, code=2)
    assert re.search(expected, done.stderr, re.DOTALL)
    assert "help: " in done.stderr
    assert "secret" not in done.stderr
    assert not server.calls


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--limit", "0"], "--limit"),
        (["--repeats", "-1"], "--repeats"),
        (["--max-cost", "nan"], "--max-cost"),
        (["--price", "cheap"], "not a price"),
        (["--format", "pdf"], "`pdf`"),
        (["--frobnicate"], "--frobnicate"),
        (["--suite", "nowhere"], "no such suite"),
        (["gone.toml"], "gone.toml"),
        (["--tool", "slither", "--slither", "./gone"], "gone"),
        (
            ["--experiments", "1,2,3", "--repeats", "1000", *[f"--model=compatible/{n}" for n in range(20)]],
            "limit",
        ),
    ],
)
def test_bad_flags_are_named(serve, run, flags, expected):
    server = serve()
    done = run.bench(*server.flags, *flags, code=2)
    assert expected in done.stderr
    assert "help: " in done.stderr
    assert (done.stdout, server.calls) == ("", [])


def test_an_unreachable_server_is_named(run):
    url = f"http://127.0.0.1:{free_port()}"
    assert f"cannot reach {url}" in run.bench("--model", "compatible/m", "--base-url", url, code=2).stderr
    assert "ollama serve" in run.bench("--model", "ollama/m", code=2).stderr


def test_an_absent_or_outdated_ollama_is_named(serve, run):
    server = serve(pages=ollama_pages("other:latest"))
    assert "ollama pull m" in run.bench("--model", "ollama/m", "--base-url", server.root, code=2).stderr
    server.pages = ollama_pages("m:latest", version="0.11.0")
    assert "cuts long prompts" in run.bench("--model", "ollama/m", "--base-url", server.root, code=2).stderr
    assert not server.calls


TABLE = (
    "pair,defect,positive,negative\nCase0,1A,Case0.sol,Case0Fixed.sol\nCase1,1A,Case1.sol,Case1Fixed.sol\n"
)


@pytest.mark.parametrize(
    "table",
    [
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", " , ").replace("1A", "1a"),
        TABLE.replace("pair,defect,positive,negative", '"Pair","DEFECT","Positive","Negative"'),
        "Our suite, 2026\n\n" + TABLE.replace("\n", "\n,,,\n\n"),
        "sep=;\n" + TABLE.replace(",", ";").rstrip(),
        TABLE.replace("\n", "\r"),
    ],
)
def test_a_table_as_saved_gives_the_same_run(serve, run, suite, table):
    server = serve()
    run.bench("--suite", suite, *server.flags)
    clean = run.results()
    (suite / "pairs.csv").write_bytes(table.encode())
    (suite / "Case0.sol").write_bytes(
        b"\xef\xbb\xbf" + (suite / "Case0.sol").read_bytes().replace(b"\n", b"\r\n")
    )
    run.bench("--suite", suite, *server.flags)
    assert (run.results(), len(server.calls)) == (clean, 4)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (TABLE.replace("Case1,1A", "Case1,1Z").encode(), r"pairs.csv:3: .*`1Z`"),
        (TABLE.replace("Case1,", "Case0,").encode(), r"pairs.csv:3: .*also on line 2"),
        (TABLE.replace("Case1.sol", "Gone.sol").encode(), r"pairs.csv:3: .*Gone.sol"),
        (TABLE.replace("Case0,1A", "Case0,").encode(), r"pairs.csv:2: .*`defect`"),
        (TABLE.replace("negative", "fixed").encode(), r"pairs.csv.*negative"),
        (TABLE.replace("Case1,", '"Case1,').encode(), r"pairs.csv:3: .*quot"),
        (TABLE.encode("utf-16"), r"pairs.csv.*UTF-8"),
        (b"", r"pairs.csv"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(serve, run, suite, table, expected):
    (suite / "pairs.csv").write_bytes(table)
    assert re.search(expected, run.bench("--suite", suite, *serve().flags, code=2).stderr, re.DOTALL)


def test_a_broken_or_huge_contract_is_refused(serve, run, suite):
    server = serve()
    (suite / "Case1.sol").write_text("contract A {\n/* open\n}")
    assert "Case1.sol:2: " in run.bench("--suite", suite, *server.flags, code=2).stderr
    (suite / "Case1.sol").write_text(" " * (17 << 20))
    assert "16 MiB" in run.bench("--suite", suite, *server.flags, code=2).stderr
    assert not server.calls


def test_a_suite_without_a_table_is_labelled_by_its_folders(serve, run, tmp_path):
    clone = shutil.copytree(BUNDLED_SUITE, tmp_path / "clone", ignore=shutil.ignore_patterns("*.csv"))
    server = serve()
    run.bench("--suite", clone, *server.flags)
    listed = Run(tmp_path / "listed")
    listed.bench("--suite", BUNDLED_SUITE, *server.flags)
    assert run.results()["study"]["pairs"] == 52
    assert run.row()["subcategories"] == listed.row()["subcategories"]


@needs_study
def test_a_clone_of_the_studys_suite_gets_the_same_labels(serve, run, tmp_path):
    clone = shutil.copytree(STUDY_SUITE, tmp_path / "clone", ignore=shutil.ignore_patterns("*.csv"))
    server = serve()
    run.bench("--suite", clone, *server.flags)
    listed = Run(tmp_path / "listed")
    listed.bench("--suite", STUDY_SUITE, "--all-pairs", *server.flags)
    assert run.results()["study"]["pairs"] == 104
    assert run.row()["subcategories"] == listed.row()["subcategories"]


def test_the_companions_layout_is_paired_by_name(serve, run, tmp_path):
    # data/study-pairs.csv moves the first pair to 8I.
    for name, folder in (("StringQuotes", "8C_Order"), ("Vault", "1A_Reentrancy")):
        for tree, suffix in (("Original", ""), ("Sanitized", "_EverythingRenamed")):
            place = tmp_path / "TestSuite" / tree / "category" / folder
            place.mkdir(parents=True)
            for stem, text in ((name, VULNERABLE), (f"{name}Fixed", FIXED)):
                (place / f"{stem}{suffix}.sol").write_text(text.replace("NUMBER", str(len(name))))
    server = serve(lambda _: completion(answer(REENTRANCY)))
    for suite in ("TestSuite", "TestSuite/Sanitized"):
        run.bench("--suite", tmp_path / suite, *server.flags)
        assert list(run.row()["subcategories"]) == ["1A", "8I"]
        assert counts(run.row()) == (1, 1, 1, 1, 0)


def test_the_bundled_suite_has_a_pair_for_every_subcategory(serve, run):
    run.bench(*serve().flags)
    assert len(run.row()["subcategories"]) == 52


def test_the_studys_levels_are_a_preset(serve, run, suite):
    server = serve()
    run.bench("--suite", suite, "--preset", "paper-levels", "--experiments", "2", *server.flags)
    assert all("credit" in call.prompt and "LeakyVault" not in call.prompt for call in server.calls)
    assert run.row()["level"] == "contracts"


def test_misleading_is_never_ranked(serve, run, suite):
    run.bench("--suite", suite, "--experiments", "2,misleading", *serve().flags)
    assert [entry["experiment"] for entry in run.results()["verdict"]["leaderboard"]] == ["2"]
    assert not run.row(experiment="misleading")["ranked"]


def test_help_and_version():
    assert re.fullmatch(r"solassay \d+\.\d+\.\d+\n", solassay("--version").stdout)
    assert "--max-cost" in solassay("bench", "--help").stdout
    assert "bnech" in solassay("bnech", code=2).stderr
