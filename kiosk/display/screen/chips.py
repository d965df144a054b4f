"""The chips: the strip of offers above the buttons' labels."""

from pygame import Rect

from kiosk.display.panel import Button, Tap, View
from kiosk.display.screen import die_faces, theme
from kiosk.display.screen.canvas import Canvas, cut_bottom, cut_left, cut_right, fit
from kiosk.display.screen.option_list import window
from kiosk.messages.reply import Die

HEIGHT = 34


def draw_chips(canvas: Canvas, view: View, strip: Rect, first: int) -> None:
    """The view's items from `first` on. Arrows stand for any that there is no room for."""
    m, items, strip = canvas.m, view.items[first:], strip.copy()
    if not items:
        return
    font, gap, arrow = m.body("sans-bold", 16), m.px(8), m.px(22)
    focus = min(max(view.cursor - first, 0), len(items) - 1)
    widths = [
        gap
        + (
            strip.h
            if item.face
            else min(
                font.width(item.label[:90]) + m.px(28),
                strip.w - 2 * arrow - gap if place == focus else m.px(280),
            )
        )
        for place, item in enumerate(items)
    ]
    shown = range(len(items))
    if sum(widths) - gap > strip.w:
        ends = cut_left(strip, arrow), cut_right(strip, arrow)
        shown = window(widths, focus, strip.w + gap)
        for button, end, more in zip(
            (Button.PREVIOUS, Button.NEXT),
            ends,
            (shown.start, len(items) - shown.stop),
            strict=True,
        ):
            if more:
                canvas.icon(button, end.center, m.px(13), theme.BRASS)
                canvas.targets.append((end, button))
    x = strip.centerx - (sum(widths[place] for place in shown) - gap) // 2
    for place in shown:
        item, focused = items[place], first + place == view.cursor
        rect = Rect(x, strip.y, widths[place] - gap, strip.h)
        x += widths[place]
        canvas.targets.append((rect.inflate(gap, gap), Tap(first + place)))
        if item.face:
            die = Die(item.face, "kept" if focused else "plain")
            canvas.stamp(die_faces.sprite(die, rect.h), rect.center)
            continue
        answer = first + place < len(view.options)
        fill = theme.GOLD if focused else theme.PLATE if answer else None
        canvas.plate(rect, fill, None if focused else theme.RULE, 6 if answer else HEIGHT / 2)
        colour = theme.INK if focused else theme.PARCHMENT if answer else theme.FADED
        canvas.line(font, item.label, rect.inflate(-m.px(24), 0), colour, "centre")


def draw_chip_note(canvas: Canvas, view: View, area: Rect) -> None:
    """Draw the focused chip's note. If any chip has one, a line is cut from `area` for it."""
    if not any(chip.note for chip in view.chips):
        return
    m, place = canvas.m, view.cursor - len(view.options)
    strip = cut_bottom(area, m.px(24))
    if 0 <= place < len(view.chips):
        fonts = [m.font("sans", 16), m.font("sans", 13)]
        font, lines = fit(fonts, view.chips[place].note, strip.w, strip.h)
        canvas.lines(font, lines, strip, theme.GOLD, "centre")
