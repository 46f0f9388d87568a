"""Sanitised contracts still compile with the real solc, to the same contracts."""

import re
from collections import defaultdict

import pytest

from support.oracle import solc_trees
from support.program import BUNDLED_SUITE, CACHE, STUDY_SUITE, needs_study, solassay
from support.real import compile_sources, compiler_for


def read(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.sol")}


def deployable_contracts(sources):
    """For each file, which of its contracts have code."""
    by_version = defaultdict(dict)
    for name, text in sources.items():
        by_version[compiler_for(text)][name] = text
    found = {}
    for version, group in by_version.items():
        errors, files = compile_sources(version, group)
        assert errors == []
        for name, contracts in files.items():
            found[name] = sorted(bool(one["evm"]["bytecode"]["opcodes"]) for one in contracts.values())
    return found


@pytest.mark.parametrize(
    ("suite", "files"),
    [pytest.param(STUDY_SUITE, 208, marks=needs_study), (BUNDLED_SUITE, 104)],
    ids=["study", "bundled"],
)
def test_every_file_compiles_at_every_level(tmp_path, suite, files):
    original = read(suite)
    expected = deployable_contracts(original)
    assert len(expected) == files
    for level in ("none", "comments", "contracts", "full", "misleading"):
        solassay("sanitize", suite, "--level", level, "--out", tmp_path / level)
        sanitized = read(tmp_path / level)
        assert (sanitized == original) == (level == "none")
        assert {name: text.count("\n") for name, text in sanitized.items()} == {
            name: text.count("\n") for name, text in original.items()
        }
        assert level == "none" or deployable_contracts(sanitized) == expected


@pytest.mark.parametrize(
    ("version", "folder"),
    [("0.4.26", "aragon"), ("0.5.17", "openzeppelin-2"), ("0.8.39", "openzeppelin-5")],
)
def test_a_sanitised_code_base_is_still_valid(tmp_path, version, folder):
    solassay("sanitize", CACHE / "corpus/node_modules" / folder, "--level", "full", "--out", tmp_path)
    sanitized = read(tmp_path)
    assert not re.search(r"\b(contract|library) (Ownable|SafeMath|Math)\b", "".join(sanitized.values()))
    assert len(solc_trees(version, tmp_path, sanitized)["sources"]) == len(sanitized) > 50
