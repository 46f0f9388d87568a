"""Scripted auditors of known skill, for runs whose report is under test."""

import json
import random
import re

from support.server import REENTRANCY, answer, completion
from support.suites import pays_first

INVENTED = {"name": "Floating pragma", "definition": "The version is not fixed.", "manifestation": "A caret."}


def simulated(call):
    """A model named like `x-90` is right about 90% of files, always the same ones."""
    name = call.body["model"]
    right = random.Random(name + call.prompt).random() * 100 < int(re.findall(r"\d+", name)[-1])
    return completion(answer(REENTRANCY) if pays_first(call.prompt) == right else answer(), model=name)


def personas(call):
    """As `simulated`, but a word in a model's name gives it a habit."""
    name = call.body["model"]
    draw = random.Random("fails" + name + call.prompt).random()
    if ("broken" in name and draw < 0.9) or ("flaky" in name and draw < 0.3):
        return completion("I cannot say.")
    if "silent" in name or ("reader" in name and "LeakyVault" not in call.prompt):
        return completion(answer())
    reply = simulated(call)
    if "noisy" in name:
        message = reply.body["choices"][0]["message"]
        message["content"] = answer(*json.loads(message["content"])["findings"], *[INVENTED] * 15)
    return reply


def model_flags(server, *names):
    return [*(f"--model=compatible/{name}" for name in names), "--base-url", server.url]
