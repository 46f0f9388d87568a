"""Which code `audit` reports on, and what it says of the rest."""

import json
import os
import random
import shutil
import tempfile
from pathlib import Path

import pytest

from support.auditing import audit, files_with_findings, serious
from support.contracts import CLEAN, CLOSE, VAULT
from support.inspecting import inspect, write_files
from support.program import PROGRAM, solassay

OPEN = "contract Open {" + CLOSE + "}"
FOUNDRY = {"foundry.toml": "", "src/Clean.sol": CLEAN}
HARDHAT = {"hardhat.config.js": "", "contracts/Clean.sol": CLEAN}
WRAPS = """pragma solidity >=0.6.0 <0.9.0;
contract Token {
    mapping(address => uint) held;
    function move(address to, uint n) external { held[msg.sender] -= n; held[to] += n; }
}"""


def left_out(folder, *flags, **options):
    return {
        (one["reason"], one["name"], one["files"]) for one in audit(folder, *flags, **options)["left_out"]
    }


@pytest.mark.parametrize(
    "folder", ["mocks", "Mock", "z_mocks", "test-helpers", "TestContracts", "testing", "harness", "echidna"]
)
def test_a_folder_of_mocks_is_counted_and_can_be_named(tmp_path, folder):
    write_files(tmp_path, HARDHAT | {f"contracts/{folder}/deep/A.sol": OPEN})
    assert serious(tmp_path) == []
    assert [(name, files) for _, name, files in left_out(tmp_path)] == [(f"contracts/{folder}", 1)]
    assert files_with_findings(tmp_path, f"contracts/{folder}") == [f"contracts/{folder}/deep/A.sol"]


@pytest.mark.parametrize(
    "path",
    ["contest/A.sol", "attestation/A.sol", "testnet/A.sol", "mockingbird/A.sol", "MockA.sol", "Console.sol"],
)
def test_a_name_that_only_looks_like_a_mocks(tmp_path, path):
    write_files(tmp_path, HARDHAT | {f"contracts/{path}": OPEN})
    assert files_with_findings(tmp_path) == [f"contracts/{path}"]


def test_every_format_counts_what_was_left_out(tmp_path):
    console = "library console { function log() internal view {"
    console += ' address(0x000000000000000000636F6e736F6c652e6c6f67).staticcall(""); } }'
    hidden = ["test/A.sol", "test/B.sol", "src/C.t.sol", "src/mocks/A.sol", "script/A.sol", "specs/A.sol"]
    hidden += ["src/old/A.sol", "lib/x/A.sol", "src/node_modules/A.sol", "src/.draft/A.sol", "out/A.sol"]
    settings = '[rules]\nreentrancy = "off"\n[paths]\nexclude = ["src/old"]'
    others = {"solassay.toml": settings, "src/console.sol": console, ".github/ci.yml": ""}
    write_files(tmp_path, FOUNDRY | dict.fromkeys(hidden, OPEN) | others)
    assert left_out(tmp_path, code=0) == {
        ("test", "test", 2),
        ("test", "src/C.t.sol", 1),
        ("mock", "src/mocks", 1),
        ("script", "script", 1),
        ("not-built", "specs", 1),
        ("excluded", "src/old/A.sol", 1),
        ("console", "src/console.sol", 1),
        ("dependencies", "lib", None),
        ("dependencies", "src/node_modules", None),
        ("build-output", "out", None),
        ("hidden", "src/.draft", None),
        ("rule-off", "reentrancy", None),
    }
    for form in ("text", "md", "html", "sarif"):
        out = solassay("audit", "--format", form, cwd=tmp_path).stdout
        assert ("Left out: 3 test files" in out, "1 rule turned off" in out) == (True, True)


@pytest.mark.parametrize("named", ["src/old", "src/old/A.sol"])
@pytest.mark.parametrize(
    "settings",
    [
        {"solassay.toml": '[paths]\nexclude = ["src/old"]'},
        {"solassay.toml": '[paths]\nexclude = ["src/old/*"]'},
        {"foundry.toml": '[profile.default]\nskip = ["src/old/**"]'},
    ],
)
def test_what_the_user_names_wins_over_the_settings(tmp_path, named, settings):
    write_files(tmp_path, FOUNDRY | {"src/old/A.sol": OPEN} | settings)
    assert files_with_findings(tmp_path) == []
    assert files_with_findings(tmp_path, "src/Clean.sol", named) == ["src/old/A.sol"]


@pytest.mark.parametrize(("link", "target"), [("a-test/src", "src"), ("mocks/A.sol", "src/A.sol")])
def test_a_link_from_the_tests_does_not_hide_sources(tmp_path, link, target):
    write_files(tmp_path, {"package.json": "{}", "src/A.sol": OPEN, "contracts/Clean.sol": CLEAN})
    (tmp_path / link).parent.mkdir()
    (tmp_path / link).symlink_to(f"../{target}")
    (tmp_path / "contracts/test").mkdir()
    (tmp_path / "contracts/test/all").symlink_to("../../src")
    assert files_with_findings(tmp_path) == ["src/A.sol"]


def test_what_the_sources_import_from_beside_them_is_built(tmp_path):
    write_files(tmp_path, FOUNDRY | {"src/I.sol": 'import "../shared/A.sol";', "shared/A.sol": OPEN})
    write_files(tmp_path, {"shared/B.sol": OPEN})
    assert files_with_findings(tmp_path) == ["shared/A.sol"]
    assert left_out(tmp_path) == {("not-built", "shared", 1)}


@pytest.mark.parametrize("base", ["src/Base.sol", "src/mocks/Base.sol"])
def test_a_contract_answers_for_what_it_inherits_from_the_project(tmp_path, base):
    write_files(
        tmp_path,
        FOUNDRY | {base: "abstract " + OPEN, "src/A.sol": f'import "{base}"; contract A is Open {{}}'},
    )
    assert files_with_findings(tmp_path, "src/A.sol") == [base]


GUARDED = """pragma solidity 0.8.30;
contract Till {
    address private admin = msg.sender;
    uint private fee = 1;
    function check() internal view virtual { require(msg.sender == admin, "no"); }
    function close() external { check(); selfdestruct(payable(admin)); }
    function unused() internal {}
}"""
MOCK = """import "../Till.sol";
contract TillMock is Till { function check() internal view override {}
function f() external { unused(); } }"""


@pytest.mark.parametrize("settings", ["", '[paths]\ninclude = ["src/mocks"]'])
def test_a_mock_neither_causes_nor_hides_a_finding(tmp_path, settings):
    write_files(tmp_path, FOUNDRY | {"src/Till.sol": GUARDED, "solassay.toml": settings})

    def in_till():
        return [one for one in serious(tmp_path, "--all") if one[1] == "src/Till.sol"]

    before = in_till()
    write_files(tmp_path, {"src/mocks/M.sol": MOCK, "src/All.sol": 'import "./mocks/M.sol";'})
    assert in_till() == before != []


def test_what_a_base_lacks_counts_only_if_it_is_created(tmp_path):
    base = "contract Base { receive() external payable {} }"
    heir = "contract Top is Base { function f() external { payable(address(1)).transfer(1); } }"
    assert serious(write_files(tmp_path, {"A.sol": base + heir})) == []
    write_files(tmp_path, {"A.sol": base + heir + "contract Maker { Base b = new Base(); }"})
    assert serious(tmp_path) == [("frozen-ether", "A.sol", 1)]


def test_facts_are_given_for_a_base_that_can_be_deployed(tmp_path):
    write_files(tmp_path, {"A.sol": VAULT + "abstract contract Mid is Vault {} contract Top is Mid {}"})
    assert [one["contract"] for one in inspect(tmp_path, "facts")["contracts"]] == ["Vault", "Top"]


@pytest.mark.parametrize(
    ("settings", "env"),
    [
        ({"foundry.toml": '[profile.default]\nsolc_version = "0.7.6"'}, {}),
        ({"foundry.toml": '[profile.default]\nsolc = "/opt/solc-0.6.12"'}, {}),
        ({"foundry.toml": '[profile.default]\nsolc = "0.8.20"'}, {"FOUNDRY_SOLC_VERSION": "0.7.6"}),
        (
            {
                "foundry.toml": '[profile.default]\nextends = "b.toml"',
                "b.toml": '[profile.default]\nsolc = "0.7.6"',
            },
            {},
        ),
        ({"foundry.toml": '[profile.default]\nsolc = "0.7.6"', "contracts/package.json": "{}"}, {}),
        ({"hardhat.config.js": '// was "0.8.20"\nmodule.exports = {solidity: "0.7.6"};'}, {}),
        ({"truffle-config.js": "module.exports = {compilers: {solc: {version: '^0.6.0'}}};"}, {}),
        ({"brownie-config.yaml": "\ufeffcompiler:\r\n  solc:\r\n    version: 0.7.6\r\n"}, {}),
    ],
)
def test_the_pinned_compiler_decides_whether_arithmetic_wraps(tmp_path, settings, env):
    write_files(tmp_path, {"contracts/Token.sol": WRAPS})
    assert serious(tmp_path) == []
    write_files(tmp_path, settings)
    assert {rule for rule, _, _ in serious(tmp_path, "contracts", env=env)} == {"overflow"}


def test_hardhat_takes_the_newest_compiler_that_fits(tmp_path):
    settings = 'export default {solidity: {compilers: [{version: "0.7.6"}, {version: "0.8.20"}]}};'
    assert serious(write_files(tmp_path, {"contracts/T.sol": WRAPS, "hardhat.config.ts": settings})) == []


def test_hardhats_sources_count_beside_foundrys(tmp_path):
    settings = 'module.exports = {paths: {sources: "./legacy", tests: "./spec"}};'
    files = {"hardhat.config.js": settings, "legacy/A.sol": OPEN, "spec/A.sol": OPEN}
    assert files_with_findings(write_files(tmp_path, FOUNDRY | files)) == ["legacy/A.sol"]


@pytest.mark.parametrize(
    ("part", "settings", "env"),
    [
        ("v/P.sol", {"foundry.toml": "", "remappings.txt": "@x/=w/", "w/P.sol": "broken"}, "@y/=y/\n@x/=v/"),
        (
            "home/.brownie/packages/Org/kit@1.0.0/c/P.sol",
            {"brownie-config.yml": "compiler:\n  solc:\n    remappings:\n      - '@x=Org/kit@1.0.0/c'"},
            "",
        ),
        ("deps/P.sol", {"brownie-config.yaml": "compiler: {solc: {remappings: '@x=./deps'}}"}, ""),
        (
            "node_modules/@x/P.sol",
            {"foundry.toml": "", "lib/a/foundry.toml": "not toml", "lib/b/remappings.txt": "nonsense"},
            "",
        ),
        (
            "node_modules/kit/new/P.sol",
            {
                "hardhat.config.ts": "",
                "package.json": '{"type": "module"}',
                "src/remappings.txt": "@x/=node_modules/kit/",
                "node_modules/kit/P.sol": "broken",
                "node_modules/kit/package.json": json.dumps(
                    {"exports": {"./*": "./*", "./*.sol": {"types": "./t.ts", "default": "./new/*.sol"}}}
                ),
            },
            "",
        ),
    ],
)
def test_an_import_follows_the_build_tool(tmp_path, part, settings, env):
    user = 'import "@x/P.sol"; contract User is Part {}'
    write_files(tmp_path, settings | {"src/User.sol": user, part: "contract Part {}"})
    found = inspect(
        tmp_path, "errors", "src", env={"FOUNDRY_REMAPPINGS": env, "HOME": str(tmp_path / "home")}
    )
    assert found["sources"] == sorted([part, "src/User.sol"])


def test_broken_settings_stop_only_the_audit_of_their_own_project(tmp_path):
    write_files(tmp_path, FOUNDRY | {"test/x/foundry.toml": "not toml", "test/x/A.sol": OPEN})
    audit(tmp_path, code=0)
    assert "test/x/foundry.toml:1: " in solassay("audit", "test/x", cwd=tmp_path, code=2).stderr
    write_files(tmp_path, {"brownie-config.yaml": "a:\n  b: [\n"})
    assert "brownie-config.yaml:3: " in solassay("audit", cwd=tmp_path, code=2).stderr


def test_an_unreadable_folder_matters_only_among_the_sources():
    # Root reads everything, and nobody else may enter pytest's folders.
    with tempfile.TemporaryDirectory() as name:
        folder = write_files(Path(name), HARDHAT)
        folder.chmod(0o755)
        options = {"executable": shutil.copy(PROGRAM, folder)} | (
            {"user": 65534} if os.geteuid() == 0 else {}
        )
        (folder / "database").mkdir(mode=0)
        assert left_out(folder, code=0, **options) == {("unreadable", "database", None)}
        (folder / "contracts/core").mkdir(mode=0)
        assert [one["file"] for one in audit(folder, code=3, **options)["errors"]] == ["contracts/core"]


def test_damaged_settings_are_an_error_and_never_a_crash(tmp_path):
    chance = random.Random(1)
    settings = (
        '[profile.default]\nsrc = "src"\nskip = ["a"]\nx = {a = 1.5,\nb = 1979-05-27T07:32Z}\n[[y.z]]\n'
    )
    for _ in range(300):
        text = list(settings)
        for _ in range(chance.randint(1, 3)):
            text[chance.randrange(len(text))] = chance.choice("[]{}=.,\"'\n#-+ _é0")
        write_files(tmp_path, FOUNDRY | {"foundry.toml": "".join(text)})
        assert solassay("inspect", cwd=tmp_path, code=None).returncode in (0, 2), "".join(text)
