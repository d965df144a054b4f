"""The small drawings on slips, as masks."""

import math
import random
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from kiosk.art.pen import Pen, polar, symmetric
from kiosk.art.sigil import crack, sigil, wax
from kiosk.messages.reply import Die, Seal

_RAYS = 72
_CORNERS = ((29, 71), (71, 29), (29, 29), (71, 71), (29, 50), (71, 50))


@lru_cache(maxsize=32)
def die(shown: Die, size: int) -> Image.Image:
    """A die's face. Kept is solid, dropped hollow, the Arbiter's round, a Reckoning's octagonal."""
    pen = Pen(size)
    solid = shown.role in ("kept", "reckoning")
    if shown.role == "arbiter":
        pen.ring((50, 50), 47, 6)
    elif shown.role == "reckoning":
        pen.fill([polar(53, (n + 0.5) / 8) for n in range(8)])
    else:
        pen.fill(symmetric("M50 1 L20 1 Q1 1 1 20 L1 80 Q1 99 20 99"))
        if not solid:
            pen.fill(symmetric("M50 6 L21 6 Q6 6 6 21 L6 79 Q6 94 21 94"), cut=True)
    spread = 1 if shown.role in ("kept", "plain") else 0.9
    for x, y in _CORNERS[: shown.face // 2 * 2] + ((50, 50),) * (shown.face % 2):
        pen.disc((50 + (x - 50) * spread, 50 + (y - 50) * spread * 1.1), 8.6 * spread, cut=solid)
    return pen.mask()


def stamp(seal: Seal, size: int) -> Image.Image:
    mask = ImageChops.subtract(wax(seal, size), sigil(seal, size))
    if seal.broken:
        course = [(x * size, y * size) for x, y in crack(seal)]
        ImageDraw.Draw(mask).line(course, 0, max(2, size // 24), joint="curve")
    return mask


@lru_cache(maxsize=8)
def lozenge(size: int) -> Image.Image:
    pen = Pen(size)
    pen.fill([polar(50, n / 4) for n in range(4)])
    return pen.mask()


def wound_track(marked: int, size: int) -> Image.Image:
    """Four boxes, crossed off as on a character sheet."""
    step = size + size // 3
    track = Image.new("L", (3 * step + size, size))
    for stage in range(4):
        pen = Pen(size)
        pen.line("M6 6 L94 6 L94 94 L6 94 L6 6", 11)
        if stage < marked:
            pen.line("M10 10 L90 90", 20)
            pen.line("M90 10 L10 90", 20)
        track.paste(pen.mask(), (stage * step, 0))
    return track


def radiant(seal: Seal, size: int, width: int) -> Image.Image:
    """The wax seal among rays, which also stop the secret from showing through the cover."""
    over, centre = 2, (width, size)
    rays = Image.new("L", (width * over, size * over))
    for n in range(_RAYS):
        turn, share = n / _RAYS, (1, 0.72, 0.86, 0.72)[n % 4]
        # Each ray ends on an ellipse as wide as the paper.
        reach = share / math.hypot(
            math.sin(turn * math.tau) / width, math.cos(turn * math.tau) / size
        )
        if reach > size * 1.16:
            root = polar(size * 1.04, turn, centre)
            sides = [polar(3.4, turn + side, root) for side in (0.25, -0.25)]
            ImageDraw.Draw(rays).polygon([*sides, polar(reach, turn, centre)], 255)
    rays = rays.reduce(over)
    rays.paste(255, ((width - size) // 2, 0), stamp(seal, size))
    return rays


def maze(size: tuple[int, int], tile: int, chance: random.Random) -> Image.Image:
    """A pattern of random arcs, dense enough that print cannot be read through it."""

    def arcs(x: int, y: int) -> int:
        nearest = min(math.hypot(x + 0.5, y + 0.5), math.hypot(tile - x - 0.5, tile - y - 0.5))
        return 255 * (abs(nearest / tile - 0.5) < 0.16)

    one = Image.frombytes(
        "L", (tile, tile), bytes(arcs(x, y) for y in range(tile) for x in range(tile))
    )
    tiles = (one, one.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    pattern = Image.new("L", size)
    for y in range(0, size[1], tile):
        for x in range(0, size[0], tile):
            pattern.paste(tiles[chance.random() < 0.5], (x, y))
    frame = (0, 0, size[0] - 1, size[1] - 1)
    ImageDraw.Draw(pattern).rectangle(frame, outline=255, width=4)
    return pattern
