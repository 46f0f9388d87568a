"""Input past each limit of docs/reference.md. The tests and a benchmark share it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20


@dataclass(frozen=True)
class Case:
    """`write` fills a folder, in which the command must then complain so."""

    write: Callable[[Path], object]
    command: str
    complaint: str
    code: int = 2


def file(name: str, text: Callable[[], str]) -> Callable[[Path], object]:
    return lambda folder: (folder / name).write_text(text())


def source(text: Callable[[], str], complaint: str = "limit") -> Case:
    return Case(file("a.sol", text), "audit", complaint, 3)


def copies(count: int, text: Callable[[], str]) -> Callable[[Path], None]:
    def write(folder: Path) -> None:
        body = text()
        for number in range(count):
            path = folder / f"{number}.sol"
            # A file can have only so many links.
            if number % 1000 == 0:
                path.write_text(body)
            else:
                path.hardlink_to(folder / f"{number - number % 1000}.sol")

    return write


def flag(text: str, complaint: str = "give a number") -> Case:
    return Case(lambda _: None, f"bench --model ollama/m --dry-run {text}", complaint)


def in_function(body: str, modifiers: str = "") -> str:
    return (
        f"contract A {{ uint x; modifier m {{ _; _; }} function f(uint a) public {modifiers} {{ {body} }} }}"
    )


CASES = {
    "source size": source(lambda: " " * (17 * MIB)),
    "tokens": source(lambda: "x " * 4_100_000),
    "syntax errors": source(lambda: "contract A { uint + ; }\n" * 5000, "100"),
    "project size": Case(copies(18, lambda: "/*" + " " * (15 * MIB) + "*/"), "audit", "256 MiB"),
    "syntax nodes": Case(copies(20, lambda: in_function("x=1;" * 200_000)), "audit", "syntax nodes"),
    "files": Case(copies(100_001, lambda: ""), "audit", "100000 files"),
    "nesting": source(lambda: in_function("x = " + "(" * 100_000 + "1;")),
    "constant": source(lambda: in_function("x = 9**9**9**9;")),
    "instructions": source(lambda: in_function("", "m " * 60), "too large"),
    "steps": source(lambda: in_function("".join(f"if (a == {n}) x += {n};" for n in range(20_000)))),
    "data file": Case(file("c.csv", lambda: "," * (257 * MIB)), "report c.csv", "256 MiB"),
    "JSON nesting": Case(
        file("f.jsonl", lambda: '{"name":' + "[" * 65 + "]" * 65 + "}"), "classify f.jsonl", "JSON"
    ),
    "TOML nesting": Case(file("s.toml", lambda: "[" + "a." * 100_000 + "a]"), "bench s.toml", "1024 levels"),
    "jobs": flag(
        "--repeats 1000 --experiments 1,2,3 " + " ".join(f"--model ollama/{n}" for n in range(20)), "limit"
    ),
    "repeats": flag("--repeats 1001"),
    "calls at once": flag("--concurrency 1001"),
    "tries": flag("--tries 101"),
    "deadline": flag("--timeout 86401"),
    "context": flag("--context 10000001"),
    "repairs": Case(file("s.toml", lambda: "[experiment.prove]\nrepairs = 11"), "bench s.toml", "10"),
    "MCP message": Case(file("input", lambda: " " * (300 * MIB) + "\n"), "mcp", "1 MiB", 0),
}

# What a server sends, and what the store then says.
REPLIES: dict[str, tuple[Callable[[], str], str]] = {
    "reply size": (lambda: "x" * (65 * MIB), "64 MiB"),
    "findings in a reply": (
        lambda: json.dumps({"findings": [{"name": "", "definition": "", "manifestation": ""}] * 1001}),
        "1000 findings",
    ),
}
