"""Draws a Card: its pictures, its type and its page turner."""

from functools import lru_cache

from PIL import Image
from pygame import Rect, Surface

from kiosk.art import clock
from kiosk.display.panel import Tap, View
from kiosk.display.screen import die_faces, theme, typeset, wax
from kiosk.display.screen.canvas import Canvas, cut_left, cut_right, cut_top
from kiosk.display.screen.sprites import inked, surface
from kiosk.display.screen.typeset import Page, TextBlock
from kiosk.messages.reply import Card, Gauge


def draw_card(canvas: Canvas, view: View, area: Rect) -> None:
    card, m, area = view.card, canvas.m, area.copy()
    beside = bool(card.seal or len(card.emblems) == 1) and area.w > area.h * (
        1.3 if card.seal and not card.rows else 1.75
    )
    if beside:
        size = min(area.h - m.px(16), area.w * (28 if card.rows else 38) // 100)
        margin = 0 if card.rows else max(0, area.w - m.px(560)) // 8
        picture = cut_left(area, size + m.px(20) + margin)
        _pictures(canvas, card, Rect(picture.x + margin, picture.y, size, picture.h), size, False)
    pages = typeset.pages(card, area.w, area.h, m, not beside)
    canvas.pages = len(pages)
    page = pages[min(view.page, len(pages) - 1)]
    if len(pages) > 1:
        draw_pager(canvas, view, Rect(area.x, area.bottom - m.px(28), area.w, m.px(28)))
    else:
        cut_top(area, (area.h - sum(block.height for block in page)) * 45 // 100)
    draw_page(canvas, card, page, area, not beside)


def draw_page(canvas: Canvas, card: Card, page: Page, area: Rect, art: bool = True) -> None:
    area = area.copy()
    for block in page:
        strip = cut_top(area, block.height)
        if block.art and card.boxes:
            _boxes(canvas, card.boxes, strip, block.art)
        elif block.art:
            strip.h = block.art
            shown = card if art else Card(dice=card.dice)
            _pictures(canvas, shown, strip, block.art, True)
        elif block.rule:
            left = strip.centerx - block.rule // 2
            canvas.rule(
                left, left + block.rule, strip.centery, theme.mix(theme.RULE, theme.GLOW, 0.4)
            )
        else:
            _type(canvas, block, strip, bool(card.dice))


def draw_pager(canvas: Canvas, view: View, strip: Rect, brief: bool = False) -> None:
    """Draw the page turner, cutting its room from the right of `strip`."""
    m, font = canvas.m, canvas.m.font("sans-bold", 15)
    page = min(view.page + 1, canvas.pages)
    label = f"{page}/{canvas.pages}" if brief else f"Page {page} of {canvas.pages}"
    rect = cut_right(strip, font.width(label) + m.px(40))
    focused = view.cursor == len(view.items) and not view.field
    colour = theme.INK if focused else theme.FADED
    canvas.plate(rect, theme.GOLD if focused else theme.PLATE, None if focused else theme.RULE)
    canvas.line(font, label, Rect(rect.x + m.px(11), rect.y, rect.w, rect.h), colour)
    canvas.icon("opens", (rect.right - m.px(15), rect.centery), m.px(13), colour)
    canvas.targets.append((rect.inflate(m.px(12), m.px(12)), Tap(len(view.items))))


def _type(canvas: Canvas, block: TextBlock, strip: Rect, rolled: bool) -> None:
    m = canvas.m
    alpha = round(60 + 195 * canvas.motion**2) if block.late and rolled else 255
    for piece in block.pieces:
        x, width = strip.x + piece.x, piece.font.width(piece.text)
        canvas.write(piece.font, piece.text, x, strip.y, piece.colour, alpha)
        middle = strip.y + piece.font.ascent - piece.font.cap_height // 2
        if piece.struck:
            canvas.rule(x, x + width, middle + m.px(2), piece.colour)
        if block.flanked and (reach := min(m.px(84), piece.x)) > m.px(36):
            for way, edge in ((-1, x), (1, x + width)):
                ends = sorted((edge + way * m.px(18), edge + way * reach))
                canvas.rule(ends[0], ends[1], middle, theme.BRASS)
                canvas.icon("lozenge", (edge + way * m.px(18), middle), m.px(9), theme.BRASS)


def _boxes(canvas: Canvas, gauge: Gauge, strip: Rect, size: int) -> None:
    ink = theme.EMBER if gauge.marked == gauge.size else theme.GOLD
    if gauge.round:
        canvas.stamp(_clock(gauge, size, ink), (strip.centerx, strip.y + size // 2))
        return
    step = min(size * 5 // 4, strip.w // gauge.size)
    row = Rect(strip.centerx - step * gauge.size // 2, strip.y, step * gauge.size, size)
    for box in range(gauge.size):
        centre = cut_left(row, step).center
        canvas.icon("frame", centre, step * 4 // 5, theme.BRASS)
        if box < gauge.marked:
            canvas.icon("cross", centre, step * 4 // 5, ink)


@lru_cache(maxsize=4)
def _clock(gauge: Gauge, size: int, ink: theme.Colour) -> Surface:
    face = inked(clock.filled(gauge.size, gauge.marked, size), ink)
    return surface(Image.alpha_composite(face, inked(clock.rim(gauge.size, size), theme.BRASS)))


def _pictures(canvas: Canvas, card: Card, strip: Rect, size: int, with_dice: bool) -> None:
    """The seal, the emblems and the dice, in a row in the middle of the strip."""
    m = canvas.m
    pictures = bool(card.seal) + len(card.emblems)
    rolled = card.dice if with_dice else ()
    small = 1.0 if not pictures else 0.36 if pictures == 1 else 0.24
    # The Arbiter and Reckoning dice lie apart from the pool, with room for their names.
    shares = [1.14] * pictures + [
        small * (1.6 if die.role in die_faces.CAPTIONS else 1.22) for die in rolled
    ]
    if len(shares) > 1:
        size = min(size, int(strip.w / sum(shares)))
    caption = m.font("sans", 14)
    widths = [round(share * size) for share in shares]
    for place, die in enumerate(rolled, pictures):
        widths[place] = max(
            widths[place], caption.width(die_faces.CAPTIONS.get(die.role, "")) + m.px(6)
        )
    row = Rect(strip.centerx - sum(widths) // 2, strip.y, sum(widths), strip.h)
    # A Spark's dice lie on either side of its emblem, as on the slip.
    order = list(range(len(widths)))
    if card.emblems:
        half = pictures + len(rolled) // 2
        order = order[pictures:half] + order[:pictures] + order[half:]
    placed = {place: cut_left(row, widths[place]) for place in order}
    slots = [placed[place] for place in range(len(widths))]
    if card.seal:
        wax.draw_seal(canvas, card.seal, slots.pop(0).center, size)
    for word in card.emblems:
        canvas.stamp(wax.medallion(word, size), slots.pop(0).center)
    across = round(size * small)
    for place, (die, slot) in enumerate(zip(rolled, slots, strict=True)):
        die_faces.draw(canvas, die, slot.center, across, place)
        under = Rect(slot.x, slot.centery + across // 2 + m.px(2), slot.w, caption.height)
        canvas.line(caption, die_faces.CAPTIONS.get(die.role, ""), under, theme.FADED, "centre")
