"""The front end's speed beside solc's parser, the cost of each stage, and how they grow."""

import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from common import CACHE, CORPUS, ROOT


@dataclass(frozen=True)
class Stage:
    stage: str
    seconds: float
    mib: float


def stages(path: Path) -> dict[str, Stage]:
    """The fastest of each, from runs that lie apart in time, since a shared machine's speed drifts."""
    best: dict[str, Stage] = {}
    for _ in range(3):
        for line in subprocess.check_output([ROOT / "build/front_end_stages", path], text=True).splitlines():
            one = Stage(**json.loads(line))
            best[one.stage] = min(one, best.get(one.stage, one), key=lambda stage: stage.seconds)
    return best


def solc_seconds(files: list[Path]) -> float:
    solc = CACHE / "solc/node_modules/solc-0.8.39"
    return float(subprocess.check_output(["node", ROOT / "benchmarks/solc_parse.cjs", solc, *files]))


def many_contracts(count: int) -> str:
    return "".join(
        f"contract C{i} {{ mapping(address => uint) owed; function pay(uint n) external {{"
        f" require(owed[msg.sender] >= n); owed[msg.sender] -= n; payable(msg.sender).transfer(n); }} }}\n"
        for i in range(count)
    )


def long_function(count: int) -> str:
    body = "".join(
        f"if (x > {i}) {{ x = x / 2 + s; }} else {{ s = x; }} require(x != {i});\n" for i in range(count)
    )
    return f"contract C {{ uint s; function f(uint x) external {{\n{body}}} }}"


def deep_inheritance(count: int) -> str:
    return "contract C0 { uint s0; }\n" + "".join(
        f"contract C{i} is C{i - 1} {{ uint s{i}; function f{i}() external {{ s{i} = s{i - 1} + s0; }} }}\n"
        for i in range(1, count)
    )


def growth(folder: Path, shape: Callable[[int], str]) -> str:
    measured = []
    for count in (2000, 20_000):
        (folder / "shape.sol").write_text("pragma solidity ^0.8.0;\n" + shape(count))
        measured.append(stages(folder / "shape.sol"))
    small, large = measured
    ratios = (f"{name} {large[name].seconds / small[name].seconds:.1f}" for name in small)
    memory = sum(one.mib for one in large.values()) / sum(one.mib for one in small.values())
    return f"  {shape.__name__.replace('_', ' ')}: {', '.join(ratios)}; memory {memory:.1f}"


def main(folder: Path) -> None:
    for name in ("openzeppelin-5", "solady/src"):
        files = sorted((CORPUS / name).rglob("*.sol"))
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        ours, theirs = stages(CORPUS / name), solc_seconds(files)
        speed = megabytes / ours["parse"].seconds
        print(f"{name}: {len(files)} files, {megabytes:.2f} MB, one thread")
        print(f"  parsing: {speed:.0f} MB/s (target 100: {'met' if speed >= 100 else 'MISSED'})")
        ratio = theirs / ours["parse"].seconds
        print(f"  solc (WebAssembly): {megabytes / theirs:.1f} MB/s, {ratio:.0f} times the time")
        for one in ours.values():
            print(f"  {one.stage}: {one.seconds * 1000:.1f} ms, {one.mib:.1f} MiB")
    print("Ten times the input, in times the cost:")
    for shape in (many_contracts, long_function, deep_inheritance):
        print(growth(folder, shape))
