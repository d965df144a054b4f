"""Fits the weights in `kiosk/commands/story/answering.py`, by a conditional logit."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

Candidates = Sequence[tuple[dict[str, float], bool]]  # each one's clues, and whether it is right


def fit(questions: Sequence[Candidates]) -> dict[str, float]:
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
        return -np.log(won).sum() + 0.01 * weights @ weights, slope + 0.02 * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(each), 1) for name, each in zip(names, found, strict=True)}
