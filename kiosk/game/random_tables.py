"""A table of the players' own, rolled with six-sided dice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Band:
    """A table's entry, and the range of rolls that gives it."""

    low: int
    high: int
    words: str


@dataclass(frozen=True)
class Table:
    """A random table, and how dice are read for it.

    `even` runs from 1, `sum` adds the dice, and `d66` reads two dice as tens and ones.
    """

    bands: tuple[Band, ...]
    scheme: Literal["even", "sum", "d66"]
    title: str = ""  # a first line that was taken for one, and so is never rolled

    @property
    def dice(self) -> int:
        if self.scheme == "even":
            return next(count for count in range(1, 99) if 6**count >= self.bands[-1].high)
        return self.bands[0].low if self.scheme == "sum" else 2

    @property
    def weights(self) -> list[int]:
        """In how many ways each band can come up."""
        if self.scheme == "even":
            return [band.high - band.low + 1 for band in self.bands]
        ways = Counter([0])
        for place in range(self.dice):
            worth = 10 if self.scheme == "d66" and not place else 1
            faces = [Counter({t + n * worth: w for t, w in ways.items()}) for n in range(1, 7)]
            ways = sum(faces, Counter())
        return [sum(ways[n] for n in range(band.low, band.high + 1)) for band in self.bands]

    def read(self, dice: Sequence[int]) -> str | None:
        """The entry for these dice, or None if they must be rerolled to keep the odds even."""
        if self.scheme == "sum":
            value = sum(dice)
        elif self.scheme == "d66":
            value = 10 * dice[0] + dice[1]
        else:
            throw = sum((die - 1) * 6**place for place, die in enumerate(reversed(dice)))
            value = throw // (6 ** len(dice) // self.bands[-1].high) + 1
        return next((band.words for band in self.bands if band.low <= value <= band.high), None)
