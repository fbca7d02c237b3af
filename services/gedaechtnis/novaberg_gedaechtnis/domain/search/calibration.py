"""How signs add up. The weights are fitted on lives, by `training.ranker.calibration`."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Literal

Decision = Literal["fit", "answers", "second", "listed"]
Signs = Mapping[str, float]

FILE = files(__package__) / "calibration.toml"
WEIGHTS: dict[str, dict[str, float]] = tomllib.loads(FILE.read_text("utf-8"))


def logit(decision: Decision, signs: Signs) -> float:
    weights = WEIGHTS[decision]
    return weights.get("bias", 0) + sum(weights.get(name, 0) * signs[name] for name in signs)
