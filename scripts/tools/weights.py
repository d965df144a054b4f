"""Fits assets/weights.toml, by a conditional logit. The benchmarks' `--fit` calls this."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

FILE = Path(__file__).parents[2] / "assets/weights.toml"
HEAD = """\
# What each clue adds to the log odds of a candidate. They are fitted on the tuning sets, by `--fit`
# of the recall benchmark and of the voice benchmark.
"""
Candidates = Sequence[tuple[dict[str, float], bool]]  # each one's clues, and whether it is right


def save(kind: str, weights: dict[str, float]) -> None:
    tables = tomllib.loads(FILE.read_text()) | {kind: weights}
    lines = (
        f'\n["{name}"]\n' + "".join(f'"{clue}" = {weight}\n' for clue, weight in table.items())
        for name, table in tables.items()
    )
    FILE.write_text(HEAD + "".join(lines))


def fit(questions: Sequence[Candidates], penalty: float = 0.01) -> dict[str, float]:
    """With no right candidate, the right choice is to give none, which scores 0."""
    names = sorted({name for each in questions for clues, _ in each for name in clues})
    size = 1 + max(map(len, questions))
    clues = np.zeros((len(questions), size, len(names)))
    there, right = np.zeros((2, len(questions), size))
    for n, candidates in enumerate(questions):
        for at, (own, good) in enumerate(candidates, 1):
            clues[n, at], there[n, at], right[n, at] = [own.get(k, 0) for k in names], 1, good
        there[n, 0], right[n, 0] = 1, not right[n].any()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(clues @ weights) * there
        chances = odds / odds.sum(1, keepdims=True)
        won = (chances * right).sum(1, keepdims=True)
        slope = np.einsum("qc,qck->k", chances - chances * right / won, clues)
        return -np.log(won).sum() + penalty * weights @ weights, slope + 2 * penalty * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(each), 2) for name, each in zip(names, found, strict=True)}
