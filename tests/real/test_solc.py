"""Sanitised contracts still compile with the real solc, to the same contracts."""

from collections import defaultdict

import pytest

from support.program import BUNDLED_SUITE, STUDY_SUITE, solassay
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
    ("suite", "files"), [(STUDY_SUITE, 208), (BUNDLED_SUITE, 104)], ids=["study", "bundled"]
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
