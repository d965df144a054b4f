"""Choosing among candidates by weighted clues. The weights are in assets/weights.toml."""

import math
from collections.abc import Iterable

from kiosk.common.english import asset

Clues = dict[str, float]


def score(clues: Clues, kind: str) -> float:
    """The log odds of a candidate, against none being right."""
    weights = asset("weights.toml")[kind]
    return float(sum(weights.get(name, 0) * value for name, value in clues.items()))


def chances(candidates: Iterable[Clues], kind: str) -> list[float]:
    """What they leave of 1 is the chance that none is right."""
    odds = [math.exp(score(each, kind)) for each in candidates]
    return [each / (1 + sum(odds)) for each in odds]
