"""`audit --model --since`: changes that reach a function from outside its own text, and git's safety."""

import os
import re

import pytest

from support.auditing import audit
from support.git import git
from support.inspecting import write_files
from support.program import solassay
from support.reviewing import between, script

PRAGMA = "pragma solidity 0.8.30;\n"
SOUND = f"""{PRAGMA}uint256 constant FEE = 1;
library Math {{ function half(uint256 a) internal pure returns (uint256) {{ return a / 2; }} }}
abstract contract Guard {{ modifier guarded() virtual {{ require(msg.sender == address(1)); _; }} }}
contract Child {{ uint256 x; constructor() {{ x = 7; }} }}
"""
BROKEN = SOUND.replace("a / 2", "a * 2")
VAULT = f"""{PRAGMA}import {{Math, Guard, Child, FEE}} from "PATH";
contract Vault is Guard {{
    using Math for uint256;
    uint256 total;
    function halve() external {{ total = total.half(); }}
    function charge() external {{ total += FEE; }}
    function reset() external guarded {{ total = 0; }}
    function spawn() external {{ new Child(); }}
    function idle() external {{ total = 5; }}
}}
"""
ALL = {"halve", "charge", "reset", "spawn", "idle"}


def commit(folder, files):
    write_files(folder, files)
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "a step")


def vault(path):
    return {"foundry.toml": "", "src/Vault.sol": VAULT.replace("PATH", path)}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def project(tmp_path):
    return tmp_path / "project"


@pytest.fixture
def reviewed(serve, project, tmp_path_factory):
    """The functions of the vault that the model is shown."""

    def run(ref="HEAD", folder=project):
        server = serve(script(lambda _: []))
        audit(folder, *server.flags, "--cache", tmp_path_factory.mktemp("cache"), "--since", ref)
        shown = "".join(between("source", call.prompt) for call in server.calls)
        return set(re.findall(r"function (\w+)", shown)) & ALL

    return run


@pytest.mark.parametrize(
    ("old", "new", "functions"),
    [
        ("a / 2", "a * 2", {"halve"}),
        ("FEE = 1", "FEE = 2", {"charge"}),
        ("== address(1)", "!= address(1)", {"reset"}),
        ("x = 7", "x = 8", {"spawn"}),
        (" constructor() { x = 7; }", "", {"spawn"}),
        ("abstract contract Guard", "contract Top {}\nabstract contract Guard is Top", ALL),
        ("library Math", "// Moved.\n\nlibrary   Math", set()),
    ],
    ids=["library", "constant", "modifier", "constructor", "no constructor", "base", "layout only"],
)
def test_a_dependency_that_changed(project, reviewed, old, new, functions):
    commit(project, vault("dep/Dep.sol") | {"lib/dep/src/Dep.sol": SOUND})
    edit(project / "lib/dep/src/Dep.sol", old, new)
    assert reviewed() == functions


TWO = {"lib/a/Dep.sol": SOUND, "lib/b/Dep.sol": BROKEN}


@pytest.mark.parametrize(
    ("path", "files", "changed", "old", "new"),
    [
        ("../lib/a/Dep.sol", {}, "src/Vault.sol", "lib/a", "lib/b"),
        ("./All.sol", {"src/All.sol": 'import "../lib/a/Dep.sol";'}, "src/All.sol", "lib/a", "lib/b"),
        ("@d/Dep.sol", {"remappings.txt": "@d/=lib/a/"}, "remappings.txt", "lib/a", "lib/b"),
        (
            "@d/Dep.sol",
            {"foundry.toml": '[profile.default]\nremappings = ["@d/=lib/a/"]'},
            "foundry.toml",
            "lib/a",
            "lib/b",
        ),
    ],
    ids=["import", "re-export", "remappings.txt", "foundry.toml"],
)
def test_an_import_that_leads_elsewhere(project, reviewed, path, files, changed, old, new):
    commit(project, vault(path) | TWO | files)
    assert reviewed() == set()
    edit(project / changed, old, new)
    assert reviewed() == ALL


def test_an_alias_changes_only_the_code_that_uses_it(project, reviewed):
    commit(project, vault("../lib/a/Dep.sol") | {"lib/a/Dep.sol": SOUND + "uint256 constant HIGH = 9;"})
    edit(project / "src/Vault.sol", "FEE}", "HIGH as FEE}")
    assert reviewed() == {"charge"}


def test_another_way_to_the_same_file_changes_nothing(project, reviewed):
    commit(project, vault("../lib/a/Dep.sol") | TWO)
    write_files(project, vault("@d/Dep.sol") | {"remappings.txt": "@d/=lib/a/"})
    assert reviewed() == set()


def test_a_link_that_leads_elsewhere(project, reviewed):
    write_files(project, TWO)
    (project / "lib/d").symlink_to("a")
    commit(project, vault("../lib/d/Dep.sol"))
    assert reviewed() == set()
    (project / "lib/d").unlink()
    (project / "lib/d").symlink_to("b")
    assert reviewed() == ALL


def test_an_override_that_a_base_lost(project, reviewed):
    strict = "modifier guarded() override { revert(); _; }"
    base = SOUND.replace("contract Guard", "contract Lax") + f"abstract contract Guard is Lax {{ {strict} }}"
    commit(project, vault("../lib/Dep.sol") | {"lib/Dep.sol": base})
    edit(project / "lib/Dep.sol", strict, "")
    assert "reset" in reviewed()


def test_a_submodule_at_another_commit(project, reviewed, tmp_path):
    commit(tmp_path / "dep", {"src/Dep.sol": SOUND})
    commit(project, vault("dep/Dep.sol"))
    git(project, "submodule", "add", str(tmp_path / "dep"), "lib/dep")
    commit(project, {})
    assert reviewed() == set()
    commit(project / "lib/dep", {"src/Dep.sol": BROKEN})
    commit(project, {})
    assert (reviewed(), reviewed("HEAD~")) == (set(), {"halve"})


@pytest.mark.parametrize("lock", ["package-lock.json", "yarn.lock", "pnpm-lock.yaml"])
def test_an_installed_package_follows_the_lock_file(project, reviewed, lock):
    store = "node_modules/.pnpm/dep/node_modules/@org/dep"
    files = {".gitignore": "node_modules", "package.json": "{}", lock: "1.0", f"{store}/Dep.sol": SOUND}
    commit(project, vault("@org/dep/Dep.sol") | files)
    (project / "node_modules/@org").mkdir()
    (project / "node_modules/@org/dep").symlink_to(project / store)
    assert reviewed() == set()
    write_files(project, {lock: "2.0", f"{store}/Dep.sol": BROKEN})
    assert reviewed() == ALL


def test_a_package_of_the_same_workspace(project, reviewed):
    app = {f"app/{name}": text for name, text in vault("core/Dep.sol").items()}
    commit(project, app | {".gitignore": "node_modules", "package.json": "{}", "core/Dep.sol": SOUND})
    (project / "node_modules").mkdir()
    (project / "node_modules/core").symlink_to("../core")
    assert reviewed(folder=project / "app") == set()
    edit(project / "core/Dep.sol", "a / 2", "a * 2")
    assert reviewed(folder=project / "app") == {"halve"}


def test_broken_settings_at_that_commit_hide_nothing(project, reviewed):
    commit(project, vault("../lib/a/Dep.sol") | TWO | {"foundry.toml": "[[["})
    write_files(project, {"foundry.toml": ""})
    assert reviewed() == ALL


@pytest.fixture
def trap(tmp_path):
    """A program of the repository's, which leaves a mark if it is run."""
    path = tmp_path / "trap"
    path.write_text(f"#!/bin/sh\ntouch {tmp_path}/sprung\n")
    path.chmod(0o755)
    return path


def attempt(serve, folder, ref, tmp_path):
    server = serve(script(lambda _: []))
    flags = (*server.flags, "--cache", tmp_path / "cache", f"--since={ref}")
    return solassay("audit", *flags, cwd=folder, code=None)


@pytest.mark.parametrize(
    "ref", ["HEAD", ":foundry.toml", "--output=../sprung", "$(touch ../sprung)", "HEAD\nHEAD", "^HEAD"]
)
def test_neither_the_repository_nor_the_ref_runs_or_writes_anything(serve, project, tmp_path, trap, ref):
    commit(project, vault("../lib/a/Dep.sol") | TWO | {".gitattributes": "* filter=x diff=x"})
    for key in ("core.fsmonitor", "core.pager", "filter.x.clean", "filter.x.smudge", "diff.x.textconv"):
        git(project, "config", key, str(trap))
    os.utime(project / "src/Vault.sol", (1, 1))

    def files():
        return {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}

    before = files()
    done = attempt(serve, project, ref, tmp_path)
    assert not (tmp_path / "sprung").exists()
    assert files() == before
    assert ("has no commit" in done.stderr) == (ref != "HEAD")


def test_a_missing_object_is_not_fetched_and_counts_as_new(reviewed, project, tmp_path, trap):
    commit(project, vault("../lib/a/Dep.sol") | TWO)
    blob = git(project, "rev-parse", "HEAD:src/Vault.sol")
    (project / ".git/objects" / blob[:2] / blob[2:]).unlink()
    for key, value in (("url", str(tmp_path)), ("promisor", "true"), ("uploadpack", str(trap))):
        git(project, "config", f"remote.origin.{key}", value)
    assert reviewed() == ALL
    assert not (tmp_path / "sprung").exists()


def test_a_folder_cannot_pose_as_a_repository_with_its_own_history(serve, project, tmp_path):
    commit(project, vault("../lib/a/Dep.sol") | TWO)
    for path in (project / ".git").iterdir():
        path.rename(project / path.name)
    (project / ".git").rmdir()
    (project / "config").write_text("[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\n")
    done = attempt(serve, project, "HEAD", tmp_path)
    assert (done.returncode, "bare repository" in done.stderr) == (2, True)


def test_a_commits_names_and_links_write_nothing_outside(project, reviewed, tmp_path):
    commit(project, vault("../lib/a/Dep.sol") | TWO)
    outside = tmp_path / "outside"
    outside.mkdir()

    def tree(*entries):
        return git(project, "mktree", stdin="".join(f"{entry}\n" for entry in entries))

    link = git(project, "hash-object", "-w", "--stdin", stdin=str(outside))
    climb = inner = tree(f"100644 blob {link}\tX.sol")
    for name in [*reversed(outside.parts[1:]), *[".."] * 20]:
        climb = tree(f"040000 tree {climb}\t{name}")
    top = tree(f"120000 blob {link}\tl", f"040000 tree {inner}\tl", f"040000 tree {climb}\tup")
    assert reviewed(git(project, "commit-tree", "-m", "odd", top)) == ALL
    assert list(outside.iterdir()) == []
