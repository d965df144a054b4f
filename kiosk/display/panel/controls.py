"""The eight buttons, and the timing of holds and repeats."""

from enum import StrEnum
from typing import Literal

HOLD = 0.7  # seconds that Back, or Previous and Next together, must be held
REPEAT_AFTER = 0.4
REPEAT_EVERY = 0.11


class Button(StrEnum):
    """A button of the panel, whether pressed by switch, key or touch."""

    ORACLE = "oracle"
    SPARK = "spark"
    ROLL = "roll"
    TALK = "talk"
    PREVIOUS = "previous"
    NEXT = "next"
    OK = "ok"
    BACK = "back"


SHORTCUTS = (Button.ORACLE, Button.SPARK, Button.ROLL)
# Previous or Next kept down, Back kept down, and Previous and Next kept down together.
Hold = Literal["previous", "next", "back", "both"]


class Holds:
    """Times the buttons that are down. A press acts at once; a hold is a later, extra event."""

    def __init__(self) -> None:
        self._due: dict[Hold, float] = {}

    def down(self, button: Button, now: float) -> None:
        if button is Button.BACK:
            self._due["back"] = now + HOLD
        elif button in (Button.PREVIOUS, Button.NEXT):
            other: Hold = "next" if button is Button.PREVIOUS else "previous"
            if self._due.pop(other, None) is not None:
                self._due["both"] = now + HOLD
            else:
                self._due["previous" if other == "next" else "next"] = now + REPEAT_AFTER

    def up(self, button: Button) -> None:
        ended = (button, "both") if button in (Button.PREVIOUS, Button.NEXT) else (button,)
        self._due = {hold: due for hold, due in self._due.items() if hold not in ended}

    def due(self, now: float) -> list[Hold]:
        ripe = [hold for hold, due in self._due.items() if due <= now]
        for hold in ripe:
            if hold in ("previous", "next"):
                self._due[hold] = now + REPEAT_EVERY
            else:
                del self._due[hold]
        return ripe
