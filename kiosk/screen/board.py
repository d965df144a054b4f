"""A fight at a glance. What does not fit on the board follows it, in full, as pages."""

from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from kiosk.art.text import Font
from kiosk.messages.reply import Board, Card, Combatant, Row
from kiosk.panel import View
from kiosk.screen import theme, typeset
from kiosk.screen.canvas import Canvas, Metrics, columns, cut_bottom, cut_right, cut_top, fit
from kiosk.screen.card import draw_page, draw_pager
from kiosk.screen.fighter import (
    LEAST_HEIGHT,
    SPACIOUS_HEIGHT,
    STAGES,
    Type,
    draw_fighter,
    pool_words,
    share_heights,
)

_CORNER = 196  # for the Exchange count and the page turner
_PAGER = 24


class _Tile(NamedTuple):
    """A fighter's place on the board. `type_` is None for a spacious tile."""

    fighter: Combatant
    rect: Rect
    type_: Type | None


def draw_board(canvas: Canvas, view: View, board: Board, area: Rect) -> None:
    m, area, card = canvas.m, area.copy(), view.card
    ledger = _ledger(card, board)
    pages = typeset.pages(ledger, area.w, area.h, m)
    heading, floor = _plan_heading(m, card, board, area), area.copy()
    cut_top(floor, heading.height)
    boards = _arrange(canvas, board, floor)
    canvas.pages = len(boards) + len(pages)
    if view.page >= len(boards):
        draw_page(canvas, ledger, pages[min(view.page - len(boards), len(pages) - 1)], area)
        draw_pager(canvas, view, cut_bottom(area, m.px(28)))
        return
    _draw_heading(canvas, view, board, heading, area)
    for tile in boards[view.page]:
        draw_fighter(canvas, *tile)
    _engagements(canvas, boards[view.page])


def _ledger(card: Card, board: Board) -> Card:
    rows = list(card.rows)
    for each in board.fighters:
        facing = ", ".join(map(str, each.faces))
        now = (each.stance, facing and f"faces {facing}", STAGES[each.wounds], each.note)
        facts = (
            ("Now", " · ".join(filter(None, now))),
            ("Pool", pool_words(each)),
            ("Stakes", each.stakes),
            *(("Binding", binding) for binding in each.bindings),
            *(("Sealed", f"Seal {number}") for number in each.seals),
        )
        rows += [Row(f"{each.number}. {each.name}"), *(Row(*fact) for fact in facts if fact[1])]
    return replace(card, rows=tuple(rows), board=None)


class _Heading(NamedTuple):
    """The fonts, lines and height chosen for the text above the board."""

    verdict: Font
    detail: Font
    lines: tuple[str, ...]
    height: int


def _count(board: Board) -> str:
    return f"Exchange {board.exchanges}" if board.exchanges else "No blows yet"


def _plan_heading(m: Metrics, card: Card, board: Board, area: Rect) -> _Heading:
    """Choose the largest heading that leaves every fighter enough room."""
    narrow = area.w < m.px(600)
    rows = -(-len(board.fighters) // (1 if narrow else 2))
    spare = area.h - m.px(max(200, rows * 72))
    sizes = (36, 30, 24, 20) if spare > m.px(70) else (24, 20, 17)
    fonts = [m.font("serif-bold", size) for size in sizes]
    width = area.w - (0 if narrow else m.px(_CORNER))
    verdict = next((font for font in fonts if font.width(card.verdict) <= width), fonts[-1])
    top = verdict.height + narrow * m.px(_PAGER)
    fonts = [m.font("serif-italic", size) for size in (21, 18, 16)]
    room = min(max(spare - top, fonts[-1].height), (4 if narrow else 2) * fonts[1].height)
    detail, lines = fit(fonts, card.detail, area.w, room)
    return _Heading(verdict, detail, lines, top + len(lines) * detail.height + m.px(5))


def _draw_heading(canvas: Canvas, view: View, board: Board, plan: _Heading, area: Rect) -> None:
    m, card = canvas.m, view.card
    narrow = area.w < m.px(600)
    corner = cut_top(area, m.px(_PAGER)) if narrow else None
    strip = cut_top(area, plan.verdict.height)
    corner = corner or cut_right(strip, m.px(_CORNER)).inflate(0, m.px(_PAGER) - strip.h)
    draw_pager(canvas, view, corner, brief=True)
    cut_right(corner, m.px(10))
    canvas.line(
        m.font("serif-bold", 18), _count(board), corner, theme.GOLD, "left" if narrow else "right"
    )
    canvas.line(plan.verdict, card.verdict or card.title, strip, theme.TONES[card.tone])
    canvas.lines(plan.detail, plan.lines, area, theme.PARCHMENT)


def _arrange(canvas: Canvas, board: Board, floor: Rect) -> list[list[_Tile]]:
    """Place the tiles, page by page: a column for each side, unless one would overflow."""
    m = canvas.m
    sides = [[each for each in board.fighters if each.side == side] for side in (0, 1)]
    everyone, depth = sides[0] + sides[1], max(1, floor.h // m.px(LEAST_HEIGHT))
    if floor.w < m.px(600):
        lanes, stacks = [floor], _stacks(everyone, depth, 1)
    else:
        lanes = columns(floor, 2, m.px(30))
        stacks = sides if max(map(len, sides)) <= depth else _stacks(everyone, depth, 2)
    tall = floor.h // max(1, *map(len, stacks))
    gap = m.px(6 if tall > m.px(90) else 2)
    boards: list[list[_Tile]] = []
    for number, stack in enumerate(stacks):
        if number % len(lanes) == 0:
            boards.append([])
        if not stack:
            continue
        lane = lanes[number % len(lanes)]
        lane = lane.inflate(0, min(0, len(stack) * max(tall, m.px(230)) - lane.h))
        if lane.h // len(stack) - gap >= m.px(SPACIOUS_HEIGHT):
            type_, heights = None, [lane.h // len(stack) - gap] * len(stack)
        else:
            type_ = Type.for_height(m, tall - gap)
            heights = share_heights(m, stack, lane.inflate(0, -gap * len(stack)), type_)
        for fighter, height in zip(stack, heights, strict=True):
            boards[-1].append(_Tile(fighter, cut_top(lane, height), type_))
            cut_top(lane, gap)
    return boards or [[]]


def _stacks(fighters: list[Combatant], depth: int, lanes: int) -> list[list[Combatant]]:
    count = max(1, -(-len(fighters) // (depth * lanes))) * lanes
    size = max(1, -(-len(fighters) // count))
    return [fighters[start : start + size] for start in range(0, len(fighters), size)]


def _engagements(canvas: Canvas, tiles: list[_Tile]) -> None:
    """Draw a curve across the gutter between each pair who face each other."""
    m, rects = canvas.m, {tile.fighter.number: tile.rect for tile in tiles}
    threads = {
        (tile.rect.midright, rects[number].midleft)
        for tile in tiles
        for number in tile.fighter.faces
        if number in rects and rects[number].x > tile.rect.x
    }
    for (left, start), (right, end) in threads:
        # An S-curve, level at both ends, is easier to follow where several cross.
        shares = [step / 16 for step in range(17)]
        course = [
            (left + (right - left) * t, start + (end - start) * t * t * (3 - 2 * t)) for t in shares
        ]
        for shift in range(m.px(1.4)):
            pygame.draw.aalines(
                canvas.surface, theme.GOLD, False, [(x + shift / 2, y + shift) for x, y in course]
            )
    for point in {point for thread in threads for point in thread}:
        canvas.icon("ok", point, m.px(9), theme.GOLD)
