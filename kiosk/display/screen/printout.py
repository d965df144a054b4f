"""The virtual printer's slip, feeding down from the top of its place."""

from functools import lru_cache

import pygame
from PIL import Image, ImageDraw, ImageOps
from pygame import Rect

from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Canvas
from kiosk.display.screen.frame_state import Printout
from kiosk.display.screen.sprites import surface


@lru_cache(maxsize=1)
def _torn(printout: Printout, width: int, height: int) -> pygame.Surface:
    """As much of the slip as fits, with the teeth of the tear bar along its end."""
    assert printout.picture
    picture, margin, tooth = printout.picture, width // 16, max(3, width // 36)
    scale = (width - 2 * margin) / picture.width
    rows = min(picture.height, int((height - 2 * margin - tooth) / scale))
    print_ = picture.crop((0, 0, picture.width, rows)).convert("L")
    print_ = print_.resize(
        (width - 2 * margin, max(1, round(rows * scale))), Image.Resampling.HAMMING
    )
    sheet = ImageOps.expand(print_, (margin, margin, margin, margin + tooth), 255)
    image = ImageOps.colorize(sheet, theme.INK, (244, 238, 222)).convert("RGBA")
    teeth = [
        (x, sheet.height - tooth * (n % 2)) for n, x in enumerate(range(0, width + tooth, tooth))
    ]
    ImageDraw.Draw(image).polygon([*teeth, (width + tooth, sheet.height)], (0, 0, 0, 0))
    return surface(image)


def draw_printout(canvas: Canvas, printout: Printout, feed: float, area: Rect) -> None:
    if printout.picture is None:
        return
    m = canvas.m
    slip = _torn(printout, area.w - m.px(12), area.h - m.px(4))
    slot = Rect(area.x, area.y + (area.h - slip.get_height()) * 2 // 5, area.w, m.px(8))
    canvas.plate(slot, (0, 0, 0), theme.BRASS)
    hidden = round(slip.get_height() * (1 - feed) ** 2)
    showing = Rect(0, hidden, slip.get_width(), slip.get_height() - hidden)
    canvas.surface.blit(slip, (area.x + m.px(6), slot.centery), showing)
