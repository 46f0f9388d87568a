"""Scripted auditors of known skill, for runs whose report is under test."""

import random
import re

from support.server import REENTRANCY, answer, completion
from support.suites import pays_first


def simulated(call):
    """A model named like `x-90` is right about 90% of files, always the same ones."""
    name = call.body["model"]
    right = random.Random(name + call.prompt).random() * 100 < int(re.findall(r"\d+", name)[-1])
    return completion(answer(REENTRANCY) if pays_first(call.prompt) == right else answer(), model=name)


def model_flags(server, *names):
    return [*(f"--model=compatible/{name}" for name in names), "--base-url", server.url]
