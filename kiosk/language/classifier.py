"""A linear classifier over sentences. scripts/tools/train_classifier.py fits its weights."""

import zlib
from collections import Counter
from functools import cache
from importlib import resources
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kiosk.common import embedder
from kiosk.common.embedder import Embedder
from kiosk.language.sentence import Words

Vector = NDArray[np.float32]
BUCKETS = 1 << 18  # features are hashed, so that no vocabulary need be stored
WEIGHTS = "classifier.npz"


def features(words: Words) -> Counter[int]:
    """Words, pairs of words and runs of letters. The letters see past typing slips."""
    edged = ("^", *words, "$")
    found = [*words, *(f"{a} {b}" for a, b in pairwise(edged))]
    for word in (f"<{each}>" for each in words):
        found += [f"#{word[at : at + n]}" for n in (3, 4, 5) for at in range(len(word) - n + 1)]
    return Counter(zlib.crc32(each.encode()) % BUCKETS for each in found)


def weighted(counts: Counter[int], rarity: Vector) -> tuple[NDArray[np.intp], Vector]:
    """TF-IDF: which features a sentence has, and how much each counts."""
    which = np.fromiter(counts, np.intp, len(counts))
    amounts = (1 + np.log(np.fromiter(counts.values(), np.float32, len(counts)))) * rarity[which]
    return which, amounts / np.float32(np.linalg.norm(amounts) or 1)


def remark_features(words: Words) -> tuple[NDArray[np.intp], Vector]:
    """How a sentence opens and ends tells most, so those words count by their place too."""
    placed = [f"{at} {word}" for at, word in enumerate(words[:3])]
    placed += [f"{at} -{word[-2:]}" for at, word in enumerate(words[:3])]
    placed += [f"^{' '.join(words[:size])}" for size in (2, 3)]
    placed += [f"{' '.join(words[:1])} {min(len(words), 7)}", f"${' '.join(words[-1:])}"]
    found = {*placed, *words, *map(" ".join, pairwise(words))}
    which = np.unique([zlib.crc32(each.encode()) % BUCKETS for each in found])
    return which, np.full(len(which), len(which) ** -0.5, np.float32)


class Classifier:
    """Scores a sentence for each label. Above zero is a likely one."""

    def __init__(self, embedder: Embedder | None) -> None:
        self.embedder = embedder
        with resources.files("kiosk.assets").joinpath(WEIGHTS).open("rb") as file:
            stored = dict(np.load(file))
        self._labels: list[str] = stored["labels"].tolist()
        self._rarity = stored["rarity"].astype(np.float32)
        kind = "both" if embedder else "words"
        # For each feature, a run of labels and their weights.
        self._starts = np.concatenate(([0], np.cumsum(stored[f"{kind} counts"], dtype=np.intp)))
        self._columns, self._weights = stored[f"{kind} labels"], stored[f"{kind} weights"]
        self._bias, self._meaning = stored[f"{kind} bias"], stored["meaning"].astype(np.float32)
        self._remark, self._remark_bias = stored["remark"], float(stored["remark bias"])

    def remark(self, words: Words) -> float:
        """For the words after the wake word. Above zero, that was likely only their subject."""
        which, amounts = remark_features(words)
        return float(self._remark[which] @ amounts) + self._remark_bias

    def scores(self, words: Words, text: str) -> dict[str, float]:
        """`words` has names replaced by one token. `text` is the sentence as it was said."""
        which, amounts = weighted(features(words), self._rarity)
        sizes = self._starts[which + 1] - self._starts[which]
        runs = np.arange(sizes.sum()) + np.repeat(self._starts[which + 1] - sizes.cumsum(), sizes)
        terms = self._weights[runs] * np.repeat(amounts, sizes)
        scores = self._bias + np.bincount(self._columns[runs], terms, len(self._labels))
        if self.embedder:
            scores += self._meaning @ self.embedder.embed(text)
        return dict(zip(self._labels, scores.tolist(), strict=True))


@cache
def load(extra_models: Path) -> Classifier:
    """With MiniLM if it is installed and works, and otherwise without."""
    return Classifier(embedder.load(extra_models))
