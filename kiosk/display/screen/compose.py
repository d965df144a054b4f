"""Lays out the screen, and draws each part of a FrameState."""

import pygame
from msgspec.structs import replace
from pygame import Rect

from kiosk.display.panel import Button, View
from kiosk.display.panel.view import Field, Legend
from kiosk.display.screen import chips, header_footer, sprites, theme
from kiosk.display.screen.board import draw_board
from kiosk.display.screen.canvas import Canvas, Metrics, cut_bottom, cut_left, cut_right
from kiosk.display.screen.card import draw_card
from kiosk.display.screen.fold_diagram import draw_folding
from kiosk.display.screen.frame_state import FrameState
from kiosk.display.screen.idle import draw_invitation, draw_pause
from kiosk.display.screen.link import draw_link
from kiosk.display.screen.option_list import draw_options
from kiosk.display.screen.party import draw_party
from kiosk.display.screen.printout import draw_printout
from kiosk.display.screen.writing import draw_field, draw_writing
from kiosk.messages.reply import Board, Card

_DIMMED = (70, 70, 70)


def draw(surface: pygame.Surface, frame: FrameState) -> Canvas:
    """Draw one frame. The canvas tells how many pages its card has, and what can be touched."""
    canvas = Canvas(surface, Metrics.of(surface.get_size(), frame.large_text), frame.motion)
    m, view, status, area = canvas.m, frame.view, frame.status, surface.get_rect()
    surface.blit(sprites.backdrop(surface.get_size()), (0, 0))
    inviting = frame.inviting and not view.status_bar.paused
    if inviting:
        view = View(legend=Legend(ok="Play"), spotlight=(Button.ORACLE,))
    if view.field and view.field.secret:  # lighting each pressed button would reveal it
        status = replace(status, down=frozenset())
    header_footer.draw_legend(canvas, view, status, area)
    if not view.status_bar.paused:
        header_footer.draw_header(canvas, view.status_bar, status, area)
        header_footer.draw_trouble(canvas, status, area)
    area.inflate_ip(-m.px(2 * header_footer.MARGIN), -m.px(14))
    if inviting:
        draw_invitation(canvas, area)
    elif view.field and (view.field.way != "typed" or view.field.secret):
        draw_writing(canvas, view, view.field, area)
    else:
        _play(canvas, frame, area)
    if frame.dimmed:
        surface.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
    return canvas


def _play(canvas: Canvas, frame: FrameState, area: Rect) -> None:
    m, view, status = canvas.m, frame.view, frame.status
    field = view.field
    if not field and status.listening == "dictation" and status.heard:
        field = Field("typed", status.heard)
    if not field and status.writing and not view.status_bar.paused:
        field = Field("typed", status.writing)
    tall = (44 if len(field.text) < 50 else 84) if field else chips.HEIGHT
    strip = cut_bottom(area, m.px(tall) if field or view.chips else 0)
    cut_bottom(area, m.px(8))
    first = len(view.options)
    if frame.folding:
        draw_folding(canvas, frame.folding, area)
    if view.status_bar.paused:
        draw_pause(canvas, area)
    elif view.card.board and _brief(view):
        first = 0
        _fight(canvas, view, view.card.board, area)
    else:
        chips.draw_chip_note(canvas, view, area)
        _card_and_question(canvas, frame, area)
    if field:
        draw_field(canvas, field, strip)
    else:
        chips.draw_chips(canvas, view, strip, first)


def _brief(view: View) -> bool:
    """Whether the question can go in one line under a board, with its answers as chips."""
    return len(view.prompt) <= 90 and all(len(item.label) <= 40 for item in view.options)


def _fight(canvas: Canvas, view: View, board: Board, area: Rect) -> None:
    m = canvas.m
    note = view.items[view.cursor].note if view.cursor < len(view.items) else ""
    font, small = m.font("serif-bold", 22), m.font("sans", 16)
    asides = [view.hint, *(item.note for item in view.items)]
    if view.prompt or any(asides):
        if font.width(view.prompt) > area.w:
            font = m.font("serif-bold", 16)
        lines = font.wrap(view.prompt, area.w) if view.prompt else []
        longest = max(small.width(aside[:160]) for aside in asides)
        apart = bool(longest) and (
            not lines or font.width(view.prompt) + longest + m.px(16) > area.w
        )
        strip = cut_bottom(area, len(lines) * font.height + apart * small.height)
        cut_bottom(area, m.px(2))
        canvas.lines(
            font, lines, strip, theme.PARCHMENT, "left" if longest and not apart else "centre"
        )
        if apart:
            strip = cut_bottom(strip, small.height)
        canvas.line(small, note or view.hint, strip, theme.GOLD, "centre" if apart else "right")
    draw_board(canvas, view, board, area)


def _card_and_question(canvas: Canvas, frame: FrameState, area: Rect) -> None:
    m, view = canvas.m, frame.view
    wide = area.w > m.px(560)
    if view.prompt or view.options:
        if _slight(view.card):
            area.inflate_ip(min(0, m.px(720 if len(view.options) > 6 else 600) - area.w), 0)
            draw_options(canvas, view, area, view.card.title)
            return
        if wide:
            draw_options(canvas, view, cut_right(area, round(area.w * _share(view))))
            gutter = cut_right(area, m.px(32))
            canvas.surface.fill(theme.RULE, (gutter.centerx, gutter.y, m.px(0.9), gutter.h))
        else:
            draw_options(canvas, view, cut_bottom(area, round(area.h * _share(view))))
            canvas.rule(area.x, area.right, cut_bottom(area, m.px(16)).centery)
    if frame.printout and not view.card.board:
        if wide or area.h < m.px(420):
            place = cut_right(area, min(area.w * 30 // 100, m.px(210)))
            cut_right(area, m.px(12))
        else:
            place = cut_bottom(area, area.h * 40 // 100)
            cut_left(place, (place.w - m.px(200)) // 2)
            place.w = m.px(200)
        draw_printout(canvas, frame.printout, frame.feed, place)
    if view.card.board:
        draw_board(canvas, view, view.card.board, area)
    elif view.card.link:
        draw_link(canvas, view, area)
    elif view.card.party:
        draw_party(canvas, view, area)
    else:
        draw_card(canvas, view, area)


def _slight(card: Card) -> bool:
    """Whether the card is only a short title, which can then serve as the question's heading."""
    return len(card.title) <= 32 and replace(card, title="", tone="plain") == Card()


def _share(view: View) -> float:
    """The fraction of the room that the question gets. The card has the rest."""
    lengths = [len(item.label + item.note) for item in view.options] or [0]
    if len(view.prompt) + max(lengths) > 300:
        return 0.67
    terse = sum(len(item.label) for item in view.options) < 20 and sum(lengths) < 90
    if terse and len(lengths) < 4 and len(view.prompt + view.hint) < 70:
        return 0.34
    return 0.58 if sum(lengths) > 200 and not view.card.rows else 0.53
