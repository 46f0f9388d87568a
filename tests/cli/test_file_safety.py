"""No command loses a file, and a repository's links and settings reach nothing outside it."""

import json
import os
import stat
import threading

import pytest

from support.auditing import audit, files_with_findings
from support.contracts import VAULT
from support.inspecting import write_files
from support.program import solassay
from support.reviewing import script

SECRET = "export TOKEN hunter2\n"


@pytest.fixture
def project(tmp_path):
    write_files(tmp_path, {".env": SECRET, "outside.json": SECRET})
    files = {"foundry.toml": "", "src/Vault.sol": VAULT, ".git/config": "", ".env": SECRET}
    return write_files(tmp_path / "repository", files)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", ["audit", "report"])
@pytest.mark.parametrize(
    "out", ["src/Vault.sol", "foundry.toml", "known.json", "run/store.sqlite", "copy.db"]
)
def test_a_report_replaces_nothing_that_cannot_be_made_again(project, suite, command, out):
    solassay("audit", "--write-baseline", "--baseline", "known.json", cwd=project)
    for run in ("run", "other"):
        solassay("bench", "--tool", "native", "--suite", suite, "--out", run, cwd=project)
    (project / "copy.db").write_bytes((project / "run/store.sqlite").read_bytes())
    before = contents(project)
    source = "." if command == "audit" else "other"
    assert "would replace" in solassay(command, source, "--out", out, cwd=project, code=2).stderr
    assert contents(project) == before


def test_a_report_and_a_new_baseline_cannot_be_one_file(project):
    solassay("audit", "--write-baseline", "--out", "./solassay-baseline.json", cwd=project, code=2)


def test_a_baseline_replaces_only_a_baseline(project):
    solassay("audit", "--write-baseline", "--baseline", "src/Vault.sol", cwd=project, code=2)
    assert (project / "src/Vault.sol").read_text() == VAULT


def test_a_report_replaces_an_earlier_one_and_keeps_its_mode(project):
    for _ in range(2):
        solassay("audit", "--out", "audit.json", cwd=project, code=1)
        (project / "audit.json").chmod(0o600)
    solassay("audit", "--all", "--out", "audit.json", cwd=project, code=1)
    assert stat.S_IMODE((project / "audit.json").stat().st_mode) == 0o600
    assert len(json.loads((project / "audit.json").read_text())["findings"]) == 2


def test_a_report_goes_into_a_pipe(project):
    pipe, read = project / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: read.append(pipe.read_text()), daemon=True)
    reader.start()
    solassay("audit", "--out", pipe, cwd=project, code=1)
    assert pipe.is_fifo()
    reader.join()
    assert "[reentrancy" in read[0]
    assert "[reentrancy" in solassay("audit", "--out", "/dev/stdout", cwd=project, code=1).stdout


def test_a_report_goes_through_a_link_within_the_repository(project):
    (project / "latest.json").symlink_to("reports/today.json")
    solassay("audit", "--out", "latest.json", cwd=project, code=1)
    assert (project / "latest.json").is_symlink()
    assert json.loads((project / "reports/today.json").read_text())["findings"]


@pytest.mark.parametrize("has_git", [True, False])
@pytest.mark.parametrize(
    ("link", "target", "command", "code"),
    [
        ("a.json.partial", "../outside.json", "audit --out a.json", 1),
        ("a.json", "../outside.json", "audit --out a.json", 2),
        ("a.json", "../new.json", "audit --out a.json", 2),
        ("a.json", ".env", "audit --out a.json", 2),
        ("reports", "..", "audit --out reports/outside.json", 2),
        ("solassay-baseline.json", "../new.json", "audit --write-baseline", 2),
        ("clean", "..", "sanitize src --level full --out clean", 2),
        ("solassay-run", "..", "bench --tool native --limit 1", 2),
        ("solassay-run/store.sqlite", "../../new.sqlite", "bench --tool native --limit 1", 2),
    ],
)
def test_a_repositorys_link_leads_no_write_astray(project, has_git, link, target, command, code):
    if not has_git:
        (project / ".git").rename(project / ".hg")
    (project / link).parent.mkdir(exist_ok=True)
    (project / link).symlink_to(target)
    before = sorted(project.parent.iterdir())
    solassay(*command.split(), cwd=project, code=code)
    assert sorted(project.parent.iterdir()) == before
    assert {(project / name).read_text() for name in (".env", "../.env", "../outside.json")} == {SECRET}


@pytest.mark.parametrize("path", ["../x", "../outside.json", ".git/hooks/pre-commit", "/tmp/../x"])
def test_the_settings_keep_the_baseline_in_the_repository(project, path):
    write_files(project, {"solassay.toml": f'baseline = "{path}"'})
    before = contents(project.parent)
    assert "solassay.toml:1: " in solassay("audit", "--write-baseline", cwd=project, code=2).stderr
    assert contents(project.parent) == before
    solassay("audit", "--write-baseline", "--baseline", "../mine.json", cwd=project)


@pytest.mark.parametrize("secret", [".env", "../.env"])
@pytest.mark.parametrize("link", ["src/E.sol", "remappings.txt", "solassay.toml", "brownie-config.yaml"])
def test_a_link_to_a_secret_is_not_read(serve, project, link, secret):
    (project / link).symlink_to((project / secret).resolve())
    server = serve(script())
    commands = [("audit",), ("audit", *server.flags, "--cache", "../cache")]
    if link != "solassay.toml":
        commands += [
            ("inspect", "--show", "ast"),
            ("sanitize", "src", "--level", "none", "--out", "../clean"),
        ]
    if link.endswith(".sol"):
        commands += [("audit", link)]
    for command in commands:
        done = solassay(*command, cwd=project, code=None)
        assert done.returncode in (2, 3)
        assert "is a link" in done.stdout + done.stderr
        assert "hunter2" not in done.stdout + done.stderr + "".join(call.prompt for call in server.calls)
    assert not (project.parent / "clean/E.sol").exists()


def test_a_suite_sends_only_its_own_files(serve, run, suite, tmp_path):
    (tmp_path / ".env").write_text("hunter2")
    (suite / "Case0.sol").unlink()
    (suite / "Case0.sol").symlink_to("../.env")
    server = serve()
    run.bench("--suite", suite, *server.flags, code=2)
    (suite / "Case0.sol").unlink()
    (suite / "pairs.csv").write_text((suite / "pairs.csv").read_text().replace("Case0.sol", "../.env"))
    run.bench("--suite", suite, *server.flags, code=2)
    assert server.calls == []


def test_a_link_to_a_folder_further_up_is_not_searched(project):
    write_files(project.parent, {"private/Other.sol": VAULT})
    (project / "src/up").symlink_to("../..")
    assert files_with_findings(project) == ["src/Vault.sol"]
    assert [one["reason"] for one in audit(project)["left_out"]] == ["link"]


def test_a_linked_package_works_and_is_named_before_a_model_sees_it(serve, project):
    base = VAULT.replace("contract Vault", "abstract contract Base")
    shared = write_files(
        project.parent / "shared", {"Base.sol": base, "package.json": "{}", "remappings.txt": ""}
    )
    write_files(project, {"src/Vault.sol": 'import "shared/Base.sol"; contract Vault is Base {}'})
    (project / "node_modules").mkdir()
    (project / "node_modules/shared").symlink_to(shared)
    (project / "remappings.txt").symlink_to(shared / "remappings.txt")
    assert audit(project)["complete"]
    server = serve(script())
    done = solassay("audit", *server.flags, "--cache", "../cache", "--dry-run", cwd=project)
    assert ("outside it: ../shared" in done.stderr, server.calls) == (True, [])
