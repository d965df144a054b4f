"""What came of an Exchange in a melee, a clash to a row, in large type."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from kiosk.art.text import Font
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import Canvas, Metrics, clamp, cut_left, cut_right, cut_top
from kiosk.display.screen.lettering import QuickFont
from kiosk.messages.reply import Blow

_SIZES = (38, 34, 30, 27, 24)  # of who beat whom


class Line(NamedTuple):
    """A blow, with its fonts and its reason wrapped."""

    blow: Blow
    large: Font
    small: Font
    why: tuple[str, ...]
    indent: int  # of a reason that lies beside the verdict, and not under it

    @property
    def height(self) -> int:
        reason = len(self.why) * self.small.height
        return max(self.large.height, reason) if self.indent else self.large.height + reason


def paginate(m: Metrics, blows: tuple[Blow, ...], floor: Rect) -> list[list[Line]]:
    """One page at the largest size that fits, or else several at the smallest."""
    for lines in _settings(m, blows, floor.w):
        if sum(each.height for each in lines) <= floor.h:
            break
    pages: list[list[Line]] = [[]]
    for line in lines:
        if pages[-1] and sum(each.height for each in (*pages[-1], line)) > floor.h:
            pages.append([])
        pages[-1].append(line)
    return pages


def _settings(m: Metrics, blows: tuple[Blow, ...], width: int) -> Iterator[list[Line]]:
    """From the largest to the tightest. In the tight ones, the measure joins the reason."""
    for size in _SIZES:
        large, small = m.body("serif-bold", size), m.body("sans", max(18, size * 0.66))
        if all(large.width(e.verdict) + small.width(e.measure) < width * 0.94 for e in blows):
            yield [Line(each, large, small, clamp(small, each.why, width, 2), 0) for each in blows]
    joined = [replace(each, measure="", why=f"{each.measure}. {each.why}") for each in blows]
    indent = max(large.width(each.verdict) for each in blows) + m.px(14)
    indent *= width - indent > m.px(380)
    small = m.body("sans", 17)
    yield [Line(e, large, small, clamp(small, e.why, width - indent, 3), indent) for e in joined]


def draw_blows(canvas: Canvas, lines: list[Line], floor: Rect) -> None:
    m, floor = canvas.m, floor.copy()
    gap = min(max(0, floor.h - sum(each.height for each in lines)) // len(lines), m.px(24))
    for line in lines:
        blow, small = line.blow, line.small
        canvas.rule(floor.x, floor.right, floor.y)
        row = cut_top(floor, min(line.height + gap, floor.h)).inflate(0, -gap)
        strip = cut_left(row, line.indent) if line.indent else cut_top(row, line.large.height)
        bold = QuickFont("sans-bold", small.size)
        cut_right(strip, canvas.line(bold, blow.measure, strip, theme.GOLD, "right"))
        canvas.line(line.large, blow.verdict, strip, theme.TONES[blow.tone])
        why = line.why[: max(0, row.h // small.height)]
        cut_top(row, (row.h - len(why) * small.height) // 2)
        canvas.lines(small, why, row, theme.PARCHMENT)
