"""The tables of The Solo."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.rules.dice import checked


class Likelihood(StrEnum):
    """How likely a yes is, set before the die is rolled."""

    ALMOST_CERTAIN = "almost certain"
    LIKELY = "likely"
    EVEN_ODDS = "even odds"
    UNLIKELY = "unlikely"
    REMOTE = "remote"

    @property
    def threshold(self) -> int:
        """The lowest die that says yes."""
        return list(Likelihood).index(self) + 2


@dataclass(frozen=True)
class Answer:
    """What the Oracle said."""

    die: int
    yes: bool
    twist: bool
    opportunity: bool


def ask_oracle(likelihood: Likelihood, die: int) -> Answer:
    """Read the Oracle's die. A 1 is always a Twist, and a 6 always an opportunity."""
    return Answer(die, checked(die) >= Likelihood(likelihood).threshold, die == 1, die == 6)


_SPARK_ROWS = (
    ("Debt", "Stranger", "Ruin"),
    ("Betrayal", "Hunger", "Sanctuary"),
    ("Memory", "Pursuit", "Offering"),
    ("Silence", "Contract", "Flame"),
    ("Bone", "Threshold", "Voice"),
    ("Shadow", "Oath", "Return"),
)
SPARK_WORDS = tuple(word for row in _SPARK_ROWS for word in row)


def spark(first: int, second: int) -> str:
    """The Spark word. The first die picks the column and the second the row."""
    return _SPARK_ROWS[checked(second) - 1][(checked(first) - 1) // 2]


class Disposition(StrEnum):
    """How someone first meets you."""

    HOSTILE = "hostile"
    SUSPICIOUS = "suspicious"
    INDIFFERENT = "indifferent"
    CAUTIOUS = "cautious"
    HELPFUL = "helpful"
    ENTANGLED = "entangled"


def read_disposition(die: int) -> Disposition:
    """The disposition table."""
    return list(Disposition)[checked(die) - 1]


def interrupt_due(scenes_closed: int) -> bool:
    """Whether closing this many scenes, filler aside, calls for the Interrupt die."""
    return scenes_closed > 0 and scenes_closed % 3 == 0


def interrupts(die: int) -> bool:
    """Whether the Interrupt die brings something back."""
    return checked(die) <= 2


def hidden_candidate(die: int) -> int:
    """Which of a Desperate Deal's three candidates binds, counted from 0."""
    return (checked(die) - 1) // 2
