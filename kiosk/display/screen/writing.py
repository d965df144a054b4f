"""Words being entered, and the on-screen keyboard."""

from pygame import Rect

from kiosk.display.panel import Button, Tap, View, keyboard
from kiosk.display.panel.keyboard import Keys
from kiosk.display.panel.view import Field
from kiosk.display.screen import theme
from kiosk.display.screen.canvas import (
    Canvas,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    wrap,
)
from kiosk.display.screen.card import draw_card
from kiosk.display.screen.option_list import draw_prompt
from kiosk.messages.reply import Card

_ICONS = {keyboard.DONE: "done", keyboard.CAPITAL: "capital", " ": "space"}
_ACCENTS = dict(zip(keyboard.ACCENTS, "áàâäã", strict=True))
_HOW_TO_COUNT = "Count up to its number: Next adds 1, Previous adds 10. Nothing shows. Then OK."
_HOW_TO_SPELL = "Press for the block, then the row, then the column. Nothing shows."


def draw_writing(canvas: Canvas, view: View, field: Field, area: Rect) -> None:
    """Fill `area` with the prompt, the words being entered and the keyboard."""
    m, area = canvas.m, area.copy()
    if field.secret and field.way in ("keys", "prepared"):
        hint = _HOW_TO_COUNT if field.way == "prepared" else _HOW_TO_SPELL
        view = View(prompt=view.prompt, hint=hint)
    draw_prompt(canvas, view, area, 0.22 if field.way == "keys" else 0.5)
    if field.way != "keys":
        draw_field(canvas, field, cut_top(area, min(area.h, m.px(64 if field.secret else 150))))
        if field.secret and area.h > m.px(150):
            draw_card(canvas, View(Card(verdict="Players, look away")), area)
        return
    if field.secret:
        draw_field(canvas, field, cut_top(area, m.px(32)))
        cut_top(area, m.px(4))
        _chart(canvas, area)
        return
    area.h = min(area.h, m.px(440))
    keys = cut_bottom(area, min(area.h - m.px(76), m.px(250)))
    cut_bottom(area, m.px(8))
    draw_field(canvas, field, area)
    branch = keyboard.follow(field.path)
    marks = columns(cut_top(keys, m.px(22)), 3, m.px(14))
    for third, pane in enumerate(columns(keys, 3, m.px(14))):
        _mark(canvas, keyboard.THIRDS[third], marks[third])
        canvas.targets.append((marks[third], keyboard.THIRDS[third]))
        _keys(canvas, branch[third], pane, field.capital, keyboard.THIRDS[third])


def draw_field(canvas: Canvas, field: Field, rect: Rect) -> None:
    """Draw the end of the words, and the caret. A secret is eight dots, whatever its length."""
    m = canvas.m
    canvas.plate(rect, theme.GROUND, theme.BRASS)
    inner = rect.inflate(-m.px(24), -m.px(6))
    if field.secret:
        canvas.icon("seal", cut_left(inner, m.px(22)).center, m.px(20), theme.EMBER)
        if field.way == "keys":
            step = f"Press {field.step + 1}"
            canvas.line(m.font("sans-bold", 16), step, inner, theme.GOLD, "right")
        for _ in range(8 if field.begun else 0):
            canvas.icon("ok", cut_left(inner, m.px(20)).midright, m.px(13), theme.FADED)
        return
    if field.limit and len(field.text) > field.limit * 0.6:
        room, font = field.limit - len(field.text), m.font("sans", 14)
        left = f"{room} left" if room >= 0 else f"{-room} too many"
        canvas.line(font, left, cut_right(inner, m.px(62)), theme.FADED, "right")
    font = m.body("serif", 24 if len(field.text) < 50 else 20)
    lines = wrap(font, field.text, inner.w - m.px(12))[-max(1, inner.h // font.height) :] or ("",)
    inner.y += (inner.h - len(lines) * font.height) // 2
    canvas.lines(font, lines, inner, theme.PARCHMENT)
    x = inner.x + font.width(lines[-1] + " " * field.text.endswith(" ")) + m.px(2)
    caret = Rect(x, inner.y + (len(lines) - 1) * font.height, m.px(2), font.height)
    canvas.surface.fill(theme.GOLD, caret.inflate(0, -m.px(4)))


def _mark(canvas: Canvas, button: Button, strip: Rect) -> None:
    """A bracket with the sign of the button that picks what is under it."""
    size = canvas.m.px(15)
    canvas.rule(strip.x, strip.centerx - size, strip.centery, theme.BRASS)
    canvas.rule(strip.centerx + size, strip.right, strip.centery, theme.BRASS)
    canvas.icon(button, strip.center, size, theme.GOLD)


def _rows(rect: Rect, gap: int) -> list[Rect]:
    tall = (rect.h + gap) // 3
    return [Rect(rect.x, rect.y + row * tall, rect.w, tall - gap) for row in range(3)]


def _keys(canvas: Canvas, keys: Keys, pane: Rect, capital: bool, button: Button | None) -> None:
    """Draw a third of the keyboard. Touching a key that opens more keys presses `button`."""
    gap = canvas.m.px(3)
    if isinstance(keys, str) or keys is keyboard.SIGNS:
        _key(canvas, keys, pane, capital, button)
    elif any(isinstance(row, str) for row in keys):
        pane = pane.inflate(0, min(0, pane.w // 2 - pane.h))
        for key, cell in zip(keys, columns(pane, 3, gap), strict=True):
            _key(canvas, key, cell, capital, button)
    else:
        for row, strip in zip(keys, _rows(pane, gap), strict=True):
            for key, cell in zip(row, columns(strip, 3, gap), strict=True):
                _key(canvas, key, cell, capital, button)


def _key(canvas: Canvas, key: Keys, cell: Rect, capital: bool, button: Button | None) -> None:
    m = canvas.m
    canvas.plate(cell, theme.WAX if key == keyboard.DONE else theme.PLATE)
    size = min(cell.h * 0.66, cell.w * 0.62, m.px(64)) / m.scale
    if not isinstance(key, str):
        label = "123" if key is keyboard.SIGNS else "".join(map(str, key))
        font = m.font("sans", min(size, cell.w / m.scale * 0.44))
        canvas.line(font, label.upper() if capital else label, cell, theme.PARCHMENT, "centre")
        canvas.targets += [(cell, button)] if button else []
        return
    canvas.targets.append((cell, Tap(key)))
    if key in _ICONS:
        canvas.icon(_ICONS[key], cell.center, m.px(size * 0.85), theme.PARCHMENT)
    else:
        label = _ACCENTS.get(key, key.upper() if capital else key)
        colour = theme.GOLD if key in _ACCENTS else theme.PARCHMENT
        canvas.line(m.font("sans", size), label, cell, colour, "centre")


def _chart(canvas: Canvas, area: Rect) -> None:
    """Every key at once, with the buttons marked on blocks, rows and columns. It never changes."""
    m, gap = canvas.m, canvas.m.px(3)
    area.h = min(area.h, m.px(340))
    side = cut_left(area, m.px(18))
    blocks, heads = cut_top(area, m.px(18)), cut_top(area, m.px(14))
    for button, block, head in zip(
        keyboard.THIRDS, columns(blocks, 3, m.px(12)), columns(heads, 3, m.px(12)), strict=True
    ):
        _mark(canvas, button, block)
        for each, cell in zip(keyboard.THIRDS, columns(head, 3, gap), strict=True):
            canvas.icon(each, cell.center, m.px(10), theme.FADED)
    font = m.font("sans", 14)
    letters = cut_top(area, (area.h - m.px(22)) // 2)
    more = "For xyz, press once more. After 123, three more presses:"
    canvas.line(font, more, cut_top(area, m.px(22)), theme.FADED)
    for layer, rect in ((keyboard.LETTERS, letters), (keyboard.SIGNS, area)):
        for button, row in zip(keyboard.THIRDS, _rows(rect, gap), strict=True):
            canvas.icon(button, (side.x + m.px(6), row.centery), m.px(10), theme.FADED)
        for keys, pane in zip(layer, columns(rect, 3, m.px(12)), strict=True):
            _keys(canvas, keys, pane, False, None)
