"""What is always on view: who is playing, the microphone, any trouble, and the eight buttons."""

from pygame import Rect

from kiosk.display.panel import Button, View
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import (
    Canvas,
    clamp,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
)
from kiosk.display.screen.frame_state import Status
from kiosk.display.screen.icons import icon
from kiosk.messages.reply import StatusBar

MARGIN = 16
_LARGE = tuple(Button)[:4]
_LISTENING = {
    "off": "",
    "starting": "Waking…",
    "push-to-talk": "Hold Talk",
    "wake-word": "Say “{}”",
    "open": "Listening",
    "dictation": "Dictate",
    "in": "Listening in",
}
_BARS = 5


def draw_header(canvas: Canvas, status_bar: StatusBar, status: Status, area: Rect) -> None:
    """Draw the status bar, cut from the top of `area`. In portrait, tags get a second line."""
    m = canvas.m
    strip = cut_top(area, m.px(34)).inflate(-m.px(2 * MARGIN), 0)
    narrow = area.w < m.px(600)
    for trouble in reversed(status.troubles):
        if trouble.device != "microphone":
            sign = icon(trouble.device, m.px(20), theme.EMBER, struck=True)
            canvas.stamp(sign, cut_right(strip, m.px(28)).center)
    _microphone(canvas, status, strip, strip.w * (55 if narrow else 36) // 100)
    cut_right(strip, m.px(12))
    owed = ("Unsaved",) * status_bar.unsaved + status_bar.owed
    if narrow and owed:
        _owed(canvas, owed, cut_top(area, m.px(28)).inflate(-m.px(2 * MARGIN), 0).move(0, -m.px(3)))
    else:
        share = cut_right(strip, strip.w - min(strip.w // 3, m.px(150)))
        _owed(canvas, owed, share)
        strip.w += share.w
    name, *rest = [
        part for part in (status_bar.character, status_bar.scene, status_bar.campaign) if part
    ] or [""]
    cut_left(strip, canvas.line(m.font("serif-bold", 18), name or "Bound", strip, theme.GOLD))
    for part in rest:
        if strip.w > m.px(70):
            cut_left(strip, m.px(5))
            cut_left(strip, canvas.line(m.font("serif", 17), f"· {part}", strip, theme.FADED))
    canvas.rule(area.x, area.right, area.y)


def _owed(canvas: Canvas, owed: tuple[str, ...], strip: Rect) -> None:
    """Tags from the right of the strip, with a count for any that do not fit."""
    m, font = canvas.m, canvas.m.font("sans-bold", 14)
    tags = list(owed)
    while len(tags) > 1 and sum(font.width(tag) + m.px(21) for tag in tags) > strip.w:
        tags = [*owed[: len(tags) - 2], f"+{len(owed) - len(tags) + 2}"]
    for tag in reversed(tags):
        rect = cut_right(strip, min(strip.w, font.width(tag) + m.px(16)))
        cut_right(strip, m.px(5))
        canvas.plate(rect.inflate(0, m.px(22) - rect.h), theme.WAX, radius=4)
        canvas.line(font, tag, rect, theme.PARCHMENT, "centre")


def _microphone(canvas: Canvas, status: Status, strip: Rect, most: int) -> None:
    m = canvas.m
    keen = status.listening in ("open", "dictation", "in")
    deaf = any(trouble.device == "microphone" for trouble in status.troubles)
    colour = theme.EMBER if deaf else theme.GOLD if keen else theme.FADED
    if status.listening != "off":
        meter = cut_right(strip, m.px(5) * _BARS)
        for bar in range(_BARS):
            tall = m.px(5 + 3 * bar)
            rect = (meter.x + m.px(5) * bar, meter.centery + m.px(8) - tall, m.px(3), tall)
            canvas.surface.fill(colour if status.level * _BARS > bar else theme.RULE, rect)
    sign = icon("microphone", m.px(20), colour, struck=status.listening == "off")
    canvas.stamp(sign, cut_right(strip, m.px(28)).center)
    words = _LISTENING[status.listening].format(status.wake_word)
    font = m.font("sans-bold" if keen else "sans", 15)
    if status.heard and status.listening != "dictation":
        words, font, colour = f"“{status.heard}”", m.font("serif-italic", 17), theme.PARCHMENT
    if status.listening == "in":  # a plate, which can be seen across a room
        plate = cut_right(strip, font.width(words) + m.px(20))
        canvas.plate(plate.inflate(0, m.px(24) - plate.h), theme.GOLD, radius=12)
        canvas.line(font, words, plate, theme.INK, "centre")
        return
    room = Rect(strip.right - most + m.px(53), strip.y, most - m.px(53), strip.h)
    cut_right(strip, canvas.line(font, words, room, colour, "right"))


def draw_trouble(canvas: Canvas, status: Status, area: Rect) -> None:
    """Draw a device's message across the top of `area`. It may be good news."""
    trouble = status.told
    if trouble is None:
        return
    down = any(each.device == trouble.device for each in status.troubles)
    m, font = canvas.m, canvas.m.font("sans", 15)
    lines = clamp(font, trouble.sentence, area.w - m.px(2 * MARGIN + 28), 4)
    band = cut_top(area, len(lines) * font.height + m.px(8))
    canvas.surface.fill(theme.mix(theme.WAX, theme.GROUND, 0.5) if down else theme.PLATE, band)
    band.inflate_ip(-m.px(2 * MARGIN), -m.px(8))
    sign = icon(trouble.device, m.px(18), theme.EMBER if down else theme.GOLD, struck=down)
    canvas.stamp(sign, cut_left(band, m.px(28)).move(-m.px(5), 0).center)
    canvas.lines(font, lines, band, theme.PARCHMENT)


def draw_legend(canvas: Canvas, view: View, status: Status, area: Rect) -> None:
    """The buttons in the order of the panel, in one row or two. Each can be touched."""
    m, legend = canvas.m, view.legend
    labels = [
        *("" if view.status_bar.paused else name for name in legend.shortcuts),
        legend.talk,
        legend.previous,
        legend.next,
        legend.ok,
        legend.back,
    ]
    rows = 2 if area.w < m.px(600) else 1
    bar = cut_bottom(area, m.px(38) * rows)
    canvas.surface.fill(theme.mix(theme.GROUND, (0, 0, 0), 0.4), bar)
    canvas.rule(bar.x, bar.right, bar.y)
    cells = [cell for _ in range(rows) for cell in columns(cut_top(bar, m.px(38)), 8 // rows)]
    if rows == 1:
        canvas.surface.fill(theme.RULE, (cells[4].x, cells[4].y + m.px(9), m.px(0.9), m.px(20)))
    font = m.font("sans", 16 if cells[0].w >= m.px(95) else 14)
    for button, label, cell in zip(Button, labels, cells, strict=True):
        canvas.targets.append((cell, button))
        lit = button in status.down or button in view.spotlight
        if lit:
            canvas.plate(cell.inflate(-m.px(3), -m.px(8)), theme.GOLD)
        sign = m.px(18 if button in _LARGE else 14)
        spare = cell.w - sign - (font.width(label) + m.px(6) if label else 0)
        cut_left(cell, max(0, spare // 2))
        colour = theme.INK if lit else theme.GOLD if label else theme.RULE
        canvas.icon(button, cut_left(cell, sign).center, sign, colour)
        cut_left(cell, m.px(6))
        canvas.line(font, label, cell, theme.INK if lit else theme.FADED)
