"""Six-sided dice."""

import random
from collections import deque
from collections.abc import Iterable
from fractions import Fraction

FACES = range(1, 7)


class RuleError(ValueError):
    """The rules do not allow this. The message gives the rule in plain words."""


def checked(die: int) -> int:
    if type(die) is not int or die not in FACES:
        raise RuleError(f"A die shows 1 to 6, not {die!r}.")
    return die


def highest_odds(size: int) -> dict[int, Fraction]:
    """The chance that each face is the highest of `size` dice."""
    if size < 1:
        raise RuleError("A pool has at least one die.")
    return {face: Fraction(face**size - (face - 1) ** size, 6**size) for face in FACES}


class Dice:
    """Gives the scripted faces in order, then faces from `source` or the system's randomness."""

    def __init__(self, script: Iterable[int] = (), source: random.Random | None = None) -> None:
        self._script = deque(checked(die) for die in script)
        self._source = source or random.SystemRandom()
        self._seeded = source or random.Random(bytes(self._script))

    @property
    def scripted(self) -> bool:
        """Whether the next die comes from the script."""
        return bool(self._script)

    def roll(self) -> int:
        """One die."""
        return self._script.popleft() if self._script else self._source.randint(1, 6)

    def roll_other(self, sides: int) -> int:
        """A die of another size. The script holds six-sided dice, so it only seeds these."""
        return (self._seeded if self._script else self._source).randint(1, sides)
