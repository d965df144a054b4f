"""Draw hardware/wiring.svg and button-panel.pdf: python -m scripts.pictures.hardware_drawings"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pygame
from PIL import Image, ImageDraw

from kiosk.art import fonts
from kiosk.common.config.settings import ButtonSettings
from kiosk.display.panel import Button
from kiosk.display.screen.icons import icon
from kiosk.system.doctor import wiring

HARDWARE = Path(__file__).parents[2] / "hardware"

# The wiring diagram, in pixels. Odd pins are on the left, so each button is on its own pin's side.
_INK, _GOLD, _BLUE, _RED, _GREY = "#18120e", "#a8740f", "#1c5fa8", "#a3181d", "#6b6257"
_MIDDLE, _TOP, _PITCH = 450, 128, 30
_TX, _RX, _GND = 8, 10, 14  # the printer's. Touch Display 2's power plug covers the ground at 6.
_GROUNDS = (_GND, 34, 39)


def wiring_diagram(pins: ButtonSettings) -> str:
    places = {button: wiring.HEADER[getattr(pins, button.value)] for button in Button}
    colours = dict.fromkeys(places.values(), _GOLD) | dict.fromkeys(_GROUNDS, _INK)
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 790" font-family="sans-serif">',
        "<title>Bound Kiosk's wiring</title>",
        '<rect width="960" height="790" fill="#fdfaf3"/>',
        _text(30, 40, "Bound Kiosk: the wiring", "start", 22, bold=True),
        _text(30, 64, "The Pi from above, with its USB sockets towards you.", "start"),
        _text(_MIDDLE, _TOP - 28, "Pin 1 is at the card's end", colour=_GREY),
        _box(_MIDDLE - 36, _TOP - 18, 72, 19 * _PITCH + 36, "#e9e1cf"),
        *(_switch(button, pin, getattr(pins, button.value)) for button, pin in places.items()),
        *(_ground(pin, list(places.values())) for pin in (34, 39)),
        *_printer(),
        *(_pin(n, (colours | {_TX: _BLUE, _RX: _BLUE}).get(n)) for n in range(1, 41)),
        _text(30, 752, "Each switch joins its pin to ground. No resistor is needed.", "start"),
        _text(
            30, 772, "The even pins are nearest the board's edge. Wire with the power off.", "start"
        ),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _at(pin: int, out: int = 0) -> tuple[int, int]:
    """A pin's centre, or the point `out` from it on its own side."""
    return _MIDDLE + (-1 if pin % 2 else 1) * (17 + out), _TOP + (pin - 1) // 2 * _PITCH


def _text(
    x: int, y: int, words: str, anchor: str = "middle", size: int = 14, colour: str = _INK,
    bold: bool = False,
) -> str:  # fmt: skip
    weight = ' font-weight="bold"' * bold
    style = f'text-anchor="{anchor}" font-size="{size}" fill="{colour}"{weight}'
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'


def _box(x: int, y: int, width: int, height: int, fill: str = "white") -> str:
    shape = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="6"'
    return f'<rect {shape} fill="{fill}" stroke="{_INK}"/>'


def _wire(colour: str, *points: tuple[int, int], dashed: bool = False) -> str:
    course = " ".join(f"{x},{y}" for x, y in points)
    dashes = ' stroke-dasharray="6 4"' * dashed
    return f'<polyline points="{course}" fill="none" stroke="{colour}" stroke-width="2"{dashes}/>'


def _dot(x: int, y: int, radius: int = 4, fill: str = _INK) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{_INK}"/>'


def _pin(pin: int, colour: str | None) -> str:
    x, y = _at(pin)
    number = _text(x, y + 4, str(pin), size=12, colour="white" if colour else _GREY)
    return f'<g id="pin-{pin}">{_dot(x, y, 12, colour or "white")}{number}</g>'


def _switch(button: Button, pin: int, gpio: int) -> str:
    (near, y), (far, _), (rail, _) = _at(pin, 170), _at(pin, 210), _at(pin, 250)
    middle, anchor = (near + far) // 2, "end" if pin % 2 else "start"
    parts = (
        _wire(_GOLD, _at(pin), (near, y)),
        _wire(_INK, (far, y), (rail, y)),
        _wire(_INK, (near, y - 9), (far, y - 9)),
        _wire(_INK, (middle, y - 9), (middle, y - 16)),
        _dot(near, y, fill="white"),
        _dot(far, y, fill="white"),
        _dot(rail, y),
        _text(_at(pin, 30)[0], y - 6, f"GPIO {gpio}", anchor, 13),
        _text(_at(pin, 264)[0], y + 6, wiring.name(button), anchor, 17, bold=True),
    )
    return f'<g id="{button.value}">{"".join(parts)}</g>'


def _ground(pin: int, buttons: list[int]) -> str:
    rows = [each for each in (pin, *buttons) if each % 2 == pin % 2]
    anchor = "end" if pin % 2 else "start"
    return (
        _wire(_INK, _at(pin), _at(pin, 250))
        + _wire(_INK, _at(min(rows), 250), _at(max(rows), 250))
        + _text(_at(pin, 30)[0], _at(pin)[1] - 6, "Ground", anchor, 13)
    )


def _printer() -> Iterator[str]:
    left = _at(_TX, 300)[0]
    for pin, ours in ((_GND, "Ground"), (_TX, "TX"), (_RX, "RX")):
        x, y = _at(pin, 30)
        yield _wire(_INK if pin == _GND else _BLUE, _at(pin), (left, y), dashed=pin == _RX)
        yield _text(x, y - 6, ours, "start", 13)
    yield _box(left - 190, _at(_RX)[1] - 13, 150, 26)
    yield _text(left - 115, _at(_RX)[1] + 5, "Level shifter, to 3.3 V", size=13)
    yield _text(left - 115, _at(_RX)[1] + 30, "Optional: paper status", size=13, colour=_GREY)
    top = _at(_TX)[1] - 18
    yield _box(left, top, 166, 122)
    for pin, name in ((_GND, "GND"), (_TX, "RX"), (_RX, "TX")):
        yield _text(left + 8, _at(pin)[1] + 5, name, "start", 13)
    for row, words in enumerate(("TTL serial", "printer")):
        yield _text(left + 104, top + 38 + 19 * row, words, size=15, bold=True)
    yield _text(left + 104, top + 80, "(skip for USB)", size=13, colour=_GREY)
    yield _wire(_RED, (left + 63, top - 36), (left + 63, top))
    yield _wire(_INK, (left + 103, top - 36), (left + 103, top))
    yield _text(left + 52, top - 12, "+", colour=_RED) + _text(left + 115, top - 12, "−")
    yield _box(left, top - 84, 166, 48)
    yield _text(left + 83, top - 64, "Its own supply", size=15, bold=True)
    yield _text(left + 83, top - 46, "Never the Pi's 5 V", size=13, colour=_RED)


# The panel, in millimetres from the middle of an A4 page. It all fits on US Letter too.
DPI = 600
PAGE = (297, 210)
RULER = (-50, 50, 80)  # from, to, and how far down


class Layout(NamedTuple):
    """One arrangement of the buttons' holes on the face plate."""

    title: str
    hole: int
    across: tuple[int, ...]
    down: tuple[int, ...]
    plate: tuple[int, int, int, int]

    @property
    def centres(self) -> list[tuple[int, int]]:
        return [(x, y) for y in self.down for x in self.across]


LAYOUTS = (
    Layout("One row", 16, (-103, -75, -47, -19, 19, 47, 75, 103), (-3,), (-124, -32, 124, 36)),
    Layout("Two rows", 24, (-66, -22, 22, 66), (-30, 27), (-95, -62, 95, 66)),
)


def dots(x: float, y: float) -> tuple[int, int]:
    return round((x + PAGE[0] / 2) * DPI / 25.4), round((y + PAGE[1] / 2) * DPI / 25.4)


def panel_page(layout: Layout) -> Image.Image:
    """It has the screen's own icons, so a display must be open."""
    page = Image.new("L", dots(PAGE[0] / 2, PAGE[1] / 2), 255)
    draw, mm = ImageDraw.Draw(page), DPI / 25.4

    def write(x: float, y: float, words: str, size: float, face: fonts.Face = "sans") -> None:
        draw.text(dots(x, y), words, 0, fonts.load(fonts.FILES[face], round(size * mm)), "ms")

    def line(*ends: float) -> None:
        draw.line((dots(*ends[:2]), dots(*ends[2:])), 0, 5)

    left, top, right, bottom = layout.plate
    for inset, width in ((0, 4), (2.5, 14), (3.8, 4)):
        corners = dots(left + inset, top + inset), dots(right - inset, bottom - inset)
        draw.rounded_rectangle(corners, round((6 - inset) * mm), None, 0, width)
    write(0, top + 14, "B O U N D", 7, "serif-bold")
    for side in (-1, 1):
        line(side * 25, top + 11.7, side * 60, top + 11.7)
    radius = layout.hole / 2
    for button, (x, y) in zip(Button, layout.centres, strict=True):
        draw.ellipse((dots(x - radius, y - radius), dots(x + radius, y + radius)), None, 0, 5)
        line(x - 2.5, y, x + 2.5, y)
        line(x, y - 2.5, x, y + 2.5)
        # Clear of the button's rim, which is wider than its hole.
        sign = icon(button.value, round(6.5 * mm), (0, 0, 0))
        mask = Image.frombytes("RGBA", sign.get_size(), pygame.image.tostring(sign, "RGBA"))
        page.paste(0, dots(x - 3.25, y + radius + 4), mask)
        write(x, y + radius + 16.5, wiring.name(button), 5.2, "serif-bold")
    write(0, top - 8, f"{layout.title}, for buttons that take a {layout.hole} mm hole", 4.5)
    start, end, y = RULER
    line(start, y, end, y)
    for x in range(start, end + 1, 10):
        line(x, y - 2.5, x, y)
    write(0, y + 7, "Print at actual size. This line must measure 100 mm.", 3.8)
    return page.convert("1", dither=Image.Dither.NONE)


if __name__ == "__main__":
    (HARDWARE / "wiring.svg").write_text(wiring_diagram(ButtonSettings()), "utf-8")
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.set_mode((1, 1))
    first, *others = map(panel_page, LAYOUTS)
    undated = {"creationDate": None, "modDate": None}
    pdf = HARDWARE / "button-panel.pdf"
    first.save(pdf, save_all=True, append_images=others, resolution=DPI, **undated)
