"""`audit --all` on OpenZeppelin beside a warm `forge lint` and Slither, and on ten times the code."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from common import CACHE, CORPUS, PROGRAM, Usage, against, measure

FORGE = CACHE / "bin/forge"
SOLC = CACHE / "bin/solc-0.8.39"
AUDIT = [PROGRAM, "audit", "--all"]


def make_project(folder: Path, copies: int) -> Path:
    for copy in range(copies):
        shutil.copytree(
            CORPUS / "openzeppelin-5", folder / f"src/{copy}", ignore=shutil.ignore_patterns("*.json")
        )
    (folder / "foundry.toml").write_text(
        f'[profile.default]\nsolc = "{SOLC}"\noffline = true\nevm_version = "osaka"\n'
    )
    return folder


def in_turn(runs: Sequence[tuple[Sequence[object], Path]], rounds: int) -> list[Usage]:
    """The medians, after a round that warms every cache. Taking turns evens out a machine's drift."""
    rows = [[measure(command, folder) for command, folder in runs] for _ in range(rounds + 1)][1:]
    return [
        Usage(median(u.wall for u in one), median(u.cpu for u in one), median(u.peak_mib for u in one))
        for one in zip(*rows, strict=True)
    ]


def slither(project: Path, folder: Path) -> tuple[Usage, int]:
    """Its time with the compiler's, and its count of high and medium findings."""
    sources = {
        str(path.relative_to(project)): {"content": path.read_text()} for path in project.glob("src/**/*.sol")
    }
    settings = {"evmVersion": "osaka", "optimizer": {"enabled": True}}
    shutil.copytree(project / "src", folder / "src")
    (folder / "in.json").write_text(
        json.dumps({"language": "Solidity", "sources": sources, "settings": settings})
    )
    flags = ["--compile-force-framework", "solc-json", "--solc", SOLC, "--fail-none", "--json", "out.json"]
    usage = measure([CACHE / "bin/slither", "in.json", *flags], folder)
    found = json.loads((folder / "out.json").read_text())["results"]["detectors"]
    return usage, sum(one["impact"] in ("High", "Medium") for one in found)


def main(folder: Path) -> None:
    project, large = make_project(folder / "one", 1), make_project(folder / "ten", 10)
    ours, forge, tenfold = in_turn([(AUDIT, project), ([FORGE, "lint"], project), (AUDIT, large)], 15)
    theirs, serious = slither(project, folder / "slither")
    for name, usage in (("audit --all", ours), ("forge lint", forge), ("Slither", theirs)):
        print(f"{name}: {usage.wall:.3f} s, {usage.cpu:.3f} s of CPU, {usage.peak_mib:.0f} MiB")
    time, memory = ours.wall / forge.wall, ours.peak_mib / forge.peak_mib
    print(f"against forge: time {time:.2f} {against(time, 0.25)}, memory {memory:.2f} {against(memory, 0.5)}")
    print(f"Slither takes {theirs.wall / ours.wall:.0f} times as long, for {serious} high or medium findings")
    time, memory = tenfold.wall / ours.wall, tenfold.peak_mib / ours.peak_mib
    print(f"ten times the code: {time:.1f} times the time, {memory:.1f} times the memory")
