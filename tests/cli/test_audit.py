"""`audit` as a command: what it shows, its exit codes and its settings."""

import os
import pty
import subprocess

import pytest

from support.auditing import audit
from support.contracts import CLOSE, TAKE, VAULT
from support.inspecting import write_files
from support.program import PROGRAM, environment, solassay
from support.suites import make_suite, varied_suite


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, {"foundry.toml": "", "src/Vault.sol": VAULT})


def rules_in(project, *flags, **options):
    return [one["rule"] for one in audit(project, *flags, **options)["findings"]]


def test_the_default_shows_what_is_serious_and_counts_the_rest(project):
    out = solassay("audit", cwd=project, code=1).stdout
    assert out.startswith(
        "src/Vault.sol:6:22: high: the callee can re-enter `take` before `credit[msg.sender]`"
    )
    assert '  | (bool ok,) = msg.sender.call{value: credit[msg.sender]}("");\n  |              ^^^' in out
    assert "src/Vault.sol:8: updated here" in out
    assert out.endswith("1 finding in 1 file: 1 high.\nNot shown: 1 low; `--all` shows them.\n")
    assert rules_in(project, "--all") == ["reentrancy", "write-after-call"]


def test_a_finding_has_its_place_path_and_remedy(project):
    [finding] = audit(project)["findings"]
    wanted = {"defect": "1A", "file": "src/Vault.sol", "line": 6, "end_line": 6, "function": "take"}
    assert wanted.items() <= finding.items()
    assert [step["line"] for step in finding["path"]] == [5, 6]
    assert "before the call" in finding["remedy"]


@pytest.mark.parametrize(
    ("level", "code"), [("high", 0), ("medium", 0), ("LOW", 1), ("none", 0), ("hihg", 2)]
)
def test_fail_on(tmp_path, level, code):
    write_files(
        tmp_path,
        {
            "a.sol": VAULT.replace('call{value: credit[msg.sender]}("")', 'call{gas: 0}("")')
            .replace("payable", "")
            .replace("msg.value", "1")
        },
    )
    solassay("audit", "--fail-on", level, cwd=tmp_path, code=code)


def test_dependencies_tests_and_scripts_are_not_reported(project):
    library = "library Pay { function to(address a, uint n) internal {"
    library += '(bool ok,) = a.call{value: n}(""); require(ok); } }'
    own = 'import "pay/Pay.sol";\n' + VAULT.replace(
        TAKE.splitlines()[1], "Pay.to(msg.sender, credit[msg.sender]); bool ok = true;"
    )
    others = dict.fromkeys(["test/A.t.sol", "script/A.s.sol", "lib/other/src/A.sol"], VAULT)
    write_files(
        project,
        others | {"lib/pay/src/Pay.sol": library + VAULT.replace("Vault", "Theirs"), "src/Vault.sol": own},
    )
    [finding] = audit(project)["findings"]
    assert (finding["file"], finding["line"], finding["path"][-1]["file"]) == (
        "src/Vault.sol",
        7,
        "lib/pay/src/Pay.sol",
    )


def test_what_was_not_analysed_is_listed_and_wins_over_findings(project):
    write_files(
        project, {"src/Broken.sol": "contract B { function f( }", "src/C.sol": 'import "gone/X.sol";'}
    )
    report = audit(project, code=3)
    assert not report["complete"]
    assert [error["file"] for error in report["errors"]] == ["src/Broken.sol", "src/C.sol"]
    assert [one["rule"] for one in report["findings"]] == ["reentrancy"]
    (project / "src/Vault.sol").unlink()
    for format in ("text", "md", "html"):
        out = solassay("audit", "--format", format, cwd=project, code=3).stdout
        assert "what could be analysed" in out
        assert "Broken.sol" in out
    assert "not written" in solassay("audit", "--write-baseline", cwd=project, code=3).stderr


def test_a_missing_guard_is_not_taken_for_no_guard(tmp_path):
    source = (
        'import "gone.sol"; contract A is Owned {' + CLOSE.replace("external", "external onlyOwner") + "}"
    )
    assert rules_in(write_files(tmp_path, {"a.sol": source}), code=3) == []


@pytest.mark.parametrize("files", [{"notes.txt": ""}, {"test/A.t.sol": VAULT}])
def test_no_sources_is_an_error(tmp_path, files):
    assert "error: " in solassay("audit", cwd=write_files(tmp_path, files), code=2).stderr


@pytest.mark.parametrize(
    ("settings", "found", "code"),
    [
        ('[rules]\nreentrancy = "off"', [], 0),
        ('[rules]\nreentrancy = "low"\n8k = "High"', ["write-after-call"], 1),
        ('fail_on = "none"', ["reentrancy"], 0),
        ('[paths]\nexclude = ["src/V*"]\ninclude = "test/"', ["open-selfdestruct"], 1),
    ],
)
def test_settings(project, settings, found, code):
    write_files(
        project,
        {
            "solassay.toml": "\ufeff" + settings.replace("\n", "\r\n"),
            "test/A.sol": "contract A {" + CLOSE + "}",
        },
    )
    assert rules_in(project, code=code) == found
    assert rules_in(project / "src", "..", code=code) == found


@pytest.mark.parametrize(
    "settings", ['\n[rules]\nreentrance = "off"', '\n\nfail_on = "severe"', "\n[paths]\nskip = []"]
)
def test_bad_settings_name_their_line(project, settings):
    write_files(project, {"solassay.toml": settings})
    assert "solassay.toml:3: " in solassay("audit", cwd=project, code=2).stderr


def test_a_trusted_role_is_a_guard(tmp_path):
    source = "contract A { modifier keeper() { _; }" + CLOSE.replace("external", "external keeper") + "}"
    assert rules_in(write_files(tmp_path, {"a.sol": source})) == ["open-selfdestruct"]
    assert rules_in(write_files(tmp_path, {"solassay.toml": '[roles]\ntrusted = ["A.keeper"]'})) == []


def test_source_text_stays_text(tmp_path):
    hostile = "\x1b[2J<script>alert(1)</script>](http://x.test)`"
    write_files(tmp_path, {"<b>[a](b).sol": VAULT.replace('("");', f'(""); // {hostile}')})
    for format in ("text", "json", "sarif", "md", "html"):
        assert "\x1b" not in solassay("audit", "--format", format, cwd=tmp_path, code=1).stdout
    solassay("audit", "--out", "page.html", cwd=tmp_path, code=1)
    page = (tmp_path / "page.html").read_text()
    assert "&lt;script&gt;" in page
    assert page.count("<script") == 1
    prose = [
        line
        for line in solassay("audit", "--format", "md", cwd=tmp_path, code=1).stdout.splitlines()
        if not line.startswith("    ")
    ]
    assert not any("<b>" in line or "<script" in line or "](" in line.replace("\\]", "") for line in prose)


@pytest.mark.parametrize(("extra", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_follows_the_terminal(project, extra, coloured):
    reader, writer = pty.openpty()
    subprocess.run(
        [PROGRAM, "audit"],
        cwd=project,
        stdout=writer,
        env=environment({"TERM": "xterm", "NO_COLOR": ""} | extra),
        check=False,
    )
    assert (b"\x1b[" in os.read(reader, 4096)) == coloured


def test_threads_do_not_change_the_output(tmp_path):
    suite = varied_suite(tmp_path / "s")
    one, many = (audit(suite, "--all", "--threads", count) for count in (1, 8))
    assert one == many
    assert len({finding["fingerprint"] for finding in one["findings"]}) == len(one["findings"]) > 200


def test_a_message_quotes_a_broken_line_as_one(tmp_path):
    source = """contract A { function pay(address payable to) external payable {
        to
            .send(
                msg.value -
                    1
            );
    } }"""
    (finding,) = audit(write_files(tmp_path, {"a.sol": source}), "--rule", "unchecked-call")["findings"]
    assert finding["message"] == "nothing checks whether `to.send(msg.value - 1)` failed"


def test_explain():
    assert "Bad:" in solassay("explain", "Reentrancy").stdout
    assert solassay("explain", "6d").stdout.count("Fix: ") == 3
    assert "`reentrancy`" in solassay("explain", "reentrance", code=2).stderr


def test_bench_scores_the_same_auditor_and_marks_development_scores(run, suite, tmp_path):
    out = run.bench("--tool", "native", "--format", "md").stdout
    assert "development scores" in out
    assert (run.row()["tp"] >= 50, run.row()["failed"], run.row()["development"]) == (True, 0, True)
    # The study's suite is known by a name in data/study-pairs.csv, even one beyond the limit.
    known = make_suite(tmp_path / "known")
    table = known / "pairs.csv"
    table.write_text(table.read_text().replace("Case1,", "StringQuotes,"))
    run.bench("--tool", "native", "--suite", known, "--limit", 1)
    assert run.row()["development"]
    run.bench("--tool", "native", "--suite", suite)
    assert not run.row()["development"]
