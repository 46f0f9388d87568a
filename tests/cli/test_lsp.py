"""The language server, through a bare client."""

import pytest

from support.auditing import audit
from support.contracts import SAVINGS, swapped
from support.editing import Editor
from support.inspecting import write_files
from support.program import PROGRAM, ROOT, solassay

LEAKY = swapped(SAVINGS)


@pytest.fixture
def editor(tmp_path):
    write_files(tmp_path, {"foundry.toml": "", "src/A b.sol": SAVINGS})
    client = Editor(PROGRAM, tmp_path)
    yield client
    assert client.close() == 0


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "src/A b.sol").as_uri()


def found(diagnostics):
    return [(one["code"], one["range"]["start"]["line"]) for one in diagnostics if "code" in one]


@pytest.mark.parametrize(
    "half", ["uint256 x = ", "if (owed > 0) {", "credit[", 'string memory s = "a', "ow", "/* why"]
)
def test_a_half_typed_line_keeps_the_other_findings(editor, uri, half):
    assert found(editor.open(uri, LEAKY)) == [("reentrancy", 8)]
    typing = editor.edit(uri, LEAKY.replace("        uint256 owed", f"{half}\n        uint256 owed"))
    assert found(typing) == [("reentrancy", 9)]
    assert any(one["message"].startswith("not analysed") for one in typing)
    assert editor.edit(uri, SAVINGS) == []


def test_positions_count_utf_16_and_a_suppression_keeps_the_line_ends(editor, uri):
    text = LEAKY.replace("(bool ok", "/* é😀 */ (bool ok").replace("\n", "\r\n")
    [finding] = editor.open(uri, text)
    line = text.splitlines()[8]
    assert (
        finding["range"]["start"]["character"]
        == len(line[: line.index("msg.sender")].encode("utf-16-le")) // 2
    )
    [action] = editor.request("textDocument/codeAction", textDocument={"uri": uri}, range=finding["range"])[
        "result"
    ]
    [edit] = action["edit"]["changes"][uri]
    assert edit["newText"].startswith("        // solassay-disable-next-line reentrancy: ")
    assert edit["newText"].endswith("\r\n")
    assert editor.edit(uri, text.replace(line, edit["newText"] + line)) == []


def test_an_edit_of_a_base_reaches_its_heir_and_so_does_a_change_on_the_disk(editor, tmp_path):
    base = "abstract contract B { address o = msg.sender; modifier only() { require(msg.sender == o); _; } }"
    end = "function end() external only { selfdestruct(payable(msg.sender)); }"
    heir = f'import "./B.sol"; contract H is B {{ {end} }}'
    write_files(tmp_path, {"src/B.sol": base, "src/H.sol": heir})
    b, h = ((tmp_path / "src" / name).as_uri() for name in ("B.sol", "H.sol"))
    unguarded = base.replace("require(msg.sender == o);", "")
    assert editor.open(h, heir) == []
    editor.open(b, unguarded)
    assert found(editor.diagnostics(h)) == [("open-selfdestruct", 0)]
    editor.notify("textDocument/didClose", textDocument={"uri": b})
    assert editor.diagnostics(h) == []
    write_files(tmp_path, {"src/B.sol": unguarded})
    assert found(editor.edit(h, heir + " ")) == [("open-selfdestruct", 0)]


def test_files_that_are_new_untitled_or_no_sources(editor, tmp_path):
    write_files(tmp_path, {"test/T.sol": LEAKY, "lib/x/X.sol": LEAKY})
    for name in ("test/T.sol", "lib/x/X.sol"):
        assert editor.open((tmp_path / name).as_uri(), LEAKY) == []
    for uri in ((tmp_path / "src/New.sol").as_uri(), "untitled:Untitled-1"):
        assert found(editor.open(uri, LEAKY)) == [("reentrancy", 8)]


def test_the_settings_and_the_baseline_hold_and_broken_ones_are_said(editor, uri, tmp_path):
    write_files(tmp_path, {"src/A b.sol": LEAKY, "solassay.toml": 'baseline = "b.json"'})
    solassay("audit", "--write-baseline", cwd=tmp_path)
    assert editor.open(uri, LEAKY) == []
    write_files(tmp_path, {"solassay.toml": "rules = ["})
    [refusal] = editor.edit(uri, LEAKY)
    assert "solassay.toml" in refusal["message"]


def test_bad_messages_and_input_past_the_limits_get_an_answer(editor, uri):
    editor.write(b"{")
    assert editor.read()["error"]["code"] == -32700
    assert editor.request("textDocument/rename")["error"]["code"] == -32601
    assert editor.request("textDocument/hover", textDocument=3, position="x")["result"] is None
    editor.write(b" " * (33 << 20))
    assert "limit of 32 MiB" in editor.read()["params"]["message"]
    assert "limit of 16 MiB" in editor.open(uri, " " * (17 << 20))[0]["message"]
    assert found(editor.edit(uri, LEAKY)) == [("reentrancy", 8)]


def test_it_gives_what_audit_gives_on_every_file():
    folder = ROOT / "data/protocol-suite"
    wanted = sorted((one["file"], one["rule"], one["line"] - 1) for one in audit(folder, "--all")["findings"])
    editor = Editor(PROGRAM, folder, all=True)
    shown = [
        (str(path.relative_to(folder)), *one)
        for path in folder.rglob("*.sol")
        for one in found(editor.open(path.as_uri(), path.read_text()))
    ]
    editor.close()
    assert sorted(shown) == wanted
