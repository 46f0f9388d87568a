"""Replays the study's 18 rows at their mean reply times, and compares wall time with its bound."""

import csv
import random
import re
import time
from pathlib import Path

from common import DATASETS, FILES, ROOT, against, bench
from service import Service

HOSTED = ("openrouter", "xai", "mistral", "dashscope", "deepseek")


def mean_times() -> dict[tuple[str, str], float]:
    """Seconds by model id and experiment. models.toml names each id's row in a comment."""
    ids = {row: id_ for id_, row in re.findall(r'"(.+)"\] # (.+)', (ROOT / "data/models.toml").read_text())}
    with (DATASETS / "paper-results.csv").open() as table:
        return {
            (ids[row["model"]], row["experiment"]): float(row["mean_ms"]) / 1000
            for row in csv.DictReader(table)
        }


def replay(folder: Path, speed_up: float, limits: dict[str, int], target: float) -> None:
    times = {key: seconds for key, seconds in mean_times().items() if key[0].split("/")[0] in limits}
    models = sorted({model for model, _ in times})
    by_name = {
        (model.split("/", 1)[1], experiment): seconds for (model, experiment), seconds in times.items()
    }
    spread = random.Random(1)
    service = Service(
        lambda model, experiment: by_name[model, experiment] / speed_up * spread.uniform(0.5, 1.5)
    )
    service.local_models = [model.removeprefix("ollama/") for model in models]
    for provider, limit in limits.items():
        service.lanes[provider].limit = limit
    flags = [f"--model={model}" for model in models] + [
        f"--base-url={name}={service.url}/{name}" for name in limits
    ]

    folder.mkdir()
    start = time.monotonic()
    wall = bench(folder, 5, len(times) * FILES, *flags).wall
    print(f"{len(models)} rows, {len(times) * FILES} jobs, {speed_up:g} times faster than the study")
    for name, lane in service.lanes.items():
        print(
            f"  {name:11} limit {lane.limit:2}  bound {lane.bound:6.1f} s"
            f"  done after {lane.last_answer - start:6.1f} s  {lane.refused} refused"
        )
    ratio = wall / max(lane.bound for lane in service.lanes.values())
    print(f"  wall time {wall:.1f} s, {ratio:.3f} times the bound {against(ratio, target)}")


def main(folder: Path) -> None:
    replay(folder / "all", 1000, dict.fromkeys(HOSTED, 64) | {"ollama": 1}, target=1.10)
    for name, limits in (("rising", (4, 8, 16, 24, 32)), ("falling", (32, 24, 16, 8, 4))):
        replay(folder / name, 100, dict(zip(HOSTED, limits, strict=True)), target=1.25)
