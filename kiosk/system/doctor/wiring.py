"""Where each button is on the Pi's header."""

from kiosk.common.config.settings import ButtonSettings
from kiosk.display.panel import Button

# The header's pin for each BCM number, from GPIO 0.
HEADER = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)


def name(button: Button) -> str:
    return "OK" if button is Button.OK else button.capitalize()


def place(button: Button, pins: ButtonSettings) -> str:
    gpio: int = getattr(pins, button.value)
    return f"GPIO {gpio}, pin {HEADER[gpio]}" if 0 <= gpio < len(HEADER) else f"GPIO {gpio}"


def places(buttons: list[Button], pins: ButtonSettings) -> str:
    return "; ".join(f"{name(button)} ({place(button, pins)})" for button in buttons)
