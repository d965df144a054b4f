"""The whole party at once. What does not fit follows it, in full, as pages."""

from msgspec.structs import replace
from pygame import Rect

from kiosk.display.panel import View
from kiosk.display.screen import theme, tiles, typeset
from kiosk.display.screen.canvas import Canvas, cut_bottom, cut_right, cut_top
from kiosk.display.screen.card import draw_page, draw_pager
from kiosk.display.screen.facts import Fact
from kiosk.display.screen.tiles import Lanes, Tile
from kiosk.messages.reply import Member, Row
from kiosk.rules import Stage


def draw_party(canvas: Canvas, view: View, area: Rect) -> None:
    m, card, floor = canvas.m, view.card, area.copy()
    everyone = [_tile(each) for each in card.party]
    ways: list[Lanes] = [[(1, everyone)]]
    ways += [tiles.in_two_lanes(everyone)] * (area.w > m.px(600) and len(everyone) > 1)
    font = m.body("serif-italic", 20)
    heading = cut_top(floor, font.height + m.px(2) if card.detail else 0)
    if len(pages := tiles.arrange(m, ways, floor)) > 1 and not card.detail:
        heading = cut_top(floor, font.height + m.px(2))
        pages = tiles.arrange(m, ways, floor)
    rows = (row for each in card.party for row in (Row(each.name), *each.rows))
    ledger = replace(card, rows=(*card.rows, *rows), party=())
    # Tiles are cut short only when they take more than a page.
    more = typeset.pages(ledger, area.w, area.h, m) if len(pages) > 1 else ()
    canvas.pages = len(pages) + len(more)
    if view.page >= len(pages) and more:
        draw_page(canvas, ledger, more[min(view.page - len(pages), len(more) - 1)], area)
        draw_pager(canvas, view, cut_bottom(area.copy(), m.px(28)))
        return
    if more:
        draw_pager(canvas, view, heading, brief=True)
        cut_right(heading, m.px(10))
    canvas.line(font, card.detail, heading, theme.PARCHMENT, "centre")
    for placed in pages[min(view.page, len(pages) - 1)]:
        tiles.draw_tile(canvas, *placed)


def _tile(member: Member) -> Tile:
    tags: list[Fact] = [("box", each.brief, theme.PARCHMENT) for each in member.tracks]
    tags += [("lozenge", each, theme.EMBER) for each in member.debts]
    tags += [("seal", f"Seal {number}", theme.EMBER) for number in member.seals]
    terms = tuple(("binding", words, theme.PARCHMENT) for words in member.bindings)
    stage = Stage(member.wounds).name.title() if member.wounds else ""
    return Tile(member.name, member.wounds, tuple(tags), terms, stage)
