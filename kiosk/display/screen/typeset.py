"""Typesets a Card: as large as fits on one page, or else on several."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from kiosk.art.text import Font
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Metrics, wrap
from kiosk.display.screen.die_faces import CAPTIONS
from kiosk.display.screen.lettering import QuickFont
from kiosk.display.screen.theme import Colour
from kiosk.messages.reply import Card, Row


class Piece(NamedTuple):
    """A run of text within a line, `x` pixels from the left."""

    x: int
    font: Font
    text: str
    colour: Colour
    struck: bool = False


class TextBlock(NamedTuple):
    """A line of type, a row of pictures `art` tall, or a space."""

    height: int
    pieces: tuple[Piece, ...] = ()
    art: int = 0
    rule: int = 0  # the width of a line through its middle
    flanked: bool = False  # a title, with a rule on either side
    late: bool = False  # fades in as the dice settle
    sticky: bool = False  # must not end a page


class Sizes(NamedTuple):
    """The sizes of a card's pictures and type. `_SIZES` are tried from the largest down."""

    art: int
    verdict: int
    detail: int
    rows: int


Page = tuple[TextBlock, ...]

_SIZES = (
    Sizes(108, 124, 28, 22),
    Sizes(96, 100, 26, 21),
    Sizes(84, 80, 25, 21),
    Sizes(72, 62, 23, 20),
    Sizes(60, 46, 21, 19),
    Sizes(48, 34, 19, 18),
)
_VERDICTS = (124, 100, 80, 60, 44, 34, 27)
_WIDEST_LEDGER = 700
PAGER = 30


@lru_cache(maxsize=8)
def pages(card: Card, width: int, height: int, m: Metrics, art: bool = True) -> tuple[Page, ...]:
    """`art` is whether the seal and emblems go on the page. Dice always do."""
    letters = len(card.verdict + card.detail) + sum(len(row.text) for row in card.rows)
    # A narrow card, as beside a question, skips the largest sizes.
    for sizes in _SIZES[3 if width < m.px(400) and not card.dice else 0 :]:
        line = m.body("serif", sizes.rows)
        if max(len(card.rows), letters * line.size * 0.35 / width) * line.height > height:
            continue
        blocks = tuple(_blocks(card, width, m, sizes, art))
        if sum(block.height for block in blocks) <= height * (1 if sizes is _SIZES[-1] else 0.96):
            return (blocks,)
    return tuple(_paginate(_blocks(card, width, m, _SIZES[-1], art), height - m.px(PAGER)))


def _paginate(blocks: Iterator[TextBlock], height: int) -> Iterator[Page]:
    page: list[TextBlock] = []
    for block in blocks:
        if page and sum(each.height for each in page) + block.height > height:
            carried: list[TextBlock] = []
            while len(page) > 1 and page[-1].sticky and len(carried) < 2:
                carried.insert(0, page.pop())
            while len(page) > 1 and not (page[-1].pieces or page[-1].art):
                page.pop()
            yield tuple(page)
            page = carried
        if page or block.pieces or block.art:
            page.append(block)
    yield tuple(page)


def _centred(
    font: Font, text: str, width: int, colour: Colour, late: bool = False, measure: int = 99
) -> list[TextBlock]:
    """`measure` is the longest that a line may be, in multiples of the size."""
    longest = min(width, measure * font.size)
    lines = wrap(font, text, longest)
    if 1 < len(lines) < 4:  # even lines look better than a full one over a stray word
        even = wrap(font, text, min(longest, font.width(text) // len(lines) + 3 * font.size))
        lines = even if len(even) == len(lines) else lines
    return [
        TextBlock(
            font.height, (Piece((width - font.width(line)) // 2, font, line, colour),), late=late
        )
        for line in lines
    ]


def _blocks(card: Card, width: int, m: Metrics, sizes: Sizes, art: bool) -> Iterator[TextBlock]:
    gap = TextBlock(m.px(sizes.art / 7))
    if card.title:
        yield from _title(card.title, width, m)
        yield gap
    pictures = art and bool(card.seal or card.emblems)
    if card.boxes and card.boxes.size:
        size = m.px(max(sizes.art, 64) * 1.6 if card.boxes.round else sizes.art * 0.7)
        yield TextBlock(size + m.px(sizes.art * 0.05), art=size)
    elif pictures or card.dice:
        size = m.px(max(sizes.art, 64) * 1.6 if pictures else sizes.art * (1 if art else 0.5))
        captioned = any(die.role in CAPTIONS for die in card.dice)
        yield TextBlock(size + m.px(20 if captioned else 2), art=size)
    if card.verdict:
        largest = min(sizes.verdict, 60) if card.rows and not card.dice else sizes.verdict
        font = _verdict_font(card.verdict, width, m, largest)
        yield from _centred(font, card.verdict, width, theme.TONES[card.tone], late=True)
        yield TextBlock(m.px(4))
    elif pictures or card.dice:
        yield gap
    font = m.body("serif-italic", sizes.detail)
    yield from _centred(font, card.detail, width, theme.PARCHMENT, late=True, measure=27)
    if card.seal and card.seal.patron:
        named = (f"Seal {card.seal.number}", card.seal.patron, card.seal.owner)
        rest = [name for name in named if name and name not in card.title + card.verdict]
        yield TextBlock(m.px(4))
        yield from _centred(m.body("sans", 16), "  ·  ".join(rest), width, theme.FADED)
    if card.rows and (card.verdict or card.detail):
        yield gap
    yield from _ledger(card.rows, width, m, sizes.rows)


def _title(title: str, width: int, m: Metrics) -> list[TextBlock]:
    font = m.body("serif-bold", 17, 0.12)
    if len(title) < 60 and font.width(title.upper()) <= width:
        return [_centred(font, title.upper(), width, theme.GOLD)[0]._replace(flanked=True)]
    return _centred(m.body("serif-bold", 18), title, width, theme.GOLD)


def _verdict_font(verdict: str, width: int, m: Metrics, largest: int) -> Font:
    """One line if that leaves it large, else as few as its length allows."""
    natural = QuickFont("serif-bold", 40).width(verdict[:200]) / 40 * m.scale
    longest = (
        QuickFont("serif-bold", 40).width(max(verdict.split(" "), key=len)[:30]) / 40 * m.scale
    )
    size = min(largest, 0.86 * width / max(natural, 0.1))
    if size < min(44, largest):
        size = min(44, largest, 1.8 * width / natural, 0.97 * width / max(longest, 0.1))
    # Snap to a few sizes, since each new size needs its letters drawn again.
    size = next((step for step in _VERDICTS if step <= size), 0)
    return max(m.font("serif-bold", size), m.body("serif-bold", 21), key=lambda f: f.size)


def _ledger(rows: tuple[Row, ...], width: int, m: Metrics, size: int) -> Iterator[TextBlock]:
    if not rows:
        return
    labels, texts = m.body("serif-bold", size), m.body("serif", size)
    gutter, space = m.px(16), m.px(size / 5)
    widest = min(width, m.px(_WIDEST_LEDGER))
    column = max((labels.width(row.label[:60]) for row in rows if row.text), default=0)
    longest = max(texts.width(row.text[:90]) for row in rows)
    column = min(column, max(widest * 2 // 5, widest - longest - gutter))
    indent = column + gutter if column else 0
    heading = max((labels.width(row.label[:90]) for row in rows if not row.text), default=0)
    across = min(widest, max(indent + longest, heading, m.px(420)))
    left = (width - across) // 2
    for row in rows:
        colour = theme.FADED if row.struck else theme.TONES[row.tone]
        if not row.text:
            yield TextBlock(2 * space)
            for line in wrap(labels, row.label, across):
                piece = Piece(left, labels, line, colour, row.struck)
                yield TextBlock(labels.height, (piece,), sticky=True)
            continue
        yield TextBlock(2 * space, rule=across, sticky=True)
        ink = theme.FADED if row.struck else theme.GOLD
        for label, text in zip_longest(
            wrap(labels, row.label, column), wrap(texts, row.text, across - indent), fillvalue=""
        ):
            yield TextBlock(
                texts.height,
                (
                    Piece(left, labels, label, ink),
                    Piece(left + indent, texts, text, colour, row.struck),
                ),
            )
