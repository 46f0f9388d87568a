"""The language server under pytest-lsp and in Neovim, the hook under pre-commit, and the Action."""

import json
import os
import subprocess
import sys

import pytest
import pytest_lsp
from lsprotocol import types

from support.contracts import SAVINGS, swapped
from support.git import commit_files, git
from support.inspecting import write_files
from support.manual import example, examples
from support.program import PROGRAM, ROOT

LEAKY = swapped(SAVINGS)


def run(*command, folder, **variables):
    environment = (
        os.environ
        | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
        | {name: str(value) for name, value in variables.items()}
    )

    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=[str(PROGRAM), "lsp"]))
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(
        types.InitializeParams(capabilities=pytest_lsp.client_capabilities("visual-studio-code"))
    )
    yield
    await lsp_client.shutdown_session()


@pytest.mark.asyncio
async def test_pytest_lsp_gets_a_finding_on_unsaved_text_and_loses_it_after_the_fix(client, tmp_path):
    uri = (write_files(tmp_path, {"A.sol": SAVINGS}) / "A.sol").as_uri()
    document = types.TextDocumentIdentifier(uri)
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "solidity", 1, LEAKY))
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    [finding] = client.diagnostics[uri]
    assert (finding.code, finding.severity, finding.range.start.line) == (
        "reentrancy",
        types.DiagnosticSeverity.Error,
        8,
    )
    assert ("updated here, after the call", 10) in [
        (one.message, one.location.range.start.line) for one in finding.related_information
    ]
    hover = await client.text_document_hover_async(types.HoverParams(document, finding.range.start))
    assert "Update the state before the call" in hover.contents.value
    lenses = await client.text_document_code_lens_async(types.CodeLensParams(document))
    assert [(one.range.start.line, one.command.title) for one in lenses] == [
        (5, "anyone · takes ether"),
        (6, "anyone · sends ether to the caller"),
        (12, "owner · sends ether to to"),
    ]
    [action] = await client.text_document_code_action_async(
        types.CodeActionParams(document, finding.range, types.CodeActionContext([finding]))
    )
    assert action.edit.changes[uri][0].range.start.line == 8
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(
            types.VersionedTextDocumentIdentifier(2, uri),
            [types.TextDocumentContentChangeWholeDocument(SAVINGS)],
        )
    )
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert not client.diagnostics[uri]


TYPING = """
local function wait_for(count)
  vim.wait(60000, function() return #vim.diagnostic.get(0) == count end)
  local function brief(one) return { one.code or one.user_data.lsp.code, one.lnum } end
  return vim.tbl_map(brief, vim.diagnostic.get(0))
end
vim.cmd("9move 11")
local leaky = wait_for(1)
vim.cmd("undo")
vim.fn.writefile({ vim.fn.json_encode({ leaky, wait_for(0) }) }, "seen.json")
"""


def test_neovim_with_the_set_up_of_the_manual(tmp_path):
    write_files(
        tmp_path,
        {
            "A.sol": SAVINGS,
            "foundry.toml": 'profile.default.src = "."',
            "init.lua": example("editors.md", "lua"),
            "type.lua": TYPING,
        },
    )
    done = run(
        "nvim",
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "init.lua",
        "A.sol",
        "+luafile type.lua",
        "+qa!",
        folder=tmp_path,
        HOME=tmp_path,
    )
    assert json.loads((tmp_path / "seen.json").read_text()) == [[["reentrancy", 8]], []], done.stderr
    assert (tmp_path / "A.sol").read_text() == SAVINGS


def test_the_hook_stops_a_commit_under_pre_commit(tmp_path):
    hooks = commit_files(
        tmp_path / "hooks", {".pre-commit-hooks.yaml": (ROOT / ".pre-commit-hooks.yaml").read_text()}
    )
    git(hooks, "tag", "VERSION")
    [settings] = [
        text for text in examples(ROOT / "docs/pull-requests.md", "yaml") if text.startswith("repos:")
    ]
    project = commit_files(
        tmp_path / "project",
        {".pre-commit-config.yaml": settings.replace("https://github.com/OWNER/solassay", str(hooks))},
    )
    assert run(sys.executable, "-m", "pre_commit", "install", folder=project).returncode == 0

    def commit(text):
        write_files(project, {"A.sol": text})
        git(project, "add", "-A")
        return run(
            "git",
            "-c",
            "user.name=t",
            "-c",
            "user.email=t@example.com",
            "commit",
            "-m",
            "x",
            folder=project,
            PRE_COMMIT_HOME=tmp_path / "home",
        )

    refused = commit(LEAKY)
    assert (refused.returncode, "[reentrancy" in refused.stderr) == (1, True)
    assert commit(SAVINGS).returncode == 0


def test_the_script_of_the_action_in_a_shallow_checkout(tmp_path):
    origin = commit_files(tmp_path / "origin", {"A.sol": LEAKY})
    base = git(origin, "rev-parse", "HEAD")
    commit_files(origin, {"A.sol": LEAKY.replace("external onlyOwner", "external")})
    git(tmp_path, "clone", "-q", "--depth=1", origin.as_uri(), "checkout")
    inputs = {"PACKAGE": "", "PROJECT": ".", "SINCE": base, "FAIL_ON": "", "SARIF": "all.sarif"}
    assert all(f"{name}: ${{{{ inputs." in (ROOT / "action.yml").read_text() for name in inputs)
    done = run(
        ROOT / "scripts/action",
        folder=tmp_path / "checkout",
        GITHUB_STEP_SUMMARY=tmp_path / "summary.md",
        **inputs,
    )
    assert (done.returncode, "[open-withdrawal" in done.stdout, "[reentrancy" in done.stdout) == (
        1,
        True,
        False,
    )
    assert "is now for anyone" in (tmp_path / "summary.md").read_text()
    assert len(json.loads((tmp_path / "checkout/all.sarif").read_text())["runs"][0]["results"]) == 2
