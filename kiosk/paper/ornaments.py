"""The small drawings on slips, as masks."""

import random
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from kiosk.art.pen import Pen, polar
from kiosk.art.sigil import crack, sigil, wax
from kiosk.dialog.reply import Die, Seal

_CORNERS = ((29, 71), (71, 29), (29, 29), (71, 71), (29, 50), (71, 50))


@lru_cache(maxsize=32)
def die(shown: Die, size: int) -> Image.Image:
    """A kept die is solid and a dropped one hollow. The Arbiter's is round, a Reckoning's cut."""
    pen = Pen(size)
    solid = shown.role in ("kept", "reckoning")
    if shown.role == "arbiter":
        pen.ring((50, 50), 47, 6)
    elif shown.role == "reckoning":
        pen.fill([polar(53, (n + 0.5) / 8) for n in range(8)])
    else:
        for margin, cut in ((0, False),) if solid else ((0, False), (5, True)):
            pen.line("M18 18 L82 18 L82 82 L18 82 L18 18", 34 - 2 * margin, cut)
            pen.fill("M18 18 L82 18 L82 82 L18 82", cut)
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


def maze(size: tuple[int, int], tile: int, chance: random.Random) -> Image.Image:
    """Random arcs, as close and as curved as print, so that print cannot be read through them."""
    pen = Pen(tile)
    for corner in ((0, 0), (100, 100)):
        pen.ring(corner, 50, 39)
    one = pen.mask()
    tiles = (one, one.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    pattern = Image.new("L", size)
    for y in range(0, size[1], tile):
        for x in range(0, size[0], tile):
            pattern.paste(tiles[chance.random() < 0.5], (x, y))
    ImageDraw.Draw(pattern).rectangle((0, 0, size[0] - 1, size[1] - 1), outline=255, width=3)
    return pattern
