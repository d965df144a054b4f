import os
from contextlib import ExitStack

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from kiosk.app.main_loop import Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.play import Play
from tests.support.stepped import Stepped


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script in place of one of the system's programs."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")

    def program(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    # No test may reach the real ones.
    for name in ("systemctl", "udisksctl", "lsblk"):
        program(name, "exit 1")
    return program


@pytest.fixture
def box(tmp_path, monkeypatch, program):
    """Starts an installed kiosk, past its first start. A second call restarts it."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with ExitStack() as running:

        def box(appliance=True, size=(800, 480), new=False, models=None, **sections):
            running.close()
            settings = Settings(**{"voice": VoiceSettings(mode="off")} | sections)
            folders = Folders(tmp_path / "data", models or tmp_path / "no models")
            play = running.enter_context(Play.open(folders, settings))
            if not new:
                with play.store.transaction():
                    play.store.remember("toured", b"1")
            hands = Stepped()
            kiosk = running.enter_context(Kiosk(play, size, (), lambda: hands.now, appliance))
            hands.kiosk, hands.panel, hands.menu = kiosk, kiosk.panel, play.menu
            return hands

        yield box


@pytest.fixture
def pins(monkeypatch):
    """Gives a function that presses and releases the switch on one pin."""
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.setattr("kiosk.system.buttons.CHATTER", 0)

    def press(hands, *numbers):
        for number in numbers:
            Device.pin_factory.pin(number).drive_low()
            Device.pin_factory.pin(number).drive_high()
            hands.wait(0.5)

    return press
