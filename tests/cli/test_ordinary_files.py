"""Each kind of input, as people save it, gives the clean file's result or names what is wrong."""

import json
import re

import pytest

from support.auditing import audit
from support.program import solassay
from support.suites import FIXED, VULNERABLE

FOLDER = "Prüfung der Verträge"
SOURCE = VULNERABLE.replace("NUMBER", "1")
PAIRS = "pair,defect,positive,negative\nA,1A,a.sol,b.sol\nB,1A,b.sol,a.sol\n"
COUNTS = "experiment,model,tp,fp,tn,fn\n2,m,30,10,40,20\n3,m,25,5,45,25\n"
STUDY = 'tools = ["native"]\nlimit = 3\n[classifier]\nmethod = "two-stage"\n'
SETTINGS = 'fail_on = "none"\n[rules]\nreentrancy = "low"\n'
FINDINGS = '{"name": "Reentrancy", "definition": "It calls back."}\n{"name": "Floating pragma"}\n'

ANY = {
    "bom": lambda text: b"\xef\xbb\xbf" + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "empty lines": lambda text: (text + "\n \n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "path": str.encode,
}
TABLES = ANY | {
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "letter case": lambda text: re.sub(
        r"^.*", lambda header: header[0].title(), text.replace("1A", "1a")
    ).encode(),
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n").encode(),
    "title": lambda text: ("Our data, December\n\n" + text).encode(),
    "latin-1 title": lambda text: ("Données\n" + text).encode("latin-1"),
    "excel": lambda text: ("\ufeffsep=;\n" + text.replace(",", ";")).replace("\n", "\r\n").encode(),
}
TOML = ANY | {
    "latin-1 comment": lambda text: ("# Prüfung\n" + text).encode("latin-1"),
    "letter case": lambda text: re.sub(r"(?m)^\[?\w+", lambda key: key[0].title(), text).encode(),
}
SOURCES = ANY | {"latin-1 comment": lambda text: text.replace("it books", "la réservation").encode("latin-1")}
LINES = ANY | {"letter case": lambda text: text.replace('"name"', '"Name"').encode()}


def findings_of(path):
    return [
        {**one, "file": "", "path": "", "notes": "", "fingerprint": ""}
        for one in audit(path.parent, path, "--all")["findings"]
    ]


def scores(*arguments):
    rows = json.loads(solassay(*arguments, "--format", "json").stdout)["rows"]
    return [[row[key] for key in ("model", "experiment", "tp", "fp", "tn", "fn", "failed")] for row in rows]


def as_source(path):
    (path.parent / "pairs.csv").write_text(f"pair,defect,positive,negative\nA,1A,{path.name},{path.name}")
    solassay("sanitize", path, "--level", "full", "--out", path.parent / "clean")
    clean = (path.parent / "clean" / path.name).read_text().split()
    return (
        findings_of(path),
        clean,
        scores("bench", "--tool", "native", "--suite", path.parent, "--out", path.parent / "run"),
    )


def as_pairs(path):
    (path.parent / "a.sol").write_text(SOURCE)
    (path.parent / "b.sol").write_text(FIXED.replace("NUMBER", "1"))
    return scores("bench", "--tool", "native", "--suite", path, "--out", path.parent / "run")


def as_study(path):
    return scores("bench", path, "--out", path.parent / "run"), json.loads(
        (path.parent / "run/results.json").read_text()
    )["classifier"]


def as_settings(path):
    (path.parent / "a.sol").write_text(SOURCE)
    return audit(path.parent, "--config", path, code=0)["counts"]


def as_findings(path):
    return [json.loads(line)["defect"] for line in solassay("classify", path).stdout.splitlines()]


KINDS = {
    "source": (".sol", SOURCE, SOURCES, as_source),
    "pairs": (".csv", PAIRS, TABLES, as_pairs),
    "counts": (".csv", COUNTS, TABLES, lambda path: scores("report", path)),
    "study": (".toml", STUDY, TOML, as_study),
    "settings": (".toml", SETTINGS, TOML, as_settings),
    "findings": (".jsonl", FINDINGS, LINES, as_findings),
}


@pytest.mark.parametrize(
    ("kind", "variant"), [(kind, variant) for kind in KINDS for variant in KINDS[kind][2]]
)
def test_the_result_is_that_of_the_clean_file(tmp_path, kind, variant):
    suffix, text, variants, result_of = KINDS[kind]
    clean = tmp_path / f"clean/file{suffix}"
    saved = tmp_path / (f"{FOLDER}/été 1{suffix.upper()}" if variant == "path" else f"saved/file{suffix}")
    for path, data in ((clean, text.encode()), (saved, variants[variant](text))):
        path.parent.mkdir()
        path.write_bytes(data)
    assert result_of(saved) == result_of(clean)


@pytest.mark.parametrize(
    ("command", "name", "data", "cause"),
    [
        (
            ("bench",),
            "s.toml",
            'suite = "données"'.encode("latin-1"),
            "s.toml:1: the value of `suite` is not UTF-8",
        ),
        (
            ("bench",),
            "s.toml",
            b"limit = 1\nLimit = 2",
            "s.toml:2: `Limit` is also given in another letter case",
        ),
        (("bench",), "s.toml", b"Our study\nlimit = 1", "s.toml:1: "),
        (
            ("bench", "--tool=native", "--suite"),
            "pairs.csv",
            PAIRS.replace("a.sol", "é.sol").encode("latin-1"),
            "as UTF-8",
        ),
        (("report",), "c.csv", COUNTS.encode("utf-16"), "UTF-16"),
        (("report",), "c.csv", COUNTS.replace("30", "1.000").encode(), "c.csv:2: `tp` is `1.000`"),
        (
            ("classify",),
            "f.jsonl",
            '{"name": "Réentrance"}'.encode("latin-1"),
            "f.jsonl:1: the line is not UTF-8",
        ),
        (
            ("classify",),
            "f.jsonl",
            ("Findings\n" + FINDINGS).encode(),
            "f.jsonl:1: not one whole JSON object",
        ),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, command, name, data, cause):
    (tmp_path / name).write_bytes(data)
    assert cause in solassay(*command, name, cwd=tmp_path, code=2).stderr
