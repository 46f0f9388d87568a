"""The front end on real code bases and on the whole grammar, with solc as the oracle."""

from collections import defaultdict

import pytest

from support.corpus import CODE_BASES, CORPUS, GRAMMAR, paths_of
from support.inspecting import inspect
from support.oracle import Agreement, compare, solc_trees
from support.program import STUDY_SUITE, needs_study
from support.real import compiler_for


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
