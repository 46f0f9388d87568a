"""Makes mutants of OpenZeppelin 5.7, and scores the native rules and three real tools on them."""

import json
import shlex
import subprocess
from pathlib import Path

from common import CORPUS, PROGRAM, ROOT, Usage, against, measure

RULES = shlex.quote(str(ROOT / "benchmarks/semgrep/rules.yml"))
SEMGREP = f"semgrep scan -c {RULES} --sarif --quiet --metrics=off --disable-version-check --no-git-ignore"


def bench(folder: Path, out: str, *flags: object) -> Usage:
    return measure([PROGRAM, "bench", "--suite", "suite", "--out", out, *flags], folder)


def main(folder: Path) -> None:
    made = measure(
        [PROGRAM, "pairs", "mutate", CORPUS / "openzeppelin-5", "--count", 1000, "--out", "suite"], folder
    )
    disk = int(subprocess.check_output(["du", "-sm", folder / "suite"], text=True).split()[0])
    print(f"1,000 mutants: {made.wall:.1f} s {against(made.wall, 10)}, {disk} MiB {against(disk, 100)}")

    few = bench(folder, "few", "--tool", "native", "--limit", 100)
    whole = bench(folder, "whole", "--tool", "native")
    print(
        f"native: {whole.wall:.1f} s {against(whole.wall, 60)}, "
        f"{whole.peak_mib:.0f} MiB {against(whole.peak_mib, 1024)}"
    )
    print(
        f"ten times the pairs: {whole.cpu / few.cpu:.1f} times the CPU time, "
        f"{whole.peak_mib / few.peak_mib:.1f} the memory"
    )

    tools = ("native", "slither", "forge-lint", f"semgrep={SEMGREP}")
    bench(folder, "tools", "--limit", 50, *(flag for tool in tools for flag in ("--tool", tool)))
    for row in json.loads((folder / "tools/results.json").read_text())["rows"]:
        if row["policy"] == "strict":
            keys = (
                "model",
                "tp",
                "fp",
                "failed",
                "balanced_accuracy",
                "balanced_accuracy_low",
                "balanced_accuracy_high",
                "findings_per_case",
                "mean_ms",
            )
            print({key: row[key] for key in keys})
