"""The [printer] settings."""

from typing import Literal

from msgspec import Struct


class PrinterSettings(Struct, frozen=True):
    target: str = "virtual"
    paper: Literal[58, 80] = 58
    # The kinds of slip that print unasked. Sealed slips always do.
    automatic: tuple[str, ...] = ("spark",)
