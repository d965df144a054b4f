"""A link for a phone: its QR code, and the same to type."""

from functools import lru_cache

import pygame
from msgspec.structs import replace
from pygame import Rect

from kiosk.art import qr
from kiosk.display.panel import View
from kiosk.display.screen import sprites, theme
from kiosk.display.screen.canvas import Canvas, cut_bottom, cut_left, cut_top, fit
from kiosk.display.screen.card import draw_card


def draw_link(canvas: Canvas, view: View, area: Rect) -> None:
    m, area, link = canvas.m, area.copy(), view.card.link
    fonts = [m.font("sans-bold", size) for size in (34, 28, 22, 16)]
    font, lines = fit(fonts, view.card.caption, area.w, fonts[0].height)
    canvas.lines(font, lines, cut_bottom(area, fonts[0].height), theme.GOLD, "centre")
    wide = area.w > area.h
    side = min(area.h, area.w // 2) if wide else min(area.w, area.h // 2)
    place = cut_left(area, side + m.px(24)) if wide else cut_top(area, side)
    canvas.stamp(_code(link, side), place.center)
    draw_card(canvas, replace(view, card=replace(view.card, link="")), area)


@lru_cache(maxsize=1)
def _code(link: str, most: int) -> pygame.Surface:
    mask = qr.code(link, most)
    surface = pygame.Surface(mask.size)
    surface.fill(theme.PARCHMENT)
    surface.blit(sprites.surface(sprites.inked(mask, theme.INK)), (0, 0))
    return surface
