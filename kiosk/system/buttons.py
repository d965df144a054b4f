"""The eight GPIO switches, each between a pin and ground. Holds are timed in display/panel."""

import logging
import os
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from kiosk.common.config.settings import ButtonSettings
from kiosk.display.panel import Button

log = logging.getLogger(__name__)

# lgpio drops any tap shorter than the bounce time, so that stays short. A worn switch chatters
# for longer: a press this soon after its own release is not a new one.
BOUNCE = 0.02
CHATTER = 0.04
BOARD = Path("/proc/device-tree/model")
CHIPS = Path("/sys/bus/gpio/devices")
HEADER_DRIVERS = ("pinctrl-rp1", "pinctrl-bcm2835")  # a Pi 5's, and every earlier Pi's


def has_pins() -> bool:
    """Whether this is a Pi, or gpiozero has been told where else to find pins."""
    if os.environ.get("GPIOZERO_PIN_FACTORY"):
        return True
    return BOARD.exists() and b"Raspberry Pi" in BOARD.read_bytes()


def open_header() -> None:
    """Points gpiozero at the header's chip. By itself it tries only numbers 0 and 4."""
    from gpiozero import Device

    if Device.pin_factory or os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") != "lgpio":
        return
    for chip in CHIPS.glob("gpiochip*"):
        if (chip.resolve().parent / "driver").resolve().name in HEADER_DRIVERS:
            with suppress(ImportError):  # without lgpio, gpiozero tries its other libraries
                from gpiozero.pins.lgpio import LGPIOFactory

                Device.pin_factory = LGPIOFactory(chip=int(chip.name.removeprefix("gpiochip")))
            return


class Buttons:
    """A queue of presses and releases. `wake` is called, from another thread, after each."""

    def __init__(
        self,
        pins: ButtonSettings,
        wake: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.trouble = ""
        self._wake = wake
        self._clock = clock
        self._changes: SimpleQueue[tuple[Button, bool]] = SimpleQueue()
        self._released: dict[Button, float] = {}
        self._down: set[Button] = set()
        self._switches: list[Any] = []  # kept, or garbage collection would close their pins
        self._pins: ButtonSettings | None = None
        self.configure(pins)

    def configure(self, pins: ButtonSettings) -> bool:
        """True if the pins have changed."""
        if changed := pins != self._pins:
            self.close()
            self._pins, self._switches, self._down, self.trouble = pins, [], set(), ""
            if has_pins():
                self._connect(pins)
        return changed

    def poll(self) -> list[tuple[Button, bool]]:
        """Each change since the last call: the button, and whether it went down."""
        return [self._changes.get() for _ in range(self._changes.qsize())]

    def close(self) -> None:
        for switch in self._switches:
            switch.close()

    def _connect(self, pins: ButtonSettings) -> None:
        import gpiozero

        failed = []
        for button in Button:
            pin = getattr(pins, button.value)
            try:
                with warnings.catch_warnings(action="ignore"):
                    open_header()
                    # Not gpiozero's Button, which runs a polling thread to time holds.
                    switch = gpiozero.DigitalInputDevice(pin, pull_up=True, bounce_time=BOUNCE)
            except Exception as error:  # each pin library raises errors of its own
                log.warning("GPIO %s (%s): %s", pin, button, error)
                failed.append(f"{button.value} (GPIO {pin})")
                continue
            switch.when_activated = partial(self._change, button, True)
            switch.when_deactivated = partial(self._change, button, False)
            self._switches.append(switch)
        if not self._switches:
            self.trouble = "The buttons cannot be read, so use a keyboard or touch."
        elif failed:
            self.trouble = f"These buttons cannot be read: {', '.join(failed)}."

    def _change(self, button: Button, down: bool) -> None:
        now = self._clock()
        if down:
            if button in self._released and now - self._released[button] < CHATTER:
                return
            self._down.add(button)
        elif button in self._down:
            self._down.remove(button)
            self._released[button] = now
        else:
            return
        self._changes.put((button, down))
        self._wake()
