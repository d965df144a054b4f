"""The seal of one Deal, drawn from its public fields alone. Masks are square and cached."""

import hashlib
import math
import random
from functools import lru_cache

from PIL import Image

from kiosk.art.pen import Pen, Point, path, polar
from kiosk.messages.reply import Seal


def chance_for(seal: Seal, part: str) -> random.Random:
    """A generator that is seeded by the seal, so that its drawing never changes.

    Use only `.random()`: Python keeps that sequence the same from version to version.
    """
    name = f"{part}\0{seal.number}\0{seal.patron}\0{seal.owner}"
    return random.Random(hashlib.sha256(name.encode(errors="replace")).digest())


@lru_cache(maxsize=8)
def wax(seal: Seal, size: int) -> Image.Image:
    """The outline of the blob of wax. `sigil` at the same size fits inside it."""
    chance = chance_for(seal, "wax")
    waves = [
        (count, chance.random(), depth) for count, depth in ((3, 1), (5, 1.2), (8, 1), (13, 0.5))
    ]
    pen = Pen(size)
    pen.fill(
        [
            polar(
                46
                + sum(
                    depth * math.sin(math.tau * (count * n / 180 + at))
                    for count, at, depth in waves
                ),
                n / 180,
            )
            for n in range(180)
        ]
    )
    return pen.mask()


# Half of an ornament, from the arm outward: x is across the arm, and y is along it.
_CROSSINGS = (
    "M0 0 L5 0",
    "M0 -2 L4.6 2",
    "M0 2 L4.6 -1.5",
    "M0 -2 Q5 -2 5 2.6",
    "M0 1.5 Q5 1.5 5 -2.4",
    "M0 -4 L3.8 0 L0 4",
)


@lru_cache(maxsize=8)
def sigil(seal: Seal, size: int) -> Image.Image:
    """The design stamped in the wax: a beaded ring around a wheel of spokes."""
    chance = chance_for(seal, "sigil")

    def pick(count: int) -> int:
        return int(chance.random() * count)

    pen = Pen(size)
    arms = 3 + pick(5)
    pen.ring((50, 50), 39, 1.6)
    pen.ring((50, 50), 32, 1.2)
    beads = arms * (28 // arms)
    for n in range(beads):
        pen.disc(polar(35.5, n / beads), 1.25)
    crossing, tip, between = path(_CROSSINGS[pick(len(_CROSSINGS))]), pick(4), pick(4)
    web, heart, turned = pick(3), pick(3), pick(2) / 2 / arms
    for arm in range(arms):
        turn, half = arm / arms + turned, 0.5 / arms
        pen.line([(50, 50), polar(25, turn)], 2)
        for side in (1, -1):
            pen.line(
                [polar(x * side, turn + 0.25, polar(17.5 + y, turn)) for x, y in crossing], 1.8
            )
        _finial(pen, turn, 26, tip, 1)
        _finial(pen, turn + half, 25.5 if arms > 4 else 22, between, 0.65 if arms > 4 else 1.1)
        if web == 1:
            pen.line([polar(9, turn), polar(16, turn + half), polar(9, turn + 2 * half)], 1.6)
    if web == 2:
        pen.ring((50, 50), 10.5, 1.6)
    pen.disc((50, 50), 5.6, cut=heart == 0)
    pen.disc((50, 50), (2.8, 3.8, 2.2)[heart], cut=heart != 0)
    return pen.mask()


def _finial(pen: Pen, turn: float, reach: float, kind: int, scale: float) -> None:
    """The ornament at the end of a spoke: a bead, a ring, a lozenge or a crescent."""
    at = polar(reach, turn)
    if kind == 0:
        pen.disc(at, 2.6 * scale)
    elif kind == 1:
        pen.disc(at, 3.6 * scale)
        pen.disc(at, 1.8 * scale, cut=True)
    elif kind == 2:
        pen.fill([polar((3, 4.6)[n % 2 == 0] * scale, turn + n / 4, at) for n in range(4)])
    else:
        pen.disc(at, 4.2 * scale)
        pen.disc(polar(reach + 1.9 * scale, turn), 3.2 * scale, cut=True)


def crack(seal: Seal) -> list[Point]:
    """Where the wax breaks, from top to bottom, as fractions of its size."""
    chance = chance_for(seal, "crack")
    return [
        (0.56 - 0.015 * n + (-1) ** n * (0.015 + 0.05 * chance.random()), n / 8) for n in range(9)
    ]
