"""The seal of one Deal, drawn from its public fields alone. Masks are square and cached."""

import hashlib
import math
import random
from functools import lru_cache

from PIL import Image

from kiosk.art.pen import Pen, Point, mirrored, polar
from kiosk.dialog.reply import Seal


def chance_for(seal: Seal, part: str) -> random.Random:
    """Use only `.random()`: Python keeps its sequence from version to version."""
    name = f"{part}\0{seal.number}\0{seal.patron}\0{seal.owner}"
    return random.Random(hashlib.sha256(name.encode(errors="replace")).digest())


@lru_cache(maxsize=8)
def wax(seal: Seal, size: int) -> Image.Image:
    """The pool of wax. `sigil` at the same size fits inside it."""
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


@lru_cache(maxsize=8)
def sigil(seal: Seal, size: int) -> Image.Image:
    """What the stamp leaves in the wax: a beaded ring around a stave with mirrored arms."""
    chance = chance_for(seal, "sigil")

    def pick(count: int) -> int:
        return int(chance.random() * count)

    pen = Pen(size)
    pen.ring((50, 50), 38.5, 1.5)
    pen.ring((50, 50), 31.5, 1)
    beads = 20 + 4 * pick(4)
    for n in range(beads):
        pen.disc(polar(35, n / beads), 1.1)
    pen.line("M50 29 L50 71", 2.4)
    first = pick(len(_ARMS))
    second = (first + 1 + pick(len(_ARMS) - 1)) % len(_ARMS)
    for arm, y, way, reach in ((first, 46, -1, 17 + pick(3)), (second, 55, 1, 13 + pick(5))):
        points = [(50 + x * reach, y + dy * way * 12) for x, dy in _ARMS[arm]]
        tip = pick(3)
        for side in (points, mirrored(points)):
            pen.line(side, 2.2)
            _finial(pen, side[-1], tip)
    _finial(pen, (50, 27), 1 + pick(4))
    _finial(pen, (50, 73), 1 + pick(4))
    heart = pick(3)
    if heart:
        _finial(pen, (50, 50.5), heart + 1)
    return pen.mask()


def _curve(turns: float, rise: float) -> list[Point]:
    """An arm that bends outward and up through `turns` of a circle."""
    angles = [turns * math.tau * n / 16 for n in range(17)]
    return [(math.sin(angle), rise * (1 - math.cos(angle))) for angle in angles]


# From the stave outward: x as a share of the reach, y away from the middle.
_ARMS: tuple[list[Point], ...] = (
    [(0, 0), (1, 0), (1, 0.8)],
    [(0, 0), (0.95, 0.9)],
    [(0, 1), (1.1, 0.1)],
    [(0, 0), (0.5, 0.8), (1.1, 0.15)],
    [(0, 0.9), (0.55, 0.1), (1, 0.8)],
    [(0, 0.45), (1.1, 0.45)],
    _curve(0.25, 0.9),
    [(x, 1 - y) for x, y in _curve(0.25, 0.85)],
)


def _finial(pen: Pen, at: Point, kind: int) -> None:
    """How a stroke ends: plain, or in a bead, a ring, a lozenge or a crescent."""
    if kind == 1:
        pen.disc(at, 2.5)
    elif kind == 2:
        pen.disc(at, 3.7)
        pen.disc(at, 1.8, cut=True)
    elif kind == 3:
        pen.fill([polar(4.6, n / 4, at) for n in range(4)])
    elif kind == 4:
        pen.disc(at, 4.8)
        pen.disc((at[0], at[1] + math.copysign(2.4, at[1] - 50)), 3.8, cut=True)


def crack(seal: Seal) -> list[Point]:
    """Where the wax breaks, from top to bottom, in shares of its size."""
    chance = chance_for(seal, "crack")
    return [
        (0.56 - 0.015 * n + (-1) ** n * (0.015 + 0.05 * chance.random()), n / 8) for n in range(9)
    ]
