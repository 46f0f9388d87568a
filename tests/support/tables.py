"""A table of counts with made-up figures, shaped like the study's: 18 models in 5 experiments."""

import random

MODELS = ["Twin Local", "Twin API", *(f"Model {letter}" for letter in "ABCDEFGHIJKLMNOP")]
PAIRS = 50


def made_up_counts():
    """True and false positives, by experiment and model."""
    dice = random.Random(1)
    return {
        (experiment, model): (dice.randint(15, 35), dice.randint(0, 20))
        for experiment in range(1, 6)
        for model in MODELS
    }


def write_counts(path, counts=None):
    lines = [
        f"{experiment},{model},{tp},{fp},{PAIRS - fp},{PAIRS - tp},{fp % 3},{tp + fp},{100 * tp + fp}.25\n"
        for (experiment, model), (tp, fp) in (counts or made_up_counts()).items()
    ]
    path.parent.mkdir(exist_ok=True)
    path.write_text("experiment,model,tp,fp,tn,fn,invalid,detections,mean_ms\n" + "".join(lines))
    return path
