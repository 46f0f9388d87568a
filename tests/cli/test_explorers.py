"""Deployed code: standard JSON input, and explorers' replies in their documented shapes."""

import json

import pytest

from support.auditing import audit, serious
from support.contracts import SAVINGS, swapped
from support.inspecting import inspect, write_files
from support.program import solassay

LEAKY = swapped(SAVINGS)
MAIN = LEAKY.replace("contract Savings", 'import "pkg/Base.sol"; contract Savings is Base')
BASE = 'import "./Deep.sol"; contract Base {}'
SOURCES = {
    "src/Savings.sol": MAIN,
    "lib/pkg/src/Base.sol": BASE,
    "lib/pkg/src/Deep.sol": LEAKY.replace("Savings", "Deep"),
}
SETTINGS = {"remappings": ["pkg/=lib/other/", "src:pkg/=lib/pkg/src/"]}
COMPILER = "v0.8.30+commit.73712a01"


def standard(sources, **settings):
    return {
        "language": "Solidity",
        "sources": {name: {"content": text} for name, text in sources.items()},
        "settings": settings,
    }


def etherscan(code, **more):
    return {
        "status": "1",
        "message": "OK",
        "result": [{"SourceCode": code, "ContractName": "Savings", "CompilerVersion": COMPILER} | more],
    }


INPUT = standard(SOURCES, **SETTINGS)
OTHERS = list(SOURCES.items())[1:]
REPLIES = {
    "standard": INPUT,
    "build-info": {"solcVersion": "0.8.30", "input": INPUT, "output": {"sources": {}}},
    "etherscan": etherscan("{" + json.dumps(INPUT, indent=1).replace("\n", "\r\n") + "}"),
    "etherscan, unwrapped": etherscan(json.dumps(INPUT))["result"][0],
    "blockscout 1": etherscan(
        MAIN,
        FileName="src/Savings.sol",
        CompilerSettings=SETTINGS,
        AdditionalSources=[{"Filename": name, "SourceCode": text} for name, text in OTHERS],
    ),
    "blockscout 2": {
        "name": "Savings",
        "language": "solidity",
        "compiler_version": COMPILER,
        "file_path": "src/Savings.sol",
        "source_code": MAIN,
        "compiler_settings": SETTINGS,
        "additional_sources": [{"file_path": name, "source_code": text} for name, text in OTHERS],
    },
    "sourcify": {
        "sources": INPUT["sources"],
        "compilation": {"name": "Savings", "compilerVersion": COMPILER[1:], "compilerSettings": SETTINGS},
    },
}


def saved(folder, reply):
    return write_files(folder, {"reply.json": "\ufeff" + json.dumps(reply)})


@pytest.mark.parametrize("shape", REPLIES)
def test_each_shape_reads_as_the_project_does(tmp_path, shape):
    report = audit(saved(tmp_path, REPLIES[shape]), "reply.json", code=1)
    assert [(one["rule"], one["file"], one["line"]) for one in report["findings"]] == [
        ("reentrancy", "src/Savings.sol", 9)
    ]
    assert report["left_out"] == [{"reason": "dependencies", "name": "lib", "files": None}]
    assert inspect(tmp_path, "layout", "reply.json")["contracts"][0]["storage"][0]["label"] == "owner"
    assert "`close`" in solassay("overview", "reply.json", cwd=tmp_path).stdout


def test_a_flat_file_and_a_map_of_files(tmp_path):
    assert serious(saved(tmp_path, etherscan(LEAKY)), "reply.json") == [("reentrancy", "Savings.sol", 9)]
    assert serious(saved(tmp_path, etherscan(json.dumps({"S.sol": {"content": LEAKY}}))), "reply.json") == [
        ("reentrancy", "S.sol", 9)
    ]


def test_the_verified_contract_is_audited_even_in_a_package(tmp_path):
    saved(tmp_path, etherscan(json.dumps(INPUT), ContractName="Deep"))
    assert ("reentrancy", "lib/pkg/src/Deep.sol", 9) in serious(tmp_path, "reply.json")


@pytest.mark.parametrize(("compiler", "wraps"), [("v0.7.6+commit.7338295f", True), (COMPILER, False)])
def test_the_compiler_of_the_reply_gives_the_code_its_meaning(tmp_path, compiler, wraps):
    code = """pragma solidity >=0.7.0;
    contract Savings {
        mapping(address => uint) held;
        function pay(address to, uint n) external { held[msg.sender] -= n; held[to] += n; }
    }"""
    found = serious(saved(tmp_path, etherscan(code, CompilerVersion=compiler)), "reply.json")
    assert any(rule == "overflow" for rule, _, _ in found) == wraps


def test_no_path_in_it_is_read_or_written(tmp_path):
    secret = tmp_path / "Secret.sol"
    secret.write_text("contract Secret { hunter2 }")
    imports = f'import "{secret}"; import "./Secret.sol"; import "out/Secret.sol";'
    reply = standard(
        {
            "A.sol": imports,
            "../Planted.sol": LEAKY,
            str(tmp_path / "Absolute.sol"): "",
            "\x1b[2J.sol": "contract {",
        },
        remappings=[f"out/={tmp_path}/"],
    )
    saved(tmp_path / "work", reply)
    (tmp_path / "work/Secret.sol").write_text(secret.read_text())
    before = sorted(tmp_path.rglob("*"))
    assert [one["code"] for one in audit(tmp_path / "work", "reply.json", code=3)["errors"]].count(
        "import"
    ) == 3
    for command in ("audit", "inspect", "overview"):
        done = solassay(command, "reply.json", cwd=tmp_path / "work", code=3)
        assert not any(text in done.stdout + done.stderr for text in ("hunter2", "\x1b"))
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (etherscan(""), "not verified"),
        ({"status": "0", "message": "NOTOK", "result": "Invalid API Key"}, "refused: Invalid API Key"),
        (etherscan("x: uint256", CompilerVersion="vyper:0.3.7"), "Vyper"),
        (etherscan('{{"sources": '), "not valid JSON"),
        ({"language": "Yul", "sources": {}}, "Yul"),
        ({"sources": {"A.sol": {"urls": ["/etc/hostname"]}}}, "`urls` are not followed"),
        ({"abi": []}, "no Solidity sources"),
        (standard({"A.sol": ""}, remappings=["a=b"] * 1001), "1,000 remappings"),
    ],
)
def test_a_reply_that_has_no_code_to_read_names_the_cause(tmp_path, reply, cause):
    error = solassay("audit", "reply.json", cwd=saved(tmp_path, reply), code=2).stderr
    assert ("reply.json" in error, cause in error) == (True, True)


def test_what_needs_files_is_refused(tmp_path):
    saved(tmp_path, INPUT)
    assert "name it alone" in solassay("audit", "reply.json", ".", cwd=tmp_path, code=2).stderr
    assert (
        "need a project's files"
        in solassay("audit", "reply.json", "--since", "main", cwd=tmp_path, code=2).stderr
    )


def test_the_reply_for_a_proxy_is_not_called_clean(tmp_path):
    saved(tmp_path, etherscan(SAVINGS, Proxy="1", Implementation="0xAb"))
    assert "its implementation, 0xAb" in solassay("audit", "reply.json", cwd=tmp_path, code=3).stdout
