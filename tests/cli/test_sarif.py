"""SARIF as GitHub's code scanning reads it."""

import json
import re

import pytest

from support.contracts import VAULT
from support.inspecting import write_files
from support.manual import example
from support.program import solassay
from support.reviewing import at_the_call, script
from support.suites import FIXED


def sarif(folder, *flags, code=1):
    [run] = json.loads(solassay("audit", "--format", "sarif", *flags, cwd=folder, code=code).stdout)["runs"]
    return run


def test_a_missing_import_keeps_the_alerts(tmp_path):
    run = sarif(write_files(tmp_path, {"Vault.sol": VAULT, "B.sol": 'import "gone.sol";'}), code=3)
    [invocation] = run["invocations"]
    [notice] = invocation["toolExecutionNotifications"]
    assert (invocation["executionSuccessful"], notice["level"], len(run["results"])) == (True, "warning", 1)
    assert ("gone.sol" in notice["message"]["text"], run["properties"]["complete"]) == (True, False)


def test_paths_and_fingerprints_are_the_same_from_any_folder(tmp_path):
    files = {".git/config": "", "app/foundry.toml": "", "app/src/Vault.sol": VAULT, "docs/a.md": ""}
    root = write_files(tmp_path / "repository", files)
    [result] = sarif(root)["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "app/src/Vault.sol"
    for folder, path in (("app", "."), ("app/src", "Vault.sol"), ("docs", "../app"), ("..", root / "app")):
        assert sarif(root / folder, path)["results"] == [result]


@pytest.mark.parametrize(("files", "scores"), [("L", ["2.0"]), ("H", ["8.0"]), ("HL", [None, None])])
def test_no_result_takes_a_severity_that_is_not_its_own(tmp_path, files, scores):
    sources = {
        "H": "contract H { function f() external { payable(msg.sender).transfer(address(this).balance); } }",
        "L": "contract L { uint n; function f() external { require(n++ < 9);"
        " payable(msg.sender).transfer(1); } }",
    }
    write_files(tmp_path, {f"{name}.sol": sources[name] for name in files})
    run = sarif(tmp_path, "--all", code=None)
    rules = [run["tool"]["driver"]["rules"][result["ruleIndex"]] for result in run["results"]]
    assert [
        one["properties"].get("security-severity") for one in rules if one["id"] == "open-withdrawal"
    ] == scores


def test_a_models_link_stays_text(serve, tmp_path):
    words = '[here](https://x.test/a) <a href="x">www.x.test</a>'
    said = {"name": "Wrong share formula", "definition": words, "manifestation": words}
    server = serve(script(lambda prompt: at_the_call(prompt, said)))
    write_files(tmp_path, {"Vault.sol": FIXED.replace("NUMBER", "1")})
    [result] = sarif(tmp_path, *server.flags, "--cache", "cache", code=0)["results"]
    assert "x.test" in result["message"]["text"]
    assert not re.search(r"\]\(|://|</?a|www\.\w", result["message"]["text"])


def test_the_recipe_has_what_the_upload_needs():
    recipe = example("pull-requests.md", "yaml")
    assert ("actions: read" in recipe, "upload-sarif@v4" in recipe) == (True, True)
