"""The manual's examples work as they are printed, and its links lead somewhere."""

import json
import re

import pytest

from support.manual import PAGES, example
from support.program import counts, solassay
from support.reviewing import prompts, script
from support.server import REENTRANCY, answer, completion, ollama_pages, ollama_reply
from support.suites import FIXED, VULNERABLE, make_suite


def test_the_study_file(serve, run, study, tmp_path):
    make_suite(tmp_path / "contracts/pairs", 1)
    (tmp_path / "checklist.md").write_text("Mind the gap.")
    local, hosted = serve(ollama_reply, pages=ollama_pages("gpt-oss:20b")), serve()
    urls = (f"--base-url=ollama={local.url}", f"--base-url=openrouter={hosted.url}")
    done = run.bench(study(example("studies.md", "toml")), *urls, "--dry-run", "--format", "json")
    calls = {row["model"]: row["calls"] for row in json.loads(done.stdout)["rows"]}
    assert (calls["warm"], calls["openrouter/openai/gpt-oss-20b"]) == (6, 6)


def test_the_added_experiment(serve, run, study, suite):
    server = serve(
        script(verify=lambda _: {"reasoning": "", "lines": [], "verdict": "unsure", "severity": "low"})
    )
    run.bench(study(example("extending.md", "toml")), "--suite", suite, *server.flags)
    assert run.row(model="compatible/m", experiment="sceptic")["unsure"] == 4
    assert sum("can profit" in prompt for prompt in prompts(server, "verification")) == 2


def test_the_added_service(serve, run, study, suite):
    server = serve()
    path = study(example("providers.md", "toml"))
    run.bench(path, "--suite", suite, f"--base-url=acme={server.url}", env={"ACME_API_KEY": "k"})
    assert [call.headers["authorization"] for call in server.calls] == ["Bearer k"] * 4
    assert run.row()["failed"] == 0


def test_the_table_of_pairs(serve, run, tmp_path):
    (tmp_path / "s/vault").mkdir(parents=True)
    (tmp_path / "s/vault/Vault.sol").write_text(VULNERABLE.replace("NUMBER", "1"))
    (tmp_path / "s/vault/VaultFixed.sol").write_text(FIXED.replace("NUMBER", "1"))
    (tmp_path / "s/pairs.csv").write_text(example("suites.md", "csv"))
    run.bench("--suite", tmp_path / "s", *serve(lambda _: completion(answer(REENTRANCY))).flags)
    assert counts(run.row()) == (1, 1, 0, 0, 0)


def test_the_labelled_finding(tmp_path):
    line = re.search("'(.*)'", example("classifier.md", "sh"))[1]
    (tmp_path / "labelled.jsonl").write_text(f"{line}\n" * 20)
    assert "20 findings" in solassay("calibrate", tmp_path / "labelled.jsonl").stdout


def test_the_added_phrasings(study, tmp_path):
    (tmp_path / "ours.toml").write_text(example("classifier.md", "toml"))
    path = study('[classifier]\nphrasings = "ours.toml"')
    done = solassay("classify", "-", "--study", path, stdin='{"name": "Silent state change"}')
    assert json.loads(done.stdout)["defect"] == "8L"


def test_the_settings_of_an_audit(tmp_path):
    (tmp_path / "solassay.toml").write_text(example("audit.md", "toml"))
    (tmp_path / "A.sol").write_text(VULNERABLE.replace("NUMBER", "1"))
    assert "no such baseline" in solassay("audit", cwd=tmp_path, code=2).stderr
    solassay("audit", "--write-baseline", cwd=tmp_path)
    report = json.loads(solassay("audit", "--format", "json", cwd=tmp_path).stdout)
    assert report.keys() == json.loads(example("audit.md", "json")).keys()
    assert report["in_baseline"] > 0


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
