"""Smooth drawing on a square of 100 by 100, rendered as a mask of any size."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

Point = tuple[float, float]

_STEPS = 14  # straight pieces to a curve


def polar(radius: float, turn: float, centre: Point = (50, 50)) -> Point:
    """The point `turn` of a full circle clockwise from the top."""
    angle = turn * math.tau
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def mirrored(points: Sequence[Point]) -> list[Point]:
    return [(100 - x, y) for x, y in points]


def path(commands: str) -> list[Point]:
    """The points along an SVG path of absolute M, L, Q and C commands."""
    points: list[Point] = []
    for command in re.split("[MLQC]", commands)[1:]:
        numbers = [float(number) for number in command.split()]
        controls = list(zip(numbers[::2], numbers[1::2], strict=True))
        if len(controls) == 1:
            points += controls
        else:
            curve = [points[-1], *controls]
            points += [_along(curve, step / _STEPS) for step in range(1, _STEPS + 1)]
    return points


def symmetric(half: str) -> list[Point]:
    """A closed outline, made from the path of one half and its mirror image."""
    points = path(half)
    return points + mirrored(points)[::-1]


def _along(curve: list[Point], share: float) -> Point:
    while len(curve) > 1:
        curve = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise(curve)
        ]
    return curve[0]


class Pen:
    """Draws an antialiased mask. With `cut`, a method erases instead of drawing."""

    def __init__(self, size: int) -> None:
        self._size = max(1, size)
        self._over = 4 if size <= 256 else 2
        self._scale = self._size * self._over / 100
        self._image = Image.new("L", (self._size * self._over,) * 2)
        self._draw = ImageDraw.Draw(self._image)

    def fill(self, outline: str | Sequence[Point], cut: bool = False) -> None:
        self._draw.polygon(self._scaled(outline), 0 if cut else 255)

    def line(self, course: str | Sequence[Point], width: float, cut: bool = False) -> None:
        points = path(course) if isinstance(course, str) else course
        thickness = max(1, round(width * self._scale))
        self._draw.line(self._scaled(points), 0 if cut else 255, thickness)
        for point in points:
            self.disc(point, width / 2, cut)

    def disc(self, centre: Point, radius: float, cut: bool = False) -> None:
        self._draw.ellipse(self._around(centre, radius), 0 if cut else 255)

    def ring(self, centre: Point, radius: float, width: float, cut: bool = False) -> None:
        self._draw.ellipse(
            self._around(centre, radius + width / 2),
            outline=0 if cut else 255,
            width=max(1, round(width * self._scale)),
        )

    def mask(self) -> Image.Image:
        return self._image.reduce(self._over)

    def _around(self, centre: Point, radius: float) -> tuple[float, float, float, float]:
        x, y, reach = centre[0] * self._scale, centre[1] * self._scale, radius * self._scale
        reach = max(0.0, reach - 0.5)
        return x - reach, y - reach, x + reach, y + reach

    def _scaled(self, points: str | Sequence[Point]) -> list[Point]:
        points = path(points) if isinstance(points, str) else points
        return [(x * self._scale, y * self._scale) for x, y in points]
