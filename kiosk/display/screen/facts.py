"""Short facts, each behind its icon, fitted into the room that a tile has left."""

from collections.abc import Sequence

from pygame import Rect

from kiosk.art.text import Font
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Canvas, clamp, cut_left, cut_top, wrap
from kiosk.display.screen.theme import Colour

Fact = tuple[str, str, Colour]  # an icon, its words and their colour


def _indent(font: Font) -> int:
    return font.size * 5 // 4


def height_of(facts: Sequence[Fact], font: Font, width: int) -> int:
    lines = (wrap(font, words[:300], width - _indent(font)) for _, words, _ in facts)
    return sum(map(len, lines)) * font.height


def width_of(facts: Sequence[Fact], font: Font) -> int:
    return sum(font.width(w) + _indent(font) + font.size // 2 for _, w, _ in facts) - font.size // 2


def in_a_line(canvas: Canvas, facts: Sequence[Fact], strip: Rect, font: Font) -> None:
    """Facts side by side. The short ones keep their length, and the long share what is left."""
    facts, strip = [fact for fact in facts if fact[1]], strip.copy()
    extra = _indent(font) + font.size // 2
    if width_of(facts, font) > strip.w:
        facts = facts[: max(1, strip.w // (extra + 3 * font.size))]
    wants = [font.width(words[:80]) + extra for _, words, _ in facts]
    room = strip.w + font.size // 2
    for number, place in enumerate(sorted(range(len(facts)), key=wants.__getitem__)):
        wants[place] = min(wants[place], room // (len(facts) - number))
        room -= wants[place]
    for (sign, words, colour), width in zip(facts, wants, strict=True):
        cell = cut_left(strip, width)
        cell.w -= font.size // 2
        _sign(canvas, sign, cut_left(cell, _indent(font)), font)
        canvas.line(font, words, cell, colour)


def in_lines(canvas: Canvas, facts: Sequence[Fact], area: Rect, font: Font) -> None:
    """Draw a fact to a line, wrapping long ones. If lines run out, the rest share the last."""
    spare = area.h // font.height - len(facts)
    alone = facts if spare >= 0 else facts[: max(0, area.h // font.height - 1)]
    for sign, words, colour in alone:
        lines = clamp(font, words, area.w - _indent(font), 1 + max(0, spare))
        spare -= len(lines) - 1
        rect = cut_top(area, len(lines) * font.height)
        _sign(canvas, sign, cut_left(rect, _indent(font)), font)
        canvas.lines(font, lines, rect, colour)
    if area.h >= font.height:
        in_a_line(canvas, facts[len(alone) :], cut_top(area, font.height), font)


def _sign(canvas: Canvas, sign: str, rect: Rect, font: Font) -> None:
    size = font.size * (6 if sign == "lozenge" else 9) // 10
    colour = theme.EMBER if sign == "seal" else theme.GOLD
    canvas.icon(sign, (rect.x + font.size // 2, rect.y + font.height // 2), size, colour)
