"""The screens on which nothing is being played: the invitation, and the pause."""

from pygame import Rect

from kiosk.display.screen import theme, wax
from kiosk.display.screen.canvas import Canvas, cut_top, fit
from kiosk.messages.reply import Seal

_PATRON = Seal(3, "Bound")


def draw_invitation(canvas: Canvas, area: Rect) -> None:
    m, area = canvas.m, area.copy()
    size = min(area.h * 52 // 100, area.w * 46 // 100)
    name, call = m.font("serif-bold", 68, 0.16), m.font("serif-italic", 27)
    words = "Think of a question. Then press Oracle."
    call, lines = fit([call], words, area.w, 2 * call.height)
    cut_top(area, (area.h - size - name.height - len(lines) * call.height) // 2)
    strip = cut_top(area, size)
    wax.draw_seal(canvas, _PATRON, strip.center, size)
    reach, y = size // 2, strip.centery - size // 12
    for share, pair in ((0.52, ("Oath", "Flame")), (0.38, ("Debt", "Threshold"))):
        across = round(size * share)
        if reach + across + m.px(10) <= strip.w // 2:
            for way, word in zip((-1, 1), pair, strict=True):
                x = strip.centerx + way * (reach + m.px(10) + across // 2)
                canvas.stamp(wax.medallion(word, across), (x, y))
        reach += across + m.px(20)
    canvas.line(name, "BOUND", cut_top(area, name.height), theme.PARCHMENT, "centre")
    canvas.lines(call, lines, area, theme.GOLD, "centre")


def draw_pause(canvas: Canvas, area: Rect) -> None:
    m = canvas.m
    canvas.icon("paused", (area.centerx, area.centery - m.px(26)), m.px(48), theme.RULE)
    under = Rect(area.x, area.centery + m.px(8), area.w, m.px(36))
    canvas.line(m.font("serif-italic", 26), "Paused", under, theme.FADED, "centre")
