"""`inspect`: errors, limits and the views of code."""

import re

import pytest

from support.inspecting import inspect, nodes_of, write_files
from support.program import BUNDLED_SUITE, ROOT, solassay

VAULT = """pragma solidity ^0.8.0;
contract Vault {
    mapping(address => uint) credit;
    modifier positive(uint n) { require(n > 0, "zero"); _; }
    function take(uint amount) external positive(amount) {
        uint left = credit[msg.sender];
        for (uint i; i < 3; i++) left -= amount;
        credit[msg.sender] = left;
    }
    function take() external {}
}
"""


def errors_of(folder, source):
    return inspect(write_files(folder, {"a.sol": source}), "errors", code=3)["errors"]


def text_of(folder, source, view, *flags, code=0):
    write_files(folder, {"a.sol": source})
    return solassay("inspect", "--show", view, *flags, cwd=folder, code=code).stdout


def test_ssa_inlines_the_modifier_and_keeps_lines(tmp_path):
    lines = text_of(tmp_path, VAULT, "ssa", "--function", "take(uint256)").splitlines()
    found = [re.sub(r"\s+", " ", line).strip() for line in lines]
    assert found[0] == "Vault.take(uint256) a.sol:5"
    for line in (
        '4 revert("zero")',
        "6 %left: uint256 = load credit[msg.sender]",
        "7 %left.2: uint256 = %left.1 - %amount",
        "8 store credit[msg.sender], %left.1",
    ):
        assert line in found
    assert sum("phi(" in line for line in found) == 2


def test_the_cfg_has_the_loop_and_the_check(tmp_path):
    [function] = inspect(write_files(tmp_path, {"a.sol": VAULT}), "cfg", "--function", "take(uint256)")[
        "functions"
    ]
    edges = [(block["id"], to) for block in function["blocks"] for to in block["successors"]]
    assert sum(to <= block for block, to in edges) == 1
    ends = [block["lines"][-1]["text"] for block in function["blocks"] if not block["successors"]]
    assert ends == ["revert", "exit"]
    dot = text_of(tmp_path, VAULT, "cfg", "--function", "take(uint256)", "--format", "dot")
    assert (dot.count(" -> "), '\\"zero\\"' in dot) == (len(edges), True)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (("--show", "ssa", "--function", "tak"), "`take`"),
        (("--show", "ssa", "--contract", "vault"), "`Vault`"),
        (("--show", "facts", "--format", "dot"), "cfg, ssa or calls"),
        (("absent.sol",), "absent.sol"),
    ],
)
def test_bad_usage_names_its_remedy(tmp_path, flags, expected):
    write_files(tmp_path, {"a.sol": VAULT})
    assert expected in solassay("inspect", *flags, cwd=tmp_path, code=2).stderr


def test_a_syntax_error_is_shown_in_its_line(tmp_path):
    out = text_of(tmp_path, VAULT.replace("left -= amount", "left -= \x1b"), "errors", code=3)
    header, source, mark = out.splitlines()[:3]
    assert header.startswith("a.sol:7:42: error: ")
    assert ("\x1b" in out, source.index("left -= ") + 8) == (False, mark.index("^"))


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("uint left = credit[msg.sender];", "uint left = credit[msg.sender]", 6),
        ("i < 3", "i < ", 7),
        ("= left;\n    }", "= left;", 8),
        ("= left;", '= "left;', 8),
        ("(uint amount)", "(uint amount", 5),
        ("= left;", "= left; assembly { let := }", 8),
    ],
)
def test_one_mistake_gives_one_error_and_the_rest_is_read(tmp_path, old, new, line):
    write_files(tmp_path, {"a.sol": VAULT.replace(old, new)})
    found = inspect(tmp_path, "cfg", code=3)
    assert ([error["line"] for error in found["errors"]], found["complete"]) == ([line], False)
    assert "Vault.take()" in [function["function"] for function in found["functions"] if function["exact"]]


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("pragma solidity ^0.8.0; contract A { function f() public { throw; } }", "version"),
        ("pragma solidity ^0.7.0; contract A { error E(); }", "version"),
        ("pragma solidity ^0.9.0; contract A {}", "version"),
        ("contract A { function f() public { g(); } }", "name"),
        ("contract A { function f(uint x) public { x.y; } }", "name"),
        ("contract A is B {} contract B is A {}", "type"),
        ("contract A {} contract B is A {} contract C is B, A {}", "type"),
        ("contract A { uint constant N = N; uint[N] a; }", "type"),
        ("contract A { uint x = 9**9**9**9; }", "limit"),
        ("contract A { uint x = 1e999999999999; }", "limit"),
        ("contract A { uint x = " + "(" * 100_000 + "1; }", "limit"),
        ("contract A { uint x = 1" + "+1" * 100_000 + "; }", "limit"),
        ("contract A { modifier m { _; _; } function f() public " + "m " * 60 + "{} }", "limit"),
        (" " * (17 << 20), "read"),
        ("contract A {}".encode("utf-16"), "read"),
    ],
    ids=lambda value: str(value[:60]),
)
def test_what_cannot_be_read_is_reported(tmp_path, source, code):
    assert [error["code"] for error in errors_of(tmp_path, source)] == [code]


@pytest.mark.parametrize(
    ("source", "version"),
    [
        ("pragma solidity >=0.4.22 <0.7.0; contract A {}", "0.6.12"),
        ("pragma solidity >=0.4.22; contract A { function() external {} }", "0.5.17"),
        ("pragma solidity 0.8.4; contract A {}", "0.8.4"),
        ("contract A { function f() { throw; } }", "0.4.26"),
    ],
)
def test_the_dialect_is_the_newest_that_fits(tmp_path, source, version):
    assert inspect(write_files(tmp_path, {"a.sol": source}), "ast")["files"][0]["tree"]["solidity"] == version


def test_constants_are_worked_out(tmp_path):
    source = """contract A {
        uint8 constant B = uint8(C + 0x101); uint constant C = 7 / 2 * 2 + 1 minutes;
        int constant D = -7 >> 1; bytes2 constant E = bytes2(bytes4("abcd"));
        int8 constant F = type(int8).min;
        uint constant G = erc7201("example.main");
    }"""
    tree = inspect(write_files(tmp_path, {"a.sol": source}), "ast")["files"][0]["tree"]
    values = {node["name"]: node["value"] for node in nodes_of(tree) if node["kind"] == "variable"}
    # The last is the example in ERC-7201.
    slot = "0x183a6125c38840424c4a85fa12bab2ab606c4b6d0e7cc73c0c06ba5300eab500"
    assert values == {"B": "68", "C": "67", "D": "-4", "E": "0x6162", "F": "-128", "G": slot}


def test_a_file_as_saved_gives_the_same_code(tmp_path):
    saved = b"\xef\xbb\xbf" + VAULT.replace("\n", "\r\n").encode()
    assert text_of(tmp_path, saved, "ssa") == text_of(tmp_path, VAULT, "ssa")


@pytest.mark.parametrize("view", ["errors", "ast", "cfg", "ssa", "calls", "facts"])
def test_threads_do_not_change_the_output(view):
    paths = (BUNDLED_SUITE, ROOT / "tests/data/grammar")
    one, many = (solassay("inspect", *paths, "--show", view, "--threads", count).stdout for count in (1, 8))
    assert one == many != ""


def test_files_that_use_one_past_its_limit_are_typed_on_any_number_of_threads(tmp_path):
    chain = "".join(f"uint constant C{i} = C{i + 1};\n" for i in range(2000)) + "uint constant C2000 = 1;\n"
    files = {"a.sol": chain + "function late(uint n) pure returns (uint) { return n; }\n"}
    # Each is long enough to be a task of its own.
    body = "x += late(C1500) + 1;\n" * 300
    for i in range(8):
        files[f"b{i}.sol"] = f'import "./a.sol"; function f{i}(uint x) pure {{ {body} wrong{i}; }}'
    write_files(tmp_path, files)
    one, many = (inspect(tmp_path, "ast", "--threads", count, code=3) for count in (1, 8))
    assert one == many
    said = [error["message"] for error in one["errors"]]
    assert "past the limit on work for one file" in said[0]
    assert said[1:] == [f"`wrong{i}` is not declared" for i in range(8)]
