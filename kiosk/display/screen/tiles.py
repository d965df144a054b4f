"""Tiles for several characters or fighters at once: as large as fit, with no Binding cut short."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import Rect

from kiosk.art.text import Font
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Canvas, Metrics, cut_left, cut_right, cut_top
from kiosk.display.screen.facts import Fact, height_of, in_a_line, in_lines, width_of
from kiosk.display.screen.lettering import QuickFont

_SIZES = (26, 24, 22, 20, 19, 18, 17)  # of a Binding's letters, tried from the largest down
GROUNDS = (theme.PLATE, (50, 24, 24))
GUTTER = 26


class Tile(NamedTuple):
    """What a tile says. With no name, it is only a line over its lane."""

    name: str
    wounds: int = 0
    tags: tuple[Fact, ...] = ()  # short; beside the name if there is room
    terms: tuple[Fact, ...] = ()  # each on lines of its own
    stance: str = ""
    number: int = 0
    side: int = 0
    out: bool = False


class Type(NamedTuple):
    """The fonts and spacing of every tile on a screen."""

    name: Font
    stance: Font
    text: Font
    padding: int

    @classmethod
    def of(cls, m: Metrics, size: int) -> "Type":
        name, stance = m.body("serif-bold", size * 1.2), m.body("sans-bold", size)
        return cls(name, stance, m.body("sans", size), m.px(size / 6))


class Placed(NamedTuple):
    """A tile, and where it goes."""

    tile: Tile
    rect: Rect
    type_: Type


Lanes = Sequence[tuple[float, Sequence[Tile]]]  # each one's share of the width, and its tiles


def arrange(m: Metrics, ways: Sequence[Lanes], floor: Rect) -> list[list[Placed]]:
    """The largest type at which one of the ways fits on a page, or else pages of the first."""
    for size in _SIZES:
        for lanes in ways:
            if len(pages := _pages(m, lanes, floor, Type.of(m, size), whole=True)) == 1:
                return pages
    return _pages(m, ways[0], floor, Type.of(m, _SIZES[-1]), whole=False)


def in_two_lanes(tiles: Sequence[Tile]) -> Lanes:
    half = -(-len(tiles) // 2)
    return (0.5, tiles[:half]), (0.5, tiles[half:])


def _pages(m: Metrics, lanes: Lanes, floor: Rect, type_: Type, whole: bool) -> list[list[Placed]]:
    """With `whole`, none if anything would be cut short."""
    pages: list[list[Placed]] = [[]]
    room, gap, rest = floor.w - m.px(GUTTER) * (len(lanes) - 1), m.px(4), floor.copy()
    for share, tiles in lanes:
        lane = cut_left(rest, round(room * share))
        cut_left(rest, m.px(GUTTER))
        width = lane.w - 4 * type_.padding
        heights = [_height(each, type_, width) + gap for each in tiles]
        cramped = any(_spare(each, type_, width) < 0 and len(each.name) < 20 for each in tiles)
        if whole and (cramped or sum(heights) - gap > lane.h):
            return []
        for page, stack in enumerate(
            _stacks([min(h, lane.h + gap) for h in heights], lane.h + gap)
        ):
            pages += [[]] * (page == len(pages))
            area, named = lane.copy(), sum(bool(tiles[n].name) for n, _ in stack)
            extra = min((lane.h + gap - sum(h for _, h in stack)) // max(named, 1), m.px(40))
            for n, height in stack:
                rect = cut_top(area, height - gap + extra * bool(tiles[n].name))
                pages[page].append(Placed(tiles[n], rect, type_))
                cut_top(area, gap)
    return pages


def _stacks(heights: list[int], room: int) -> Iterator[list[tuple[int, int]]]:
    stack: list[tuple[int, int]] = []
    for n, height in enumerate(heights):
        if stack and sum(each for _, each in stack) + height > room:
            yield stack
            stack = []
        stack.append((n, height))
    yield stack


def _spare(tile: Tile, type_: Type, width: int) -> int:
    """What is left of the name's line."""
    taken = type_.name.width(tile.name) + type_.stance.width(tile.stance)
    return width - taken - type_.name.size * (3 + 2 * bool(tile.number))


def _tags_beside(tile: Tile, type_: Type, width: int) -> bool:
    return width_of(tile.tags, type_.text) + type_.text.size <= _spare(tile, type_, width)


def _tag_lines(tile: Tile, type_: Type, width: int) -> list[list[Fact]]:
    lines: list[list[Fact]] = []
    for tag in () if _tags_beside(tile, type_, width) else tile.tags:
        if lines and width_of([*lines[-1], tag], type_.text) <= width:
            lines[-1].append(tag)
        else:
            lines.append([tag])
    return lines


def _height(tile: Tile, type_: Type, width: int) -> int:
    terms = height_of(tile.terms, type_.text, width)
    if not tile.name:
        return terms
    tags = len(_tag_lines(tile, type_, width)) * type_.text.height
    return type_.name.height + tags + terms + type_.padding


def draw_tile(canvas: Canvas, tile: Tile, rect: Rect, type_: Type) -> None:
    inner = rect.inflate(-4 * type_.padding, 0)
    inner.inflate_ip(
        0, min(0, _height(tile, type_, inner.w) - rect.h) - type_.padding * bool(tile.name)
    )
    if tile.name:
        canvas.plate(rect, *((theme.GROUND, theme.RULE) if tile.out else (GROUNDS[tile.side],)))
        head, size = cut_top(inner, type_.name.height), type_.name.size
        draw_wounds(canvas, tile.wounds, cut_right(head, size * 5 // 2))
        cut_right(head, size // 4)
        room = Rect(head.centerx, head.y, head.w // 2, head.h)
        cut_right(
            head, canvas.line(type_.stance, tile.stance, room, theme.GOLD, "right") + size // 4
        )
        if tile.tags and _tags_beside(tile, type_, inner.w):
            strip = cut_right(head, width_of(tile.tags, type_.text) + type_.text.size // 2)
            in_a_line(canvas, tile.tags, strip.inflate(0, type_.text.height - strip.h), type_.text)
        draw_name(canvas, tile, head, type_.name)
    for line in _tag_lines(tile, type_, inner.w)[
        : max(0, inner.h // type_.text.height - bool(tile.terms))
    ]:
        in_a_line(canvas, line, cut_top(inner, type_.text.height), type_.text)
    in_lines(canvas, tile.terms, inner, type_.text)


def draw_name(canvas: Canvas, tile: Tile, strip: Rect, font: Font) -> None:
    """A fighter's number is on a disc for one side, and on a square for the other."""
    if tile.number:
        badge = cut_left(strip, font.size)
        badge.inflate_ip(0, badge.w - badge.h)
        cut_left(strip, font.size // 4)
        if tile.side:
            canvas.plate(badge, theme.WAX, radius=2)
        else:
            canvas.icon("disc", badge.center, badge.h, theme.GOLD)
        digits = QuickFont("sans-bold", badge.h * (72 if tile.number < 10 else 62) // 100)
        colour = theme.PARCHMENT if tile.side else theme.INK
        canvas.line(digits, str(tile.number), badge.inflate(badge.w, 0), colour, "centre")
    width = canvas.line(font, tile.name, strip, theme.FADED if tile.out else theme.PARCHMENT)
    if tile.out:
        canvas.rule(strip.x, strip.x + width, strip.centery + canvas.m.px(1), theme.FADED)


def draw_wounds(canvas: Canvas, wounds: int, strip: Rect) -> None:
    """A drop of blood for each stage marked, and a dot for each still to come."""
    step = strip.w // 4
    for stage in range(4):
        centre = cut_left(strip, step).center
        if stage < wounds:
            canvas.icon("drop", centre, step * 11 // 10, (240, 72, 62))
        else:
            canvas.icon("ok", (centre[0], centre[1] + step // 6), step // 2, theme.BRASS)
