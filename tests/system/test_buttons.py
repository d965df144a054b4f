import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero import Device, OutputDevice
from gpiozero.pins.mock import MockFactory

from kiosk.common.config import Settings
from kiosk.common.config.settings import ButtonSettings
from kiosk.display.panel import Button
from kiosk.system import buttons
from kiosk.system.buttons import Buttons
from kiosk.system.doctor import probes


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    with MockFactory() as factory:
        monkeypatch.setattr(Device, "pin_factory", factory)
        yield factory
        factory.reset()


def test_each_pin_is_its_button_and_wakes_the_loop(pins):
    wiring, wakes = ButtonSettings(oracle=17), []
    with closing(Buttons(wiring, lambda: wakes.append(1))) as panel:
        for button in Button:
            pins.pin(getattr(wiring, button)).drive_low()
            assert panel.poll() == [(button, True)]
            pins.pin(getattr(wiring, button)).drive_high()
            assert panel.poll() == [(button, False)]
        assert (len(wakes), panel.trouble) == (16, "")


def test_chatter_is_one_press_and_a_quick_second_press_is_two(pins):
    now = 0.0
    with closing(Buttons(ButtonSettings(), lambda: None, lambda: now)) as panel:
        for gap in (0, 0.01, 0.01, 0.08):
            now += gap
            pins.pin(6).drive_low()
            pins.pin(6).drive_high()
        assert panel.poll() == [(Button.SPARK, True), (Button.SPARK, False)] * 2


def test_a_pin_in_use_is_named_and_the_rest_work(pins):
    with OutputDevice(23), closing(Buttons(ButtonSettings(), lambda: None)) as panel:
        assert "previous (GPIO 23)" in panel.trouble
        pins.pin(25).drive_low()
        assert panel.poll() == [(Button.OK, True)]


def test_a_pin_library_that_will_not_load_is_one_sentence(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "absent")
    monkeypatch.setattr(Device, "pin_factory", None)
    assert "use a keyboard" in Buttons(ButtonSettings(), lambda: None).trouble


@pytest.fixture
def chips(monkeypatch, tmp_path):
    """Lays out GPIO chips as a Pi's kernel does. Mock pins stand in for lgpio, which needs a Pi."""

    class Header(MockFactory):
        def __init__(self, chip=0):
            super().__init__()
            self.chip = chip

    def chips(drivers):
        for number, driver in drivers.items():
            chip = tmp_path / f"devices/{number}.gpio/gpiochip{number}"
            chip.mkdir(parents=True)
            (chip.parent / "driver").symlink_to(f"../../drivers/{driver}")
            (tmp_path / "bus" / chip.name).symlink_to(chip)

    (tmp_path / "bus").mkdir()
    (tmp_path / "model").write_bytes(b"Raspberry Pi\0")
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=Header))
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(buttons, "BOARD", tmp_path / "model")
    monkeypatch.setattr(buttons, "CHIPS", tmp_path / "bus")
    yield chips
    Device.pin_factory.reset()


@pytest.mark.parametrize("driver", ["pinctrl-rp1", "pinctrl-bcm2835"])
def test_the_header_is_found_by_its_driver_whatever_its_number(chips, driver):
    chips({0: "brcmstb-gpio", 4: "raspberrypi-exp-gpio", 15: driver})
    with closing(Buttons(ButtonSettings(), lambda: None)) as panel:
        Device.pin_factory.pin(6).drive_low()
        assert (Device.pin_factory.chip, panel.poll()) == (15, [(Button.SPARK, True)])


def test_the_doctor_reads_the_same_chip(chips):
    chips({0: "brcmstb-gpio", 15: "pinctrl-rp1"})
    assert (probes.buttons(Settings(), None).state, Device.pin_factory.chip) == ("ok", 15)


def test_off_a_pi_nothing_is_wrong(monkeypatch, tmp_path):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(buttons, "BOARD", tmp_path / "model")
    assert not buttons.has_pins()
    assert Buttons(ButtonSettings(), lambda: None).trouble == ""
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B\0")
    assert buttons.has_pins()
