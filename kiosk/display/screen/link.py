"""A link for a phone: its QR code, and the same address to type."""

from functools import lru_cache

import pygame
from msgspec.structs import replace
from pygame import Rect

from kiosk.display.panel import View
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Canvas, cut_bottom, cut_left, cut_top, fit
from kiosk.display.screen.card import draw_card


def draw_link(canvas: Canvas, view: View, area: Rect) -> None:
    m, area, link = canvas.m, area.copy(), view.card.link
    fonts = [m.font("sans-bold", size) for size in (34, 28, 22, 16)]
    address = link.removeprefix("http://")
    font, lines = fit(fonts, address, area.w, fonts[0].height)
    canvas.lines(font, lines, cut_bottom(area, fonts[0].height), theme.GOLD, "centre")
    wide = area.w > area.h
    side = min(area.h, area.w // 2) if wide else min(area.w, area.h // 2)
    place = cut_left(area, side + m.px(24)) if wide else cut_top(area, side)
    canvas.stamp(_code(link, side), place.center)
    draw_card(canvas, replace(view, card=replace(view.card, link="")), area)


@lru_cache(maxsize=1)
def _code(link: str, most: int) -> pygame.Surface:
    """Dark on light, with a margin and whole pixels to each square, as cameras need."""
    import qrcode

    code = qrcode.QRCode(border=3)
    code.add_data(link)
    rows = code.get_matrix()
    size = max(1, most // len(rows))
    surface = pygame.Surface((size * len(rows),) * 2)
    surface.fill(theme.PARCHMENT)
    for y, row in enumerate(rows):
        for x in (x for x, dark in enumerate(row) if dark):
            surface.fill(theme.INK, (x * size, y * size, size, size))
    return surface
