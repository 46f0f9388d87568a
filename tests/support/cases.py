"""Cases in tests/data/cases. A line marked `//~` needs a high or medium finding in its function."""

import re

from support.auditing import audit
from support.program import ROOT

CASES = ROOT / "tests/data/cases"


def cases_in(group):
    return sorted((CASES / group).iterdir())


def lines_of_function(lines, number):
    """The member of a contract around a line. Cases indent members by four spaces."""
    first = last = number
    while first > 1 and not re.match(r"    [^\s}]", lines[first - 1]):
        first -= 1
    while lines[first - 1].count("{") != lines[first - 1].count("}") and lines[last - 1] != "    }":
        last += 1
    return range(first, last + 1)


def check(case):
    folder, files = (case, sorted(case.rglob("*.sol"))) if case.is_dir() else (case.parent, [case])
    arguments = case / "arguments"
    paths = arguments.read_text().split() if arguments.is_file() else ["." if case.is_dir() else case.name]
    findings = audit(folder, *paths)["findings"]
    places = {
        (folder / place["file"], place["line"])
        for finding in findings
        for place in (finding, *finding["path"], *finding["notes"])
    }
    marks = 0
    for file in files:
        lines = file.read_text().split("\n")
        for number in (n for n, line in enumerate(lines, 1) if "//~" in line):
            marks += 1
            assert any((file, n) in places for n in lines_of_function(lines, number)), f"{file}:{number}"
    assert marks or findings == []
