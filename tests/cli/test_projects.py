"""How `inspect` finds a project's files and what they import."""

import pytest

from support.inspecting import inspect, write_files
from support.program import solassay

USER = 'import "PATH"; contract User is Part {}'
PART = "contract Part {}"


@pytest.mark.parametrize(
    ("path", "part", "others"),
    [
        ("../lib/x/P.sol", "lib/x/P.sol", {"foundry.toml": ""}),
        ("x/P.sol", "lib/x/src/P.sol", {"foundry.toml": ""}),
        ("x/src/P.sol", "lib/x/src/P.sol", {"foundry.toml": ""}),
        ("y/P.sol", "lib/x/lib/y/src/P.sol", {"foundry.toml": ""}),
        ("x/P.sol", "deps/x/P.sol", {"foundry.toml": '[profile.default]\nlibs = ["deps"]'}),
        ("@x/P.sol", "lib/x/c/P.sol", {"foundry.toml": '[profile.default]\nremappings = ["@x/=lib/x/c"]'}),
        ("@x/P.sol", "lib/x/c/P.sol", {"remappings.txt": "\ufeff# ours\r\n\r\n @x/ = lib/x/c/\r\n"}),
        ("@x/P.sol", "lib/x/c/P.sol", {"foundry.toml": "", "lib/x/remappings.txt": "@x/=c/"}),
        ("x/P.sol", "lib/b/P.sol", {"remappings.txt": "x/=lib/a/\nsrc:x/=lib/b/", "lib/a/P.sol": "broken"}),
        ("x/P.sol", "dependencies/x-1.2.0/src/P.sol", {"foundry.toml": '[dependencies]\nx = "1.2.0"'}),
        (
            "@s/x/P.sol",
            "node_modules/@s/x/P.sol",
            {"hardhat.config.js": "throw 1", "artifacts/A.sol": "broken"},
        ),
    ],
)
def test_an_import_is_found(tmp_path, path, part, others):
    write_files(tmp_path, {"src/User.sol": USER.replace("PATH", path), part: PART} | others)
    before = sorted(tmp_path.rglob("*"))
    assert inspect(tmp_path, "errors")["sources"] == sorted([part, "src/User.sol"])
    assert [file["file"] for file in inspect(tmp_path, "ast")["files"]] == ["src/User.sol"]
    assert sorted(tmp_path.rglob("*")) == before


def test_a_profile_is_chosen_as_forge_does(tmp_path):
    settings = '[profile.default]\nremappings = ["x/=lib/a/"]\n[profile.ci]\nremappings = ["x/=lib/b/"]'
    files = {"foundry.toml": settings, "lib/a/P.sol": PART, "lib/b/P.sol": PART}
    write_files(tmp_path, files | {"src/User.sol": USER.replace("PATH", "x/P.sol")})
    assert inspect(tmp_path, "errors", env={"FOUNDRY_PROFILE": "ci"})["sources"][0] == "lib/b/P.sol"


def test_a_bad_remapping_is_named(tmp_path):
    write_files(tmp_path, {"remappings.txt": "a/=b/\nnonsense", "A.sol": PART})
    assert "remappings.txt:2: " in solassay("inspect", cwd=tmp_path, code=2).stderr


def test_no_sources_is_an_error(tmp_path):
    assert "no `.sol` file" in solassay("inspect", cwd=tmp_path, code=2).stderr


def test_an_import_reads_only_solidity(tmp_path):
    write_files(tmp_path, {"A.sol": 'import "./.env";', ".env": "SECRET=1"})
    done = solassay("inspect", cwd=tmp_path, code=3)
    assert ("cannot find the import" in done.stdout, "SECRET" in done.stdout) == (True, False)


def test_the_rest_is_analysed_past_a_broken_file_and_a_missing_dependency(tmp_path):
    files = {
        "Broken.sol": "contract Broken { function f( }",
        "Uses.sol": """import {Owned, Token} from "gone/All.sol";
            contract Uses is Owned { uint n; function set(Token t) external onlyOwner { n = t.size(); } }""",
        "Whole.sol": "contract Whole { uint n; function set(uint x) external { n = x; } }",
    }
    found = inspect(write_files(tmp_path, files), "facts", "--function", "set", code=3)
    assert [(error["file"], error["code"]) for error in found["errors"]] == [
        ("Broken.sol", "syntax"),
        ("Uses.sol", "import"),
    ]
    functions = [contract["functions"][0] for contract in found["contracts"]]
    assert [(one["reach"], one["exact"]) for one in functions] == [("unknown", False), ("anyone", True)]
    assert (found["complete"], functions[0]["effects"][-1]["place"]) == (False, "n")


def test_the_folder_that_a_project_sits_in_does_not_matter(tmp_path):
    files = {"foundry.toml": "", "src/User.sol": USER.replace("PATH", "x/P.sol"), "lib/x/P.sol": PART}
    write_files(tmp_path, {"foundry.toml": "not toml"})
    places = ("plain", "lib/test/node_modules/odd name")
    one, other = (inspect(write_files(tmp_path / place, files), "ast") for place in places)
    assert one == other


def test_a_library_takes_the_dialect_of_the_project(tmp_path):
    library = "pragma solidity >=0.5.0; library L { function f(uint a) internal pure { a = a + 1; } }"
    write_files(tmp_path, {"L.sol": library, "A.sol": 'pragma solidity ^0.7.0; import "./L.sol";'})
    assert "unchecked %a + 1" in solassay("inspect", "--show", "ssa", cwd=tmp_path).stdout
    assert "unchecked" not in solassay("inspect", "L.sol", "--show", "ssa", cwd=tmp_path).stdout
