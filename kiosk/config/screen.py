"""The [screen] and [buttons] settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class ScreenSettings(Struct, frozen=True):
    large_text: bool = False
    reduced_motion: bool = False
    rotation: Literal[0, 90, 180, 270] = 0  # clockwise
    idle_minutes: Annotated[int, Meta(ge=0, le=1440)] = 5  # 0: never rest


class ButtonSettings(Struct, frozen=True):
    """BCM pin numbers."""

    oracle: int = 5
    spark: int = 6
    roll: int = 12
    talk: int = 13
    previous: int = 23
    next: int = 24
    ok: int = 25
    back: int = 27
