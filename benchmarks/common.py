"""What the benchmarks share: the study's inputs, and measuring a program."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "build/solassay"
CACHE = Path(os.environ["SOLASSAY_CACHE"])
CORPUS = CACHE / "corpus/node_modules"
DATASETS = ROOT.parent / "shared/datasets"
SUITE = DATASETS / "defects-and-bugs"
FILES = 176


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    peak_mib: float


def measure(command: Sequence[object], folder: Path) -> Usage:
    """Runs a command in the folder, with no real key. It must succeed."""
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
    start = time.monotonic()
    with tempfile.TemporaryFile("w+") as log, tempfile.NamedTemporaryFile("r") as peak:
        # A direct child would inherit this program's peak memory.
        timed = ["time", "--format=%M", f"--output={peak.name}", *map(str, command)]
        process = subprocess.Popen(timed, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.monotonic() - start
        log.seek(0)
        if status != 0:
            raise SystemExit(f"{command[0]} failed:\n{log.read()[-3000:]}")
        return Usage(wall, usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024)


def bench(folder: Path, experiments: int, jobs: int, *flags: object) -> Usage:
    """Runs `solassay bench` into `folder/run`, and checks that it answered that many jobs.

    Each experiment is the bundled CoT prompt under its number, so that Slither's time is not counted.
    """
    prompt = (ROOT / "data/prompts/cot.txt").read_text()
    study = "".join(
        f"[experiment.e{number}]\nlike = 3\nuser = {json.dumps(f'Experiment {number}. {prompt}')}\n"
        for number in range(1, experiments + 1)
    )
    (folder / "study.toml").write_text(study)
    usage = measure([PROGRAM, "bench", "study.toml", "--suite", SUITE, "--out", "run", *flags], folder)
    rows = json.loads((folder / "run/results.json").read_text())["rows"]
    answered = sum(row[key] for row in rows if row["policy"] == "strict" for key in ("tp", "fp", "tn", "fn"))
    if answered != jobs:
        raise SystemExit(f"{answered} of {jobs} jobs were answered")
    return usage


def against(figure: float, target: float) -> str:
    return f"(target {target:g}: {'met' if figure <= target else 'MISSED'})"
