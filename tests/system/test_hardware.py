"""The drawings and tables say what the program does, and what gpiozero says of the header."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from gpiozero.pins.pi import PiBoardInfo
from PIL.PdfParser import PdfParser

from kiosk.common.config.settings import ButtonSettings
from kiosk.display.panel import Button
from kiosk.system.doctor import wiring
from scripts.pictures import hardware_drawings as drawings

ROOT = Path(__file__).parents[2]
SVG = "{http://www.w3.org/2000/svg}"
DEFAULTS = {button: getattr(ButtonSettings(), button) for button in Button}
MM = drawings.DPI / 25.4


@pytest.fixture(params=[0xC03111, 0xC04170], ids=["Pi 4", "Pi 5"])
def header(request):
    pins = PiBoardInfo.from_revision(request.param).headers["J8"].pins
    return {number: pin.name for number, pin in pins.items()}


def test_the_doctor_knows_the_header(header):
    assert [header[pin] for pin in wiring.HEADER] == [f"GPIO{n}" for n in range(28)]


def test_the_pin_table_has_the_default_settings(header):
    page = (ROOT / "hardware/README.md").read_text()
    rows = re.findall(r"^\| (\w+) \| `buttons\.(\w+)` \| (\d+) \| (\d+) \| (\d+) \|$", page, re.M)
    assert {key: int(gpio) for _, key, gpio, _, _ in rows} == DEFAULTS
    for name, key, gpio, pin, ground in rows:
        assert (name.lower(), header[int(pin)], header[int(ground)]) == (key, f"GPIO{gpio}", "GND")


def test_the_default_pins_leave_the_buses_free():
    i2c, spi, uart, i2s = {0, 1, 2, 3}, {7, 8, 9, 10, 11}, {14, 15}, {18, 19, 20, 21}
    assert not set(DEFAULTS.values()) & (i2c | spi | uart | i2s)


def test_each_wire_in_the_diagram_starts_at_the_right_pin(header):
    svg = ElementTree.parse(ROOT / "hardware/wiring.svg").getroot()
    groups = {group.get("id"): group for group in svg.iter(f"{SVG}g")}
    circles = {n: groups[f"pin-{n}"].find(f"{SVG}circle").attrib for n in header}
    at = {f"{circle['cx']},{circle['cy']}": header[n] for n, circle in circles.items()}

    def starts(parent):
        ends = (wire.get("points").split()[0] for wire in parent.findall(f"{SVG}polyline"))
        return sorted(at[end] for end in ends if end in at)

    for button, gpio in DEFAULTS.items():
        assert starts(groups[button]) == [f"GPIO{gpio}"]
        assert list(groups[button].itertext()) == [f"GPIO {gpio}", wiring.name(button)]
    assert starts(svg) == ["GND", "GND", "GND", "GPIO14", "GPIO15"]


def test_no_wire_needs_a_pin_under_the_touch_displays_power_plug(header):
    page = (ROOT / "hardware/README.md").read_text()
    (ground,) = map(int, re.findall(r"^\| Ground \| (\d+) \| GND \|$", page, re.M))
    svg = ElementTree.parse(ROOT / "hardware/wiring.svg").getroot()
    fills = {n: svg.find(f".//*[@id='pin-{n}']/{SVG}circle").get("fill") for n in header}
    wired = {n for n, fill in fills.items() if fill != "white"}
    assert (header[ground], ground in wired, wired & {2, 4, 6}) == ("GND", True, set())


def test_the_diagram_is_the_one_that_the_script_draws():
    assert (ROOT / "hardware/wiring.svg").read_text() == drawings.wiring_diagram(ButtonSettings())


@pytest.mark.parametrize(("number", "hole"), [(0, 16), (1, 24)])
def test_the_panel_is_full_size(monkeypatch, number, hole):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.set_mode((1, 1))
    layout = drawings.LAYOUTS[number]
    page = drawings.panel_page(layout)
    pygame.display.quit()
    with PdfParser(str(ROOT / "hardware/button-panel.pdf"), mode="rb") as pdf:
        sheet = pdf.read_indirect(pdf.pages[number])
        image = pdf.read_indirect(sheet.Resources.XObject.image).dictionary
    assert (image.Width, image.Height) == page.size
    assert [side / 72 * 25.4 for side in sheet.MediaBox[2:]] == pytest.approx([297, 210], abs=0.1)
    ink = ~np.array(page)

    def span(row):
        return np.ptp(np.flatnonzero(row)) / MM

    for x, y in layout.centres:
        across, down = drawings.dots(x, y)
        reach = round((hole / 2 + 2) * MM)
        assert span(ink[down, across - reach : across + reach]) == pytest.approx(hole, abs=0.1)
    assert span(ink[drawings.dots(0, drawings.RULER[2])[1]]) == pytest.approx(100, abs=0.3)
    assert span(ink.any(axis=0)) < 279.4 - 20, "it must fit on US Letter, with margins"


def test_the_service_is_in_every_group_that_udev_gives_a_device_to():
    given = re.findall(r'GROUP="(\w+)"', (ROOT / "hardware/70-bound-kiosk.rules").read_text())
    users = (ROOT / "systemd/bound-kiosk.sysusers").read_text()
    assert {"gpio", "lp"} == set(given) <= set(re.findall(r"^m bound-kiosk (\w+)$", users, re.M))
