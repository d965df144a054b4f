"""How to fold the sealed slip that has just been printed."""

from functools import lru_cache

import pygame
from pygame import Rect

from kiosk.art.pen import Pen
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Canvas, columns, cut_bottom, cut_left, cut_top, fit
from kiosk.display.screen.sprites import inked, surface

# For each step: the paper, the flap that moves, where the seal is, and the arrow with its head.
_PICTURES = (
    (
        "M14 2 L60 2 L60 64 L14 64",
        "M14 67 L60 67 L70 96 L4 96",
        18,
        "M76 86 C98 76 96 52 78 48",
        "M66 46 L82 38 L79 58",
    ),
    (
        "M14 14 L60 14 L60 56 L14 56",
        "M14 59 L60 59 L53 82 L21 82",
        35,
        "M62 80 C98 84 98 44 78 38",
        "M66 36 L82 28 L79 48",
    ),
    (
        "M14 42 L60 42 L60 86 L14 86",
        "M14 39 L60 39 L53 14 L21 14",
        64,
        "M62 16 C98 14 98 56 78 62",
        "M66 64 L82 72 L79 52",
    ),
)


@lru_cache(maxsize=3)
def _picture(step: int, size: int) -> pygame.Surface:
    sheet, flap, seal_at, arrow, head = _PICTURES[step % len(_PICTURES)]
    paper, moving, seal, gold = (Pen(size) for _ in range(4))
    paper.fill(sheet)
    moving.fill(flap)
    if step == 0:
        for y in (44, 50, 56):
            paper.line([(21, y), (53, y)], 2, cut=True)
        for x in range(0, 70, 8):
            moving.line([(x, 96), (x + 14, 67)], 3, cut=True)
    seal.disc((37, seal_at), 11)
    gold.line(arrow, 4)
    gold.fill(head)
    image = inked(paper.mask(), theme.PARCHMENT)
    for pen, colour in ((moving, theme.FADED), (seal, theme.WAX), (gold, theme.GOLD)):
        image.alpha_composite(inked(pen.mask(), colour))
    return surface(image)


def draw_folding(canvas: Canvas, steps: tuple[str, ...], area: Rect) -> None:
    """Draw the folding steps, cutting their room from the bottom of `area`."""
    m = canvas.m
    if area.w > m.px(560):
        cells = columns(cut_bottom(area, m.px(88)), len(steps), m.px(8))
    else:
        block = cut_bottom(area, m.px(48) * len(steps))
        cells = [cut_top(block, m.px(48)).inflate(0, -m.px(3)) for _ in steps]
    cut_bottom(area, m.px(8))
    for number, (step, cell) in enumerate(zip(steps, cells, strict=True)):
        canvas.plate(cell, theme.PLATE)
        cell.inflate_ip(-m.px(14), -m.px(4))
        size = min(cell.h - m.px(2), cell.w * 3 // 10)
        canvas.stamp(_picture(number, size), cut_left(cell, size + m.px(6)).center)
        fonts = [m.font("sans", points) for points in (17, 15, 14)]
        font, lines = fit(fonts, f"{number + 1}. {step}", cell.w, cell.h)
        cut_top(cell, (cell.h - len(lines) * font.height) // 2)
        canvas.lines(font, lines, cell, theme.PARCHMENT)
