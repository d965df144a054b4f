"""What one check found."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

State = Literal["failed", "warning", "skipped", "ok"]


class Finding(Struct, frozen=True):
    """The result of one check, with how to mend any fault."""

    name: str
    state: State
    detail: str
    remedy: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.detail} {self.remedy}".strip()


class LiveStatus(Struct, frozen=True):
    """What the running kiosk knows of its devices. `display` describes the screen.

    `buttons`, `microphone` and `speaker` each hold a fault's message, or are empty.
    """

    display: str
    buttons: str
    microphone: str
    speaker: str
    listening: bool
    frames: tuple[float, ...] = ()  # the seconds that each of the latest took to reach the screen


def read(path: Path) -> str:
    """The text of a file in /proc or /sys, or "" if this computer does not have it."""
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
