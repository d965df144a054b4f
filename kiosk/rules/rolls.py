"""Reading an action roll, and the Reckoning that may follow."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from kiosk.rules.dice import RuleError, checked, highest_odds
from kiosk.rules.house import STANDARD, HouseRules
from kiosk.rules.pools import Action


class Difficulty(StrEnum):
    """Hard takes 1 from the kept die and Dire takes 2."""

    NORMAL = "normal"
    HARD = "hard"
    DIRE = "dire"

    def apply(self, die: int) -> int:
        """The die after the penalty, never below 1."""
        return max(1, die - _PENALTIES[self])


_PENALTIES = {Difficulty.NORMAL: 0, Difficulty.HARD: 1, Difficulty.DIRE: 2}


class Outcome(StrEnum):
    """How an action went."""

    CRITICAL = "critical"
    SUCCESS = "success"
    PARTIAL = "partial"
    FAILURE = "failure"


class Reckoning(StrEnum):
    """What a patron does about a loophole or a breach."""

    NARROWING = "narrowing"
    TITHE = "tithe"
    FRAYING = "fraying"
    SEVERANCE = "severance"


@dataclass(frozen=True)
class Roll:
    """`highest` is the natural die kept; `result` is that die after Hard or Dire."""

    dice: tuple[int, ...]
    highest: int
    result: int
    outcome: Outcome


def read_roll(
    dice: Sequence[int], difficulty: Difficulty = Difficulty.NORMAL, house: HouseRules = STANDARD
) -> Roll:
    """Keep the highest die of a pool and read it."""
    if not dice:
        raise RuleError("A pool has at least one die.")
    highest = max(map(checked, dice))
    result = Difficulty(difficulty).apply(highest)
    if result == 6:
        outcome = Outcome.CRITICAL
    elif result == 5:
        outcome = Outcome.SUCCESS
    elif result == 1 and (len(dice) == 1 or house.plain_ones):
        outcome = Outcome.FAILURE
    else:
        outcome = Outcome.PARTIAL
    return Roll(tuple(dice), highest, result, outcome)


def reckoning_follows(action: Action, highest: int, arbiter: int | None = None) -> bool:
    """Whether a Reckoning is due. `highest` is the natural die, before Hard or Dire."""
    if action != Action.GREY:
        return action == Action.BINDING
    if arbiter is None:
        raise RuleError("A Grey roll needs its Arbiter Die.")
    return checked(arbiter) > checked(highest)


def read_reckoning(die: int) -> Reckoning:
    """The Reckoning table."""
    if checked(die) <= 4:
        return Reckoning.NARROWING if die <= 2 else Reckoning.TITHE
    return Reckoning.FRAYING if die == 5 else Reckoning.SEVERANCE


def outcome_odds(
    size: int, difficulty: Difficulty = Difficulty.NORMAL, house: HouseRules = STANDARD
) -> dict[Outcome, Fraction]:
    """The exact chance of each outcome for a pool of `size` dice."""
    odds = dict.fromkeys(Outcome, Fraction(0))
    for face, chance in highest_odds(size).items():
        odds[read_roll([face] * size, difficulty, house).outcome] += chance
    return odds


def reckoning_odds(action: Action, size: int) -> Fraction:
    """The exact chance that this action, with `size` dice, brings a Reckoning."""
    if action != Action.GREY:
        return Fraction(action == Action.BINDING)
    beaten = (chance * Fraction(6 - face, 6) for face, chance in highest_odds(size).items())
    return sum(beaten, Fraction(0))
