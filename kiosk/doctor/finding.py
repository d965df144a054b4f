"""What one check found."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

State = Literal["failed", "warning", "skipped", "ok"]


class Finding(Struct, frozen=True):
    name: str
    state: State
    detail: str
    remedy: str = ""


def read(path: Path) -> str:
    """One of the kernel's small files, or nothing if this computer has no such thing."""
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
