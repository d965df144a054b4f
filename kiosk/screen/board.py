"""A fight at a glance. What does not fit on the board follows it, in full, as pages."""

import pygame
from msgspec.structs import replace
from pygame import Rect

from kiosk.dialog.reply import Board, Card, Combatant, Row
from kiosk.panel import View
from kiosk.screen import theme, typeset
from kiosk.screen.canvas import Canvas, columns, cut_bottom, cut_right, cut_top, fit
from kiosk.screen.card import draw_page, draw_pager
from kiosk.screen.fighter import LEAST_HEIGHT, STAGES, draw_fighter, pool_words


def draw_board(canvas: Canvas, view: View, board: Board, area: Rect) -> None:
    m, area, card = canvas.m, area.copy(), view.card
    ledger = _ledger(card, board)
    pages = typeset.pages(ledger, area.w, area.h, m)
    heading = cut_top(area.copy(), _heading_height(canvas, card, board, area))
    floor = Rect(area.x, heading.bottom + m.px(6), area.w, area.bottom - heading.bottom - m.px(6))
    boards = _arrange(canvas, board, floor)
    canvas.pages = len(boards) + len(pages)
    if view.page >= len(boards):
        draw_page(canvas, ledger, pages[min(view.page - len(boards), len(pages) - 1)], area)
        draw_pager(canvas, view, cut_bottom(area, m.px(28)))
        return
    _heading(canvas, view, board, heading)
    _engagements(canvas, boards[view.page])
    for fighter, rect in boards[view.page]:
        draw_fighter(canvas, fighter, rect)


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


def _heading_height(canvas: Canvas, card: Card, board: Board, area: Rect) -> int:
    crowded = area.h / max(1, len(board.fighters)) < canvas.m.px(64)
    if area.w < area.h:
        return canvas.m.px(70 if crowded else 116)
    return canvas.m.px((50 if crowded else 78) if card.detail else (44 if crowded else 56))


def _heading(canvas: Canvas, view: View, board: Board, strip: Rect) -> None:
    m, card = canvas.m, view.card
    corner = cut_right(strip, m.px(124))
    cut_right(strip, m.px(8))
    count = f"Exchange {board.exchanges}" if board.exchanges else "No blows yet"
    canvas.line(m.font("serif-bold", 18), count, cut_top(corner, m.px(22)), theme.GOLD, "right")
    draw_pager(canvas, view, cut_top(corner, m.px(22)))
    roomy = strip.h > m.px(52)
    fonts = [m.font("serif-bold", size) for size in (38, 32, 25, 21) if roomy or size < 30]
    verdict = card.verdict or card.title
    font = next((f for f in fonts if f.width(verdict[:80]) <= strip.w), fonts[-1])
    canvas.line(font, verdict, cut_top(strip, font.height), theme.TONES[card.tone])
    fonts = [m.font("serif-italic", size) for size in (21, 17, 15)]
    font, lines = fit(fonts, card.detail, strip.w, strip.h + m.px(2))
    canvas.lines(font, lines, strip, theme.PARCHMENT)


def _arrange(canvas: Canvas, board: Board, floor: Rect) -> list[list[tuple[Combatant, Rect]]]:
    """The sides face each other if they can. A lopsided fight runs on down the columns."""
    m = canvas.m
    sides = [[each for each in board.fighters if each.side == side] for side in (0, 1)]
    everyone, depth = sides[0] + sides[1], max(1, floor.h // m.px(LEAST_HEIGHT))
    if floor.w < m.px(600):
        lanes, stacks = [floor], _stacks(everyone, depth, 1)
    else:
        lanes = columns(floor, 2, m.px(26))
        stacks = sides if max(map(len, sides)) <= depth else _stacks(everyone, depth, 2)
    tall = floor.h // max(1, *map(len, stacks))
    gap = m.px(6 if tall > m.px(90) else 2)
    boards: list[list[tuple[Combatant, Rect]]] = []
    for number, stack in enumerate(stacks):
        if number % len(lanes) == 0:
            boards.append([])
        lane = lanes[number % len(lanes)]
        each = min(floor.h // max(1, len(stack)), max(tall, m.px(150)))
        top = lane.y + (lane.h - each * len(stack)) // 2
        boards[-1] += [
            (fighter, Rect(lane.x, top + row * each, lane.w, each - gap))
            for row, fighter in enumerate(stack)
        ]
    return boards or [[]]


def _stacks(fighters: list[Combatant], depth: int, lanes: int) -> list[list[Combatant]]:
    count = max(1, -(-len(fighters) // (depth * lanes))) * lanes
    size = max(1, -(-len(fighters) // count))
    return [fighters[start : start + size] for start in range(0, len(fighters), size)]


def _engagements(canvas: Canvas, placed: list[tuple[Combatant, Rect]]) -> None:
    """A thread across the gutter between each pair who face each other."""
    rects = {fighter.number: rect for fighter, rect in placed}
    for fighter, rect in placed:
        for other in (rects[number] for number in fighter.faces if number in rects):
            left, right = sorted((rect, other), key=lambda each: each.x)
            if left.x == right.x:
                continue
            for shift in range(canvas.m.px(2)):
                start, end = left.move(0, shift).midright, right.move(-1, shift).midleft
                pygame.draw.aaline(canvas.surface, theme.GOLD, start, end)
