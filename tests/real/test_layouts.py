"""Storage layouts with solc as the oracle, and upgrades of OpenZeppelin's contracts."""

import json
import shutil

import pytest

from support.corpus import CODE_BASES, CORPUS, GRAMMAR, paths_of
from support.inspecting import inspect, write_files
from support.oracle import solc_trees
from support.program import ROOT, solassay


def rows_of_solc(variables, types, structs):
    for one in variables:
        held = types[one["type"]]
        yield one["label"], one["slot"], one["offset"], held["numberOfBytes"], held["label"]
        while "base" in held or "value" in held:
            held = types[held.get("base") or held["value"]]
        if "members" in held and held["label"] not in structs:
            structs[held["label"]] = None
            structs[held["label"]] = list(rows_of_solc(held["members"], types, structs))


def rows(variables):
    return [(one["label"], one["slot"], one["offset"], one["bytes"], one["type"]) for one in variables]


def compare(version, folder, paths):
    sources = inspect(folder, "errors", *paths)["sources"]
    kinds = {"storage": "storageLayout"} | (
        {"transient": "transientStorageLayout"} if version == "0.8.39" else {}
    )
    theirs = solc_trees(version, folder, sources, {"*": {"*": list(kinds.values())}})["contracts"]
    contracts = inspect(folder, "layout", *sources)["contracts"]
    for ours in contracts:
        structs = {}
        for key, name in kinds.items():
            layout = theirs[ours["file"]][ours["contract"]][name]
            assert rows(ours[key]) == list(rows_of_solc(layout["storage"], layout["types"], structs)), ours[
                "contract"
            ]
        assert {name: rows(ours["structs"][name]) for name in structs} == structs
    with_storage = {
        (file, name)
        for file, each in theirs.items()
        for name, one in each.items()
        if one["storageLayout"]["storage"]
    }
    assert with_storage <= {(one["file"], one["contract"]) for one in contracts}
    assert with_storage
    print(len(contracts), "contracts,", sum(len(one["storage"]) for one in contracts), "variables")


# solc 0.4 gives no layout.
@pytest.mark.parametrize("name", [name for name, (version, _) in CODE_BASES.items() if version != "0.4.26"])
def test_a_code_base(name):
    compare(CODE_BASES[name][0], CORPUS, paths_of(name))


@pytest.mark.parametrize("version", ["0.5.17", "0.6.12", "0.7.6", "0.8.39"])
def test_the_grammar(version):
    compare(version, GRAMMAR, [version[:3]])


def test_every_way_to_pack():
    compare("0.8.39", ROOT / "tests/data", ["layouts.sol"])


TOKEN = """pragma solidity ^0.8.20;
import "@openzeppelin/contracts-upgradeable/token/ERC20/ERC20Upgradeable.sol";
import "@openzeppelin/contracts-upgradeable/access/OwnableUpgradeable.sol";
import "@openzeppelin/contracts-upgradeable/proxy/utils/UUPSUpgradeable.sol";
contract Token is ERC20Upgradeable, OwnableUpgradeable, UUPSUpgradeable {
    uint256 cap;
    constructor() { _disableInitializers(); }
    function initialize() external initializer { __ERC20_init("T", "T"); _transferOwnership(msg.sender); }
    function mint(address to, uint256 n) external onlyOwner { require(n <= cap); _mint(to, n); }
    function _authorizeUpgrade(address) internal override onlyOwner {}
}
"""


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("projects")
    for major in "45":
        packages = folder / major / "node_modules/@openzeppelin"
        shutil.copytree(CORPUS / f"openzeppelin-{major}", packages / "contracts")
        shutil.copytree(CORPUS / f"openzeppelin-upgradeable-{major}", packages / "contracts-upgradeable")
        write_files(folder / major, {"package.json": "{}", "Token.sol": TOKEN})
    return folder


def problems(folder, old, new, *flags, code):
    report = json.loads(
        solassay("upgrade", old, new, *flags, "--format", "json", cwd=folder, code=code).stdout
    )
    assert report["complete"]
    return {
        (one["kind"], one["subject"])
        for each in report["contracts"]
        for one in each["problems"]
        if one["unsafe"]
    }


def test_openzeppelin_from_4_9_to_5_moves_every_variable(projects):
    moved = [
        "_initialized",
        "_initializing",
        "_balances",
        "_allowances",
        "_totalSupply",
        "_name",
        "_symbol",
        "_owner",
        "cap",
    ]
    assert problems(projects, "4", "5", code=1) == {("moved", name) for name in moved}


@pytest.mark.parametrize("major", "45")
@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        (
            "uint256 cap;",
            "uint256 cap; uint256 more; function next(uint256 n) external reinitializer(2) { more = n; }",
            set(),
        ),
        ("external initializer", "external reinitializer(2)", {("initialiser-open", "initialize")}),
        ("override onlyOwner", "override", {("guard-lost", "upgradeToAndCall")}),
        ("_disableInitializers();", "", {("initialiser-open", "initialize")}),
        (
            'external initializer { __ERC20_init("T", "T");',
            "external {",
            {("initialiser-open", "initialize")},
        ),
    ],
)
def test_a_change_on_one_release_of_openzeppelin(projects, major, before, after, wanted):
    write_files(projects / major, {".next/Token.sol": TOKEN.replace(before, after)})
    found = problems(projects / major, "Token.sol", ".next/Token.sol", code=int(bool(wanted)))
    assert wanted <= found


def test_the_namespaces_of_openzeppelin_5_are_where_their_names_say(projects):
    package = projects / "5/node_modules/@openzeppelin/contracts-upgradeable"
    spaces = {
        (one["id"], one["slot"])
        for each in inspect(package, "layout")["contracts"]
        for one in each["namespaces"]
        if one["id"]
    }
    text = "".join(path.read_text() for path in package.parent.rglob("*.sol"))
    assert len(spaces) == len(dict(spaces)) > 30
    assert [name for name, slot in spaces if slot not in text] == []
    assert problems(package, ".", ".", code=0) == set()


ON_SOLADY = """pragma solidity ^0.8.20;
import {Initializable} from "solady/src/utils/Initializable.sol";
import {Ownable} from "solady/src/auth/Ownable.sol";
import {UUPSUpgradeable} from "solady/src/utils/UUPSUpgradeable.sol";
contract Vault is Initializable, Ownable, UUPSUpgradeable {
    constructor() { _disableInitializers(); }
    function initialize(address first) external initializer { _initializeOwner(first); }
    function _authorizeUpgrade(address) internal override onlyOwner {}
}
"""


def test_solady_keeps_its_owner_and_its_flag_in_bare_slots(tmp_path):
    shutil.copytree(CORPUS / "solady", tmp_path / "node_modules/solady")
    own_owner = (
        ON_SOLADY.replace("Ownable, ", "")
        .replace("_initializeOwner(first); }", "owner = first; } address owner;")
        .replace("onlyOwner {}", "{ require(msg.sender == owner); }")
    )
    write_files(
        tmp_path,
        {
            "package.json": "{}",
            "Old.sol": ON_SOLADY,
            "Open.sol": ON_SOLADY.replace(" initializer ", " "),
            "Own.sol": own_owner,
        },
    )
    solassay("audit", "Old.sol", cwd=tmp_path, code=0)
    assert problems(tmp_path, "Old.sol", "Old.sol", code=0) == set()
    assert ("initialiser-open", "initialize") in problems(tmp_path, "Old.sol", "Open.sol", code=1)
    assert problems(tmp_path, "Old.sol", "Own.sol", code=1) == {("removed", "_OWNER_SLOT")}
