import os
from contextlib import ExitStack

import pytest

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
    """Starts an installed kiosk, past its tour. A second call restarts it."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with ExitStack() as running:

        def box(appliance=True, size=(800, 480), **sections):
            running.close()
            settings = Settings(**{"voice": VoiceSettings(mode="off")} | sections)
            play = running.enter_context(Play.open(Folders(tmp_path / "data"), settings))
            hands = Stepped()
            kiosk = running.enter_context(Kiosk(play, size, (), lambda: hands.now, appliance))
            hands.kiosk, hands.panel, hands.menu = kiosk, kiosk.panel, play.menu
            while hands.panel.covered:
                hands.press("back")
            return hands

        yield box
