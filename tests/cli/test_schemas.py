"""Every JSON output against its schema in docs/schemas."""

import json

import pytest
from jsonschema import Draft202012Validator, ValidationError

from support.contracts import SAVINGS, swapped
from support.git import commit_files
from support.inspecting import write_files
from support.program import ROOT, solassay
from support.reviewing import LOGIC, at_the_call, script
from support.suites import VULNERABLE

HELD_OUT = ROOT / "tests/data/held-out-findings.jsonl"


def closed(schema):
    """Users must allow for fields that a later release adds; this one may print none that is not listed."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    return ({"additionalProperties": False} if "required" in schema else {}) | {
        key: closed(part) for key, part in schema.items()
    }


def check(name, text):
    schema = json.loads((ROOT / f"docs/schemas/{name}.json").read_text())
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(closed(schema)).validate(json.loads(text))
    return json.loads(text)


@pytest.mark.parametrize("change", [{"version": 2}, {"more": 1}, {"findings": [{}]}])
def test_the_check_can_fail(change):
    with pytest.raises(ValidationError):
        check("baseline", json.dumps({"version": 1, "findings": []} | change))


def test_results_and_estimates(serve, run, suite):
    server = serve(
        script(
            lambda prompt: at_the_call(prompt) if "<facts>" in prompt else [], test=lambda _: "contract T {"
        )
    )
    flags = (
        "--suite",
        suite,
        "--experiments",
        "1,2,facts,hybrid,prove",
        *server.flags,
        "--model",
        "compatible/n",
        "--repeats",
        2,
    )
    check("estimate", run.bench(*flags, "--dry-run", "--format", "json").stdout)
    assert check("results", run.bench(*flags, "--format", "json").stdout) == run.results()
    solassay("report", run.folder, "--out", run.folder / "counts.csv")
    check("results", solassay("report", run.folder / "counts.csv", "--format", "json").stdout)


def test_an_audit_with_every_part_and_its_baseline(serve, run, suite, tmp_path):
    def discover(prompt):
        return [*at_the_call(prompt), *at_the_call(prompt, LOGIC), LOGIC | {"function": "", "line": 999}]

    server = serve(script(discover, test=lambda _: "contract T {"))
    run.bench("--suite", suite, "--experiments", "hybrid", *server.flags)
    project = write_files(
        tmp_path / "p", {"A.sol": VULNERABLE.replace("NUMBER", "1") + "// solassay-disable-line"}
    )
    solassay("audit", "--write-baseline", cwd=project)
    assert check("baseline", (project / "solassay-baseline.json").read_text())["findings"]
    (project / "B.sol").write_text("contract B {")
    flags = ("audit", "--all", "--format", "json", *server.flags, "--cache", tmp_path / "cache", "--prove")
    check("estimate", solassay(*flags, "--dry-run", cwd=project).stdout)
    report = check("audit", solassay(*flags, "--bench", run.folder, cwd=project, code=3).stdout)
    assert all([report["errors"], report["warnings"], report["measured"], report["review"]["dismissed"]])
    assert any(finding["test"] and finding["status"] for finding in report["findings"])


@pytest.mark.parametrize("view", ["errors", "ast", "cfg", "ssa", "calls", "facts", "layout"])
def test_inspect(view):
    folders = [
        ROOT / "data/suite" / name
        for name in ("1A_Reentrancy", "6C_Selfdestruct", "7A_Overflow", "8F_Assembly", "9F_HardcodedGas")
    ]
    check("inspect", solassay("inspect", *folders, "--show", view, "--format", "json").stdout)


def test_explain_classify_and_calibrate():
    assert check("explain", solassay("explain", "--format", "json").stdout)["rules"]
    assert check("calibrate", solassay("calibrate", HELD_OUT, "--format", "json").stdout)["confusions"]
    for line in solassay("classify", HELD_OUT).stdout.splitlines()[::20]:
        check("classify", line)


def test_overview_upgrade_and_since(tmp_path):
    commit_files(tmp_path, {"A.sol": swapped(SAVINGS)})
    solassay("audit", "--write-baseline", cwd=tmp_path)
    write_files(tmp_path, {"A.sol": SAVINGS.replace("external onlyOwner", "external")})
    flags = ("--since", "main", "--baseline", "solassay-baseline.json", "--format", "json")
    report = check("audit", solassay("audit", *flags, cwd=tmp_path, code=1).stdout)
    assert report["since"]["changes"] and report["stale_in_baseline"]
    assert not check(
        "upgrade", solassay("upgrade", "main", ".", "--format=json", cwd=tmp_path, code=1).stdout
    )["safe"]
    assert check("overview", solassay("overview", ROOT / "data/protocol-suite", "--format", "json").stdout)[
        "contracts"
    ]
