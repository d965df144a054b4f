"""Entering words: typed, picked out on the on-screen keyboard, or counted off a prepared list."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from kiosk.display.panel import keyboard
from kiosk.display.panel.controls import Button
from kiosk.display.panel.view import Field, Legend
from kiosk.language.secrecy import may_be_secret
from kiosk.messages.request import Line, Request, answer

# For a typed phrase, which may carry several answers. A question brings its own limit.
LONGEST_LINE = 5000


@dataclass
class TextEntry:
    """Words being entered, and the state of the on-screen keyboard."""

    way: Literal["typed", "keys", "prepared", "lock"]
    text: str = ""
    limit: int = 0
    secret: bool = False
    verbatim: bool = True  # True if the words are only an answer, and never a command
    path: tuple[int, ...] = ()
    shifted: bool = False
    count: int = 0

    @property
    def capital(self) -> bool:
        """A sentence starts with a capital, and the capital key does the opposite."""
        return (not self.text or self.text.endswith((". ", "? ", "! "))) != self.shifted

    @property
    def empty(self) -> bool:
        return not (self.text or self.path or self.count)

    @property
    def field(self) -> Field:
        if self.way == "prepared":
            return Field(self.way, secret=True)
        if self.secret or (may_be_secret(self.text) and not self.verbatim):
            # The rarer keys lie deeper. Stopping the count at the third press hides that.
            step = min(len(self.path), 2)
            return Field(self.way, secret=True, begun=bool(self.text), step=step)
        return Field(self.way, self.text, self.limit, path=self.path, capital=self.capital)

    @property
    def legend(self) -> Legend:
        if self.way == "prepared":
            return Legend("Add 10", "Add 1", "Done", "Clear")
        if self.way == "lock":
            return Legend("Previous", "Next", "Done", "Clear" if self.text else "Cancel", "")
        if self.way == "typed":
            return Legend(ok="Enter", back="Leave")
        return Legend("Left", "Right", "Middle", "Erase" if self.text or self.path else "Leave")

    def press(self, button: Button) -> Request | Line | None:
        """Take Previous, Next, OK or a lock's button. Returns the words once they are finished."""
        if self.way == "keys":
            self.path += (keyboard.THIRDS.index(button),)
            reached = keyboard.follow(self.path)
            return self.strike(reached) if isinstance(reached, str) else None
        if button is Button.OK:
            return self._said()
        if self.way == "lock":
            self.text += f" {button}"
        if self.way == "prepared":
            self.count += 10 if button is Button.PREVIOUS else 1
        return None

    def strike(self, key: str) -> Request | Line | None:
        self.path = ()
        if key == keyboard.DONE:
            return self._said()
        if key == keyboard.CAPITAL:
            self.shifted = not self.shifted
        else:
            self.add(key.upper() if self.capital else key)
            self.shifted = False
        return None

    def add(self, text: str) -> None:
        kept = "".join(each for each in text if unicodedata.category(each) not in ("Cc", "Cs"))
        # A typist may not be looking, so their words run on, and are refused whole if too long.
        most = self.limit if self.limit and self.way == "keys" else LONGEST_LINE
        self.text = unicodedata.normalize("NFC", self.text + kept)[:most]

    def erase(self) -> None:
        if self.path:
            # A secret shows no cursor, so undo all the presses of its letter, not just one.
            self.path = () if self.secret else self.path[:-1]
        else:
            self.text, self.count = "" if self.way == "lock" else self.text[:-1], 0

    def _said(self) -> Request | Line | None:
        words = str(self.count) if self.count else self.text.strip()
        return (answer(words) if self.verbatim else Line(words)) if words else None
