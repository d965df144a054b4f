"""The odds that Vosk puts on words before it hears them, so that they can be taken out again."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable

_END = ""
_WEIGHT = 0.9  # of these odds in a reading's score


class BigramPrior:
    """Vosk keeps only how often one word follows another in a grammar's lines.

    That favours a short phrase over a long one, and "read my grant" over "roll my grant".
    """

    def __init__(self, lines: Iterable[str]) -> None:
        rows = [(*line.split(), _END) for line in lines]
        self._words = Counter(word for row in rows for word in row)
        self._pairs = Counter(pair for row in rows for pair in itertools.pairwise(row))
        self._total = self._words.total()

    def cost(self, words: tuple[str, ...]) -> float:
        """What the grammar takes off the score of a reading with just these words."""
        chances = [self._alone(words[0])]
        for pair in itertools.pairwise((*words, _END)):
            # Half of each word's chance is held back for pairs that no line has.
            seen = self._pairs[pair] / self._words[pair[0]] / 2
            chances.append(max(seen, self._alone(pair[1]) / 2))
        return -_WEIGHT * sum(map(math.log, chances))

    def _alone(self, word: str) -> float:
        return self._words[word] / self._total / 2
