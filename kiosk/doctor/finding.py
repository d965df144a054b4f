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


def read(path: Path) -> str:
    """The text of a file in /proc or /sys, or "" if this computer does not have it."""
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
