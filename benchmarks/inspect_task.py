"""The same jobs in Inspect AI: inspect_task.py URL PROMPTS.json EPOCHS.

It does less than a study: no schema, no display, and a scorer that only looks for a word.
"""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import get_model
from inspect_ai.scorer import includes
from inspect_ai.solver import generate


def main(url: str, prompts: Path, epochs: int) -> None:
    samples = [Sample(input=prompt, target="reentrancy") for prompt in json.loads(prompts.read_text())]
    task = inspect_ai.Task(dataset=samples, solver=generate(), scorer=includes(), epochs=epochs)
    model = get_model("openai-api/loopback/m", base_url=url, api_key="none")
    [log] = inspect_ai.eval(task, model=model, max_connections=32, display="none", log_realtime=False)
    if log.status != "success" or log.results.completed_samples != len(samples) * epochs:
        sys.exit(f"Inspect AI did not finish: {log.error}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
