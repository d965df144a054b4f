"""A fight at a glance. What does not fit on the board follows it, in full, as pages."""

from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from kiosk.art.text import Font
from kiosk.display.panel import View
from kiosk.display.screen import blows, theme, tiles, typeset
from kiosk.display.screen.canvas import (
    Canvas,
    Metrics,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    fit,
)
from kiosk.display.screen.card import draw_page, draw_pager
from kiosk.display.screen.fighter import LEAST_IN_FULL, STAGES, draw_in_full, pool_words, tile
from kiosk.display.screen.tiles import Lanes, Placed, Tile
from kiosk.messages.reply import Board, Card, Combatant, Row

_CORNER = 196  # for the Exchange count and the page turner
_PAGER = 24


def draw_board(canvas: Canvas, view: View, board: Board, area: Rect) -> None:
    """Its pages: the clashes just fought, if it is a melee; the fighters; and all in a ledger."""
    m, area, card = canvas.m, area.copy(), view.card
    acting = [each for each in board.fighters if each.number == board.acting]
    if acting and area.h >= m.px(LEAST_IN_FULL):
        _spotlight(canvas, board, acting[0], area)
        return
    ledger = _ledger(card, board)
    pages = typeset.pages(ledger, area.w, area.h, m)
    heading = _plan_heading(m, card, board, area)
    floor = Rect(area.x, area.y + heading.height, area.w, area.h - heading.height)
    duel = len(board.fighters) == 2 and floor.w >= m.px(600) and floor.h >= m.px(LEAST_IN_FULL)
    told = blows.paginate(m, board.blows, floor) if board.blows and len(board.fighters) > 2 else []
    rosters = [[]] if duel else tiles.arrange(m, _ways(m, board, floor), floor)
    canvas.pages, page = len(told) + len(rosters) + len(pages), view.page - len(told)
    if page >= len(rosters):
        draw_page(canvas, ledger, pages[min(page - len(rosters), len(pages) - 1)], area)
        draw_pager(canvas, view, cut_bottom(area, m.px(28)))
        return
    _draw_heading(canvas, view, board, heading, area)
    if page < 0:
        blows.draw_blows(canvas, told[page], floor)
    elif duel:
        sides = sorted(board.fighters, key=lambda each: each.side)
        for fighter, rect in zip(sides, columns(floor, 2, m.px(tiles.GUTTER)), strict=True):
            draw_in_full(canvas, fighter, rect)
    else:
        for placed in rosters[page]:
            tiles.draw_tile(canvas, *placed)
        _engagements(canvas, board, rosters[page])


def _spotlight(canvas: Canvas, board: Board, acting: Combatant, area: Rect) -> None:
    """One fighter in full, beside as many others as fit. Those whom they face come first."""
    m = canvas.m
    wide = area.w >= m.px(600)
    draw_in_full(canvas, acting, cut_left(area, area.w * 58 // 100 if wide else area.w))
    others = [each for each in board.fighters if each is not acting and not each.out]
    others.sort(key=lambda each: (each.number not in acting.faces, each.side == acting.side))
    if wide:
        cut_left(area, m.px(10))
        lane = [(1, [tile(each, bare=True) for each in others])]
        for placed in tiles.arrange(m, [lane], area)[0]:
            tiles.draw_tile(canvas, *placed)


def _ways(m: Metrics, board: Board, floor: Rect) -> list[Lanes]:
    """A lane for each side if that fits. Stakes that a side shares are written once, over it."""
    sides = []
    for side in (0, 1):
        fighters = [each for each in board.fighters if each.side == side]
        stakes = {each.stakes for each in fighters}
        shared = len(stakes) == 1 and all(stakes) and len(fighters) > 1
        over = [Tile("", terms=(("stakes", fighters[0].stakes, theme.FADED),))] if shared else []
        sides.append([*over, *(tile(each, stakes=not shared) for each in fighters)])
    ours, theirs = sides
    if floor.w < m.px(600):
        return [[(1, ours + theirs)]]
    by_side: list[Lanes] = [[(share, ours), (1 - share, theirs)] for share in (0.5, 0.63)]
    return [*by_side, tiles.in_two_lanes(ours + theirs)]


def _ledger(card: Card, board: Board) -> Card:
    rows = [*card.rows, *(Row(e.verdict, f"{e.measure}. {e.why}", e.tone) for e in board.blows)]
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
    spare = area.h - m.px(200 if len(board.fighters) == 2 else 285)
    sizes = (36, 30, 24, 20) if spare > m.px(70) else (26, 22, 18)
    fonts = [m.font("serif-bold", size) for size in sizes]
    width = area.w - (0 if narrow else m.px(_CORNER))
    verdict = next((font for font in fonts if font.width(card.verdict) <= width), fonts[-1])
    top = verdict.height + narrow * m.px(_PAGER)
    fonts = [m.body("serif-italic", 21), *(m.font("serif-italic", size) for size in (21, 19, 17))]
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


def _engagements(canvas: Canvas, board: Board, page: list[Placed]) -> None:
    """Draw a curve across the gutter between each pair who face each other."""
    m, rects = canvas.m, {each.tile.number: each.rect for each in page}
    threads = {
        (rects[fighter.number].midright, rects[number].midleft)
        for fighter in board.fighters
        for number in fighter.faces
        if {fighter.number, number} <= rects.keys() and rects[number].x > rects[fighter.number].x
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
