"""The files that the rules are tested on are real Solidity."""

import re
from collections import defaultdict

from support.program import ROOT
from support.real import compile_sources, compiler_for


def test_the_fixtures_of_the_rules_compile():
    by_version = defaultdict(dict)
    for path in sorted((ROOT / "tests/data/rules").glob("*.sol")):
        text = path.read_text()
        by_version[compiler_for(text)][path.name] = re.sub("(?m)^pragma solidity.*", "", text)
    assert by_version
    for version, sources in by_version.items():
        assert compile_sources(version, sources)[0] == []
