"""A surface to draw on, which keeps account of its text and of what can be touched."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import pygame
from msgspec import Struct
from pygame import Rect

from kiosk.art.fonts import Face
from kiosk.art.text import Align, Font, clusters
from kiosk.display.panel import Button, Tap
from kiosk.display.screen import sprites
from kiosk.display.screen.icons import icon
from kiosk.display.screen.lettering import QuickFont
from kiosk.display.screen.theme import RULE, Colour

# Lengths are written for 800x480. Text would be too small to read if it shrank any further.
_LEAST_SCALE = 0.72
_LARGE_TEXT = 1.25


class Metrics(Struct, frozen=True):
    """Scales lengths and fonts, which are written for 800x480, to the real screen."""

    scale: float
    large_text: bool = False

    @classmethod
    def of(cls, size: tuple[int, int], large_text: bool) -> "Metrics":
        return cls(max(_LEAST_SCALE, min(max(size) / 800, min(size) / 480)), large_text)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def font(self, face: Face, size: float, tracking: float = 0.0) -> Font:
        return QuickFont(face, self.px(size), tracking)

    def body(self, face: Face, size: float, tracking: float = 0.0) -> Font:
        """A font that grows with the large-text setting."""
        return self.font(face, size * (_LARGE_TEXT if self.large_text else 1), tracking)


class Written(NamedTuple):
    """A record of text that was drawn, so that tests can check clipping and contrast."""

    text: str
    rect: Rect
    colour: Colour
    ground: Colour


@lru_cache(maxsize=256)
def wrap(font: Font, text: str, width: int) -> tuple[str, ...]:
    return tuple(font.wrap(text, width)) if text else ()


@lru_cache(maxsize=256)
def shorten(font: Font, text: str, width: int) -> str:
    """One line, ending in an ellipsis if there was more."""
    # No letter is narrower than a fifth of its size, so the rest need not be measured.
    letters = clusters(" ".join(text.split())[: max(0, 5 * width // font.size) + 8])
    if font.width(whole := "".join(letters)) <= width:
        return whole
    fits, too_many = 0, len(letters)
    while too_many - fits > 1:
        middle = (fits + too_many) // 2
        if font.width("".join(letters[:middle]).rstrip() + "…") <= width:
            fits = middle
        else:
            too_many = middle
    return "".join(letters[:fits]).rstrip() + "…" if fits else ""


def clamp(font: Font, text: str, width: int, most: int) -> tuple[str, ...]:
    """At most so many lines, the last ending in an ellipsis if there was more."""
    if most <= 1:
        return (shorten(font, text, width),) if text and most == 1 else ()
    lines = wrap(font, text, width)
    if len(lines) <= most:
        return lines
    return *lines[: most - 1], shorten(font, f"{lines[most - 1]} {lines[most]}…", width)


def fit(fonts: Sequence[Font], text: str, width: int, height: int) -> tuple[Font, tuple[str, ...]]:
    """The first of the fonts in which the text fits, or as much as fits in the last."""
    for font in fonts[:-1]:
        hopeless = len(text) * font.size * 0.3 > width * (height // font.height)
        if not hopeless and len(lines := wrap(font, text, width)) * font.height <= height:
            return font, lines
    return fonts[-1], clamp(fonts[-1], text, width, height // fonts[-1].height)


def cut_top(rect: Rect, height: int) -> Rect:
    """Shrink `rect` in place by a strip at its top, and return the strip."""
    strip = Rect(rect.x, rect.y, rect.w, height)
    rect.y, rect.h = rect.y + height, rect.h - height
    return strip


def cut_bottom(rect: Rect, height: int) -> Rect:
    rect.h -= height
    return Rect(rect.x, rect.bottom, rect.w, height)


def cut_left(rect: Rect, width: int) -> Rect:
    strip = Rect(rect.x, rect.y, width, rect.h)
    rect.x, rect.w = rect.x + width, rect.w - width
    return strip


def cut_right(rect: Rect, width: int) -> Rect:
    rect.w -= width
    return Rect(rect.right, rect.y, width, rect.h)


def columns(rect: Rect, count: int, gap: int = 0) -> list[Rect]:
    edges = [rect.x + (rect.w + gap) * n // count for n in range(count + 1)]
    return [Rect(edges[n], rect.y, edges[n + 1] - edges[n] - gap, rect.h) for n in range(count)]


@dataclass
class Canvas:
    """One frame's surface, with a record of its text and its touch targets."""

    surface: pygame.Surface
    m: Metrics
    motion: float = 1.0
    pages: int = 1
    written: list[Written] = field(default_factory=list)
    targets: list[tuple[Rect, Tap | Button]] = field(default_factory=list)

    def write(
        self, font: Font, line: str, x: int, y: int, colour: Colour, alpha: int = 255
    ) -> None:
        if not line:
            return
        rect = Rect(x, y, font.width(line), font.height)
        red, green, blue, _ = self.surface.get_at(
            Rect(rect.center, (1, 1)).clamp(self.surface.get_rect()).topleft
        )
        self.written.append(Written(line, rect, colour, (red, green, blue)))
        sprite = sprites.lettering(font, line, colour)
        sprite.set_alpha(alpha)
        self.surface.blit(sprite, rect)

    def line(self, font: Font, text: str, rect: Rect, colour: Colour, align: Align = "left") -> int:
        """Draw one line, centred vertically and shortened to fit. Returns its width."""
        line = shorten(font, text, rect.w)
        self.lines(font, (line,), rect.move(0, (rect.h - font.height) // 2), colour, align)
        return font.width(line)

    def lines(
        self, font: Font, lines: Sequence[str], rect: Rect, colour: Colour, align: Align = "left"
    ) -> None:
        for number, line in enumerate(lines):
            spare = rect.w - font.width(line)
            x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
            self.write(font, line, x, rect.y + number * font.height, colour)

    def plate(
        self, rect: Rect, fill: Colour | None, edge: Colour | None = None, radius: float = 6
    ) -> None:
        sprites.plate(self.surface, rect, self.m.px(radius), fill, edge, self.m.px(1))

    def rule(self, left: int, right: int, y: int, colour: Colour = RULE) -> None:
        if right > left:
            self.surface.fill(colour, (left, y, right - left, self.m.px(0.9)))

    def stamp(self, sprite: pygame.Surface, centre: tuple[int, int]) -> None:
        self.surface.blit(sprite, sprite.get_rect(center=centre))

    def icon(self, name: str, centre: tuple[int, int], size: int, colour: Colour) -> None:
        self.stamp(icon(name, size, colour), centre)

    def touched(self, point: tuple[int, int]) -> Tap | Button | None:
        return next((target for rect, target in self.targets if rect.collidepoint(point)), None)
