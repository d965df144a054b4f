"""Dice with pips. Each role has its own shape as well as its own colour."""

import math
from functools import lru_cache

import pygame
from PIL import Image, ImageFilter

from kiosk.art.pen import Pen
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Canvas
from kiosk.display.screen.sprites import inked, shaded, surface
from kiosk.messages.reply import Die

_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}
_ROUNDED = "M20 2 L80 2 Q98 2 98 20 L98 80 Q98 98 80 98 L20 98 Q2 98 2 80 L2 20 Q2 2 20 2"
_BEVELLED = "M20 2 L80 2 L98 20 L98 80 L80 98 L20 98 L2 80 L2 20 L20 2"
_NOTCHED = "M16 2 L84 2 Q85 15 98 16 L98 84 Q85 85 84 98 L16 98 Q15 85 2 84 L2 16 Q15 15 16 2"
# Outline, the colours of its top and bottom, its edge and its pips.
_LOOKS = {
    "kept": (_ROUNDED, (252, 244, 222), (216, 196, 152), (255, 248, 230), theme.INK),
    "plain": (_ROUNDED, (54, 45, 38), (36, 30, 26), (104, 88, 66), theme.FADED),
    "arbiter": (_BEVELLED, (172, 36, 36), (104, 14, 20), theme.GOLD, theme.PARCHMENT),
    "reckoning": (_NOTCHED, (40, 16, 16), (14, 8, 8), theme.EMBER, theme.EMBER),
}
CAPTIONS = {"arbiter": "Arbiter", "reckoning": "Reckoning"}


@lru_cache(maxsize=24)
def _blank(role: str, size: int) -> Image.Image:
    outline, top, bottom, edge, _ = _LOOKS[role]
    body, rim = Pen(size), Pen(size)
    body.fill(outline)
    rim.line(outline, max(2.4, 110 / size))
    image = shaded(body.mask(), top, bottom)
    image.alpha_composite(inked(rim.mask(), edge))
    return image


@lru_cache(maxsize=64)
def sprite(die: Die, size: int) -> pygame.Surface:
    pips = Pen(size)
    radius = 9.2 if size >= 32 else 11.5  # a small die needs bolder pips
    for x, y in _PIPS[die.face]:
        pips.disc(
            (50 + 2.2 * (radius + 1) * x, 50 + 2.2 * (radius + 1) * y),
            radius * (1.35 if die.face == 1 else 1),
        )
    return surface(
        Image.alpha_composite(_blank(die.role, size), inked(pips.mask(), _LOOKS[die.role][4]))
    )


@lru_cache(maxsize=8)
def halo(size: int) -> pygame.Surface:
    """A glow to go behind something `size` across."""
    small = Image.new("L", (48, 48))
    small.paste(105, (12, 12, 36, 36))
    light = small.filter(ImageFilter.GaussianBlur(4))
    return surface(inked(light.resize((size * 2,) * 2, Image.Resampling.BILINEAR), theme.GOLD))


def draw(canvas: Canvas, die: Die, centre: tuple[int, int], size: int, place: int = 0) -> None:
    """Draw a die, tumbling while the card animates. `place` varies the tumble from die to die."""
    left = 1 - min(1.0, canvas.motion / (0.7 + 0.1 * (place % 4)))
    if not left:
        if die.role == "kept":
            canvas.stamp(halo(size), centre)
        canvas.stamp(sprite(die, size), centre)
        return
    way = 1 if place % 2 else -1
    turning = Die((die.face - 1 + int(left * left * 5) * (2 * way + 3)) % 6 + 1, die.role)
    turned = pygame.transform.rotozoom(sprite(turning, size), way * 250 * left * left, 1 - left / 4)
    hop = abs(math.sin(left * math.tau)) * left * size / 4
    canvas.stamp(turned, (centre[0] - round(left * left * size * 0.6), centre[1] - round(hop)))
