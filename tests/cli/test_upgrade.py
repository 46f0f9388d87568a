"""`upgrade`, on changes that are known to be safe or not."""

import json

import pytest

from support.git import commit_files, git
from support.inspecting import inspect, write_files
from support.program import solassay

OLD = """pragma solidity 0.8.30;
interface IToken {}
abstract contract Ready { bool ready; modifier once() { require(!ready); ready = true; _; } }
abstract contract Owned {
    address owner;
    uint256[49] __gap;
    modifier onlyOwner() { require(msg.sender == owner); _; }
}
abstract contract Paused { uint256 pausedAt; }
contract Vault is Ready, Owned, Paused {
    enum Phase { Open, Closed }
    struct Loan { uint128 debt; uint128 rate; }
    struct Step { uint256 at; }
    /// @custom:storage-location erc7201:example.main
    struct Main { uint256 x; uint256 y; }
    bytes32 constant MAIN = 0x183a6125c38840424c4a85fa12bab2ab606c4b6d0e7cc73c0c06ba5300eab500;
    bytes32 constant CODE = 0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc;
    uint128 fee;
    Phase phase;
    uint256 total;
    address token;
    mapping(address => Loan) loans;
    Step[] steps;
    uint256 transient busy;
    uint256 last;
    constructor() { ready = true; }
    function initialize(address first) external once { owner = first; }
    function setFee(uint128 n) external onlyOwner { fee = n; }
    function setX(uint256 n) external onlyOwner { Main storage m; assembly { m.slot := MAIN } m.x = n; }
    function upgradeTo(address next) external onlyOwner { assembly { sstore(CODE, next) } }
}
"""
SAFE = {
    "nothing": ("", ""),
    "appended": ("uint256 last;", "uint256 last; address added;"),
    "in free bytes": ("Phase phase;", "Phase phase; uint64 added;"),
    "gap used": ("uint256[49] __gap;", "uint256 added; uint256[48] __gap;"),
    "constant and immutable": (
        "uint128 fee;",
        "uint256 constant A = 1; uint256 immutable b = 2; uint128 fee;",
    ),
    "transient": ("uint256 transient busy;", "bool transient first; address transient busy;"),
    "renamed": ("uint256 total;", "uint256 sum;"),
    "address to contract": ("address token;", "IToken token;"),
    "mapped struct grows": ("uint128 rate;", "uint128 rate; uint256 due;"),
    "enum grows": ("Closed }", "Closed, Frozen }"),
    "namespace grows": ("uint256 y;", "uint256 y; uint256 z;"),
    "empty base": ("contract Vault is", "abstract contract Empty {} contract Vault is Empty,"),
    "guard inlined": ("n) external onlyOwner { fee", "n) external { require(owner == msg.sender); fee"),
    "guarded set-up": (
        "constructor",
        "function initializeV2(uint256 n) external onlyOwner { total = n; } constructor",
    ),
}
UNSAFE = {
    "inserted": ("uint256 total;", "uint256 added; uint256 total;", "moved", "total"),
    "swapped": ("uint256 total;\n    address token;", "address token; uint256 total;", "moved", "token"),
    "packed before": ("uint128 fee;", "uint8 added; uint128 fee;", "moved", "fee"),
    "narrowed": ("uint256 last;", "uint64 last;", "retyped", "last"),
    "signed": ("uint256 total;", "int256 total;", "retyped", "total"),
    "replaced": ("uint256 last;", "address keeper;", "retyped", "last"),
    "removed": ("uint256 last;", "", "removed", "last"),
    "made constant": ("uint256 total;", "uint256 constant total = 1;", "removed", "total"),
    "gap not shrunk": ("uint256[49] __gap;", "uint256 added; uint256[49] __gap;", "moved", "pausedAt"),
    "gap shrunk too far": ("uint256[49] __gap;", "uint256 added; uint256[47] __gap;", "moved", "pausedAt"),
    "bases reordered": ("Owned, Paused {", "Paused, Owned {", "moved", "owner"),
    "layout at": ("Owned, Paused {", "Owned, Paused layout at 100 {", "moved", "ready"),
    "fields swapped": ("uint128 debt; uint128 rate;", "uint128 rate; uint128 debt;", "retyped", "loans"),
    "listed struct grows": ("uint256 at;", "uint256 at; uint256 by;", "retyped", "steps"),
    "key": ("mapping(address =>", "mapping(uint256 =>", "retyped", "loans"),
    "enum reordered": ("{ Open,", "{ Draft, Open,", "retyped", "phase"),
    "inserted in a namespace": ("uint256 x;", "uint256 w; uint256 x;", "moved", "y"),
    "slot of a namespace": ("eab500", "eab600", "moved", "x"),
    "upgrade function": ("assembly { sstore(CODE, next) }", "", "upgrade-lost", "upgradeTo"),
    "upgrade reverts": ("assembly { sstore", "revert(); assembly { sstore", "upgrade-lost", "upgradeTo"),
    "upgrade guard": ("next) external onlyOwner", "next) external", "guard-lost", "upgradeTo"),
    "other guard": ("n) external onlyOwner { fee", "n) external { fee", "guard-lost", "setFee"),
    "role for anyone": (
        "constructor",
        "function claim() external { owner = msg.sender; } constructor",
        "guard-lost",
        "claim",
    ),
    "open delegatecall": (
        "constructor",
        "function run(address to) external { to.delegatecall(''); } constructor",
        "guard-lost",
        "run",
    ),
    "repeatable": ("external once", "external", "initialiser-open", "initialize"),
    "implementation": ("constructor() { ready = true; }", "", "initialiser-open", "initialize"),
    "open set-up": (
        "constructor",
        "function initializeV2(uint256 n) external { total = n; } constructor",
        "initialiser-open",
        "initializeV2",
    ),
}


def upgrade(folder, *arguments, code):
    return json.loads(solassay("upgrade", *arguments, "--format", "json", cwd=folder, code=code).stdout)


def problems(report, unsafe=True):
    return [
        (one["kind"], one["subject"])
        for each in report["contracts"]
        for one in each["problems"]
        if one["unsafe"] == unsafe
    ]


def changed(folder, before, after):
    assert before in OLD
    return write_files(folder, {"old/Vault.sol": OLD, "new/Vault.sol": OLD.replace(before, after)})


@pytest.mark.parametrize("name", SAFE)
def test_a_safe_change(tmp_path, name):
    report = upgrade(changed(tmp_path, *SAFE[name]), "old", "new", code=0)
    assert (report["safe"], problems(report, unsafe=False)) == (
        True,
        [("renamed", "total")] if name == "renamed" else [],
    )


@pytest.mark.parametrize("name", UNSAFE)
def test_an_unsafe_change(tmp_path, name):
    before, after, *wanted = UNSAFE[name]
    assert tuple(wanted) in problems(upgrade(changed(tmp_path, before, after), "old", "new", code=1))


def test_files_refs_and_a_new_name(tmp_path):
    commit_files(tmp_path, {"src/Vault.sol": OLD})
    git(tmp_path, "tag", "v1")
    commit_files(tmp_path, {"src/Vault.sol": OLD.replace(*UNSAFE["inserted"][:2])})
    said = solassay("upgrade", "v1", "HEAD", cwd=tmp_path, code=1).stdout
    assert "HEAD:src/Vault.sol:20: unsafe: in `Vault`, `total` moves from slot 52 to slot 53 [moved]" in said
    solassay("upgrade", "HEAD:src/Vault.sol", "src/Vault.sol", cwd=tmp_path)
    write_files(tmp_path, {"src/Next.sol": 'import "./Vault.sol"; contract Next is Vault { uint256 more; }'})
    assert upgrade(tmp_path, "src/Vault.sol", "src/Next.sol", code=0)["contracts"][0]["new"] == "Next"
    assert upgrade(tmp_path, "HEAD", ".", code=0)["not_compared"] == ["Next"]
    assert problems(upgrade(tmp_path, ".", ".", "--contract", "Next:Vault", code=1)) == [("removed", "more")]
    assert "no such file, folder or commit" in solassay("upgrade", "v2", ".", cwd=tmp_path, code=2).stderr
    assert "Vault" in solassay("upgrade", "v1", ".", "--contract", "Valt", cwd=tmp_path, code=2).stderr


def test_a_missing_base_is_never_called_safe(tmp_path):
    code = 'import "gone/Base.sol"; contract Vault is Base { uint256 total; }'
    write_files(tmp_path, {"old/V.sol": code, "new/V.sol": code})
    assert "Not known to be safe" in solassay("upgrade", "old", "new", cwd=tmp_path, code=3).stdout
    assert inspect(tmp_path, "layout", "old", code=3)["contracts"] == []


def test_the_layout_has_namespaces_gaps_and_transient_storage(tmp_path):
    unused = OLD.replace("assembly { m.slot := MAIN } m.x = n;", "").replace("Main storage m;", "")
    for text in (OLD, unused):
        [vault] = inspect(write_files(tmp_path, {"V.sol": text}), "layout", "--contract", "Vault")[
            "contracts"
        ]
        [space] = vault["namespaces"]
        assert (space["id"], space["slot"] in OLD, [one["label"] for one in space["storage"]]) == (
            "example.main",
            True,
            ["x", "y"],
        )
    assert [(one["label"], one["slot"]) for one in vault["storage"] if one["gap"]] == [("__gap", "1")]
    assert [one["label"] for one in vault["transient"]] == ["busy"]
    assert "namespace example.main, at 0x183a" in solassay("inspect", "--show", "layout", cwd=tmp_path).stdout


def test_a_role_whose_constant_changes(tmp_path):
    code = """contract A {
        bytes32 constant KEEPER = keccak256("keeper");
        mapping(bytes32 => mapping(address => bool)) members;
        uint256 fee;
        function setFee(uint256 n) external { require(members[KEEPER][msg.sender]); fee = n; }
    }"""
    write_files(tmp_path, {"old/A.sol": code, "new/A.sol": code.replace('"keeper"', '"KEEPER"')})
    assert problems(upgrade(tmp_path, "old", "new", code=1)) == [("moved", "KEEPER")]


def test_a_role_whose_slot_changes(tmp_path):
    code = """contract A {
        bytes32 constant OWNER = keccak256("owner");
        uint256 fee;
        function owner() internal view returns (address who) {
            bytes32 at = OWNER;
            assembly { who := sload(at) }
        }
        function setFee(uint256 n) external { require(msg.sender == owner()); fee = n; }
    }"""
    write_files(tmp_path, {"old/A.sol": code, "new/A.sol": code.replace('"owner"', '"admin"')})
    assert problems(upgrade(tmp_path, "old", "new", code=1)) == [("removed", "OWNER")]
