"""A question or a menu: its prompt, and the list that the cursor runs down."""

from pygame import Rect

from kiosk.art.text import Font
from kiosk.display.panel import Tap, View
from kiosk.display.panel.view import Item
from kiosk.display.screen import die_faces, theme
from kiosk.display.screen.canvas import (
    Canvas,
    Metrics,
    clamp,
    columns,
    cut_bottom,
    cut_right,
    cut_top,
    fit,
    wrap,
)
from kiosk.messages.reply import Die, Offer

_ROW = 34
_PAD = 12


def draw_prompt(canvas: Canvas, view: View, area: Rect, share: float = 0.42) -> None:
    """Draw the prompt and hint, cut from the top of `area`, in at most `share` of its height."""
    m, room = canvas.m, round(area.h * share)
    hints = [m.body("sans", 16), m.font("sans", 14)]
    hint_font, hint = fit(hints, view.hint, area.w, max(room // 2, hints[-1].height))
    room -= len(hint) * hint_font.height
    sizes = (27, 23, 20) if len(view.prompt) < 64 else (22, 19)
    fonts = [*(m.body("serif-bold", size) for size in sizes), m.font("serif-bold", 16)]
    if fonts[0].width(view.prompt[:80]) > area.w:
        del fonts[0]
    font, lines = fit(fonts, view.prompt, area.w, max(room, fonts[-1].height))
    canvas.lines(font, lines, cut_top(area, len(lines) * font.height), theme.PARCHMENT)
    canvas.lines(hint_font, hint, cut_top(area, len(hint) * hint_font.height), theme.FADED)
    cut_top(area, m.px(8))


def draw_options(canvas: Canvas, view: View, area: Rect, title: str = "") -> None:
    m, area = canvas.m, area.copy()
    # A short question sits nearer the middle. This is a generous guess at its height.
    texts = (view.prompt, view.hint, *(item.label + item.note for item in view.options))
    guess = sum(1 + len(text) * m.body("serif", 11).size // area.w for text in texts)
    cut_top(area, max(0, area.h - guess * m.body("serif", 36).height) // 3)
    if title:
        heading = m.font("serif-bold", 16, 0.12)
        canvas.line(heading, title.upper(), cut_top(area, heading.height + m.px(4)), theme.GOLD)
    draw_prompt(canvas, view, area)
    if not view.options:
        return
    font, small = m.body("serif", 21), m.body("sans", 15)
    count = 2 if area.w > m.px(600) and len(view.options) * m.px(_ROW + 4) > area.h else 1
    if any(font.width(item.label[:60]) > area.w // 2 - m.px(56) for item in view.options):
        count = 1
    width = area.w
    room = width // count - m.px(2 * _PAD + 44)
    inline = not view.options[0].face and all(
        font.width(item.label[:90]) + small.width(item.note[:120]) <= room
        for item in view.options
        if item.note
    )
    # The room for the longest note is kept, so that the list holds still.
    longest = "" if inline else max((item.note for item in view.options), key=len)
    fonts = [m.body("sans", 17), m.font("sans", 15), m.font("sans", 13)]
    font, lines = fit(fonts, longest, area.w, area.h * (30 if len(longest) < 160 else 50) // 100)
    cut_bottom(area, len(lines) * font.height + m.px(6) * bool(lines))
    if view.options[0].face:
        _faces(canvas, view, area)
    else:
        _list(canvas, view, area, count, inline)
    if view.cursor < len(view.options):
        note = clamp(font, view.options[view.cursor].note, width, len(lines))
        canvas.lines(font, note, area.move(0, m.px(6)), theme.GOLD)


def _faces(canvas: Canvas, view: View, area: Rect) -> None:
    across = 6 if area.w > area.h * 2.2 else 3
    rows = -(-len(view.options) // across)
    cell = min(area.w // across, area.h // rows, canvas.m.px(120))
    for place, item in enumerate(view.options):
        rect = Rect(area.x + place % across * cell, area.y + place // across * cell, cell, cell)
        focused = place == view.cursor
        die = Die(item.face, "kept" if focused else "plain")
        if focused:
            canvas.plate(rect.inflate(-cell // 20, -cell // 20), None, theme.GOLD, 14)
        canvas.stamp(die_faces.sprite(die, cell * 3 // 4), rect.center)
        canvas.targets.append((rect, Tap(place)))
    cut_top(area, rows * cell)


def _labels(m: Metrics, view: View, width: int, height: int) -> list[tuple[Font, tuple[str, ...]]]:
    """Each option's font and lines: in full if all fit, or else one line unless focused."""
    font, pad = m.body("serif", 21), m.px(10)
    if sum(len(item.label) for item in view.options) < 400:
        for each in (font, m.body("serif", 18)):
            whole = [wrap(each, item.label, width) for item in view.options]
            if sum(max(m.px(_ROW), len(lines) * each.height + pad) for lines in whole) <= height:
                return [(each, lines) for lines in whole]
    if any(font.width(item.label[:60]) > width for item in view.options):
        font = m.body("serif", 18)
    fonts = [font, m.font("serif", 17), m.font("serif", 15), m.font("serif", 13)]
    return [
        fit(fonts, item.label, width, max(height - pad, fonts[-1].height))
        if place == view.cursor
        else (font, clamp(font, item.label, width, 1))
        for place, item in enumerate(view.options)
    ]


def window(sizes: list[int], focus: int, room: int) -> range:
    """The run of entries that fits, grown outward from the one in focus."""
    first, end = focus, focus + 1
    while True:
        before = first, end
        if end < len(sizes) and sum(sizes[first : end + 1]) <= room:
            end += 1
        if first > 0 and sum(sizes[first - 1 : end]) <= room:
            first -= 1
        if (first, end) == before:
            return range(first, end)


def _list(canvas: Canvas, view: View, area: Rect, count: int, inline: bool) -> None:
    m = canvas.m
    width = area.w // count - m.px(2 * _PAD + 26)
    labels = _labels(m, view, width, area.h * count)
    depth = -(-len(labels) // count)
    needs = [max(m.px(_ROW), len(lines) * font.height + m.px(10)) for font, lines in labels]
    heights = [max(needs[row::depth]) for row in range(depth)]
    shown = window(heights, min(view.cursor, len(labels) - 1) % depth * (not view.field), area.h)
    spare = min(m.px(14), (area.h - sum(heights[row] for row in shown)) // len(shown))
    if len(shown) < depth:
        track = cut_right(area, m.px(4))
        cut_right(area, m.px(6))
        canvas.plate(track, theme.PLATE)
        top, tall = track.h * shown.start // depth, track.h * len(shown) // depth
        canvas.plate(Rect(track.x, track.y + top, track.w, max(tall, track.w)), theme.BRASS)
    for row in shown:
        strip = cut_top(area, heights[row] + spare)
        cells = columns(strip, count, m.px(12))
        for place, cell in zip(range(row, len(labels), depth), cells, strict=False):
            canvas.targets.append((cell, Tap(place)))
            rect = Rect(cell.x, cell.y, cell.w, cell.h - m.px(3))
            _option(canvas, view.options[place], rect, labels[place], place == view.cursor, inline)


def _option(
    canvas: Canvas,
    item: Item,
    rect: Rect,
    label: tuple[Font, tuple[str, ...]],
    focused: bool,
    inline: bool,
) -> None:
    m, (font, lines) = canvas.m, label
    canvas.plate(rect, theme.GOLD if focused else theme.PLATE)
    colour = theme.INK if focused else theme.PARCHMENT
    inner = rect.inflate(-m.px(2 * _PAD), 0)
    if item.number:
        margin = Rect(rect.x, rect.y, m.px(_PAD + 16), rect.h)
        figure = theme.INK if focused else theme.FADED
        canvas.line(m.font("sans", 14), str(item.number), margin, figure, "centre")
    elif focused:
        canvas.icon("lozenge", (inner.x + m.px(3), inner.centery), m.px(10), colour)
    if isinstance(item.does, Offer | str):
        end = cut_right(inner, m.px(14))
        canvas.icon("opens", end.center, m.px(14), colour if focused else theme.BRASS)
    top = rect.centery - len(lines) * font.height // 2
    canvas.lines(font, lines, Rect(inner.x + m.px(16), top, inner.w, 0), colour)
    if inline:
        note = theme.INK if focused else theme.FADED
        canvas.line(m.body("sans", 15), item.note, inner, note, "right")
