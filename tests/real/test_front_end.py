"""The front end on real code bases and on the whole grammar, with solc as the oracle."""

from collections import defaultdict

import pytest

from support.inspecting import inspect
from support.oracle import Agreement, compare, solc_trees
from support.program import CACHE, ROOT, STUDY_SUITE, needs_study
from support.real import compiler_for

CORPUS = CACHE / "corpus/node_modules"
GRAMMAR = ROOT / "tests/data/grammar"
# The compiler, and what is read. Paths from the corpus's folder are also the names that imports use.
CODE_BASES = {
    "openzeppelin-2": ("0.5.17", ["openzeppelin-2"]),
    "openzeppelin-3": ("0.6.12", ["@openzeppelin/contracts"]),
    "openzeppelin-4": ("0.8.39", ["openzeppelin-4"]),
    "openzeppelin-5": ("0.8.39", ["openzeppelin-5"]),
    "solady": ("0.8.39", ["solady"]),
    "uniswap-v2-core": ("0.5.17", ["@uniswap/v2-core"]),
    "uniswap-v2-periphery": ("0.6.12", ["@uniswap/v2-periphery"]),
    "uniswap-v3": ("0.7.6", ["@uniswap/v3-core", "@uniswap/v3-periphery"]),
    "safe": ("0.8.39", None),
    "aragon": ("0.4.26", ["aragon"]),
}


def paths_of(name):
    safe = (CORPUS / "safe/contracts").iterdir()
    return CODE_BASES[name][1] or [str(path.relative_to(CORPUS)) for path in safe if path.name != "test"]


def trees_with_imports(folder, paths):
    """The syntax trees of the files and of all that they import."""
    read = inspect(folder, "errors", *paths)
    assert read["errors"] == []
    return inspect(folder, "ast", *read["sources"])["files"]


def check(agreement, name):
    print(
        name,
        {what: f"{len(agreement.differences[what])} of {count}" for what, count in agreement.checked.items()},
    )
    for differences in agreement.differences.values():
        print(*differences[:12], sep="\n")
    assert agreement.share("references") >= 0.999
    assert agreement.share("types") >= 0.995
    assert agreement.share("linearisations") == agreement.share("selectors") == 1


@pytest.mark.parametrize("name", CODE_BASES)
def test_a_code_base_agrees_with_solc(name):
    files = trees_with_imports(CORPUS, paths_of(name))
    agreement = Agreement()
    compare(files, solc_trees(CODE_BASES[name][0], CORPUS, [file["file"] for file in files]), agreement)
    check(agreement, name)
    assert inspect(CORPUS, "facts", *paths_of(name))["contracts"]


@needs_study
def test_the_files_of_the_study_agree_with_solc():
    by_version = defaultdict(list)
    for file in trees_with_imports(STUDY_SUITE, ["."]):
        by_version[compiler_for((STUDY_SUITE / file["file"]).read_text())].append(file)
    assert sum(map(len, by_version.values())) == 208
    agreement = Agreement()
    for version, files in by_version.items():
        compare(files, solc_trees(version, STUDY_SUITE, [file["file"] for file in files]), agreement)
    check(agreement, "study")


@pytest.mark.parametrize("version", ["0.4.26", "0.5.17", "0.6.12", "0.7.6", "0.8.39"])
def test_the_grammar_of_each_series_agrees_with_solc(version):
    files = trees_with_imports(GRAMMAR, [version[:3]])
    agreement = Agreement()
    compare(files, solc_trees(version, GRAMMAR, [file["file"] for file in files]), agreement)
    check(agreement, version)
    assert agreement.differences["references"] == agreement.differences["types"] == []
