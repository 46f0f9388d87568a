"""Compares CPU time for a job with Inspect AI's, against one instant server."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from common import CACHE, FILES, against, bench, measure
from service import Service

REPEATS = (2, 20)


def main(folder: Path) -> None:
    service = Service()
    lane = service.lanes["v1"]
    cpu: dict[str, list[float]] = {"solassay": [], "Inspect AI": []}
    calls = []
    for repeats in REPEATS:
        place = folder / str(repeats)
        place.mkdir()
        flags = ("--model=vllm/m", f"--base-url={service.url}/v1", "--concurrency=32", f"--repeats={repeats}")
        lane.answered = 0
        cpu["solassay"].append(bench(place, 1, FILES * repeats, *flags).cpu)
        calls.append(lane.answered)

        with closing(sqlite3.connect(place / "run/store.sqlite")) as store:
            prompts = store.execute("SELECT body FROM texts WHERE id IN (SELECT user FROM jobs)").fetchall()
        (place / "prompts.json").write_text(json.dumps([prompt for (prompt,) in prompts]))
        task = [CACHE / "inspect-ai/bin/python", Path(__file__).with_name("inspect_task.py")]
        cpu["Inspect AI"].append(measure([*task, f"{service.url}/v1", "prompts.json", repeats], place).cpu)
        if lane.answered != 2 * calls[-1]:
            raise SystemExit("the two made different numbers of calls")

    whole = {name: many / calls[1] for name, (_, many) in cpu.items()}
    further = {name: (many - few) / (calls[1] - calls[0]) for name, (few, many) in cpu.items()}
    for title, seconds in (
        (f"each of {calls[1]} calls, with start-up", whole),
        ("each further call", further),
    ):
        ratio = seconds["solassay"] / seconds["Inspect AI"]
        each = ", ".join(f"{name} {value * 1000:.2f} ms" for name, value in seconds.items())
        print(f"CPU time for {title}: {each}; ratio {ratio:.3f} {against(ratio, 0.1)}")
