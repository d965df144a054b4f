"""The [screen] and [buttons] settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

Pin = Annotated[int, Meta(ge=0, le=27)]


class ScreenSettings(Struct, frozen=True):
    large_text: bool = False
    reduced_motion: bool = False
    rotation: Literal[0, 90, 180, 270] = 0  # clockwise
    idle_minutes: Annotated[int, Meta(ge=0, le=1440)] = 5  # 0: never rest


class ButtonSettings(Struct, frozen=True):
    """BCM pin numbers."""

    oracle: Pin = 5
    spark: Pin = 6
    roll: Pin = 12
    talk: Pin = 13
    previous: Pin = 23
    next: Pin = 24
    ok: Pin = 25
    back: Pin = 27

    def __post_init__(self) -> None:
        taken: dict[int, str] = {}
        for name, pin in structs.asdict(self).items():
            if taken.setdefault(pin, name) != name:
                raise ValueError(f"{taken[pin]} and {name} are both on pin {pin}.")
