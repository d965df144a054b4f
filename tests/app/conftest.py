import pygame
import pytest

from kiosk.app.main_loop import Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.play import Play
from tests.support.stepped import Stepped


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a kiosk that is stepped by hand, on a clock of its own. A second call restarts it."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    running = []

    def stop():
        while running:
            running.pop().__exit__(None, None, None)

    def start(dice=(), notices=(), size=(800, 480), folder="", display=None, **sections):
        stop()
        if display:
            monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
            monkeypatch.setenv("DISPLAY", display)
            pygame.display.quit()
        settings = Settings(**{"voice": VoiceSettings(mode="off")} | sections)
        running.append(play := Play.open(Folders(tmp_path / folder), settings, dice))
        stepped = Stepped()
        running.append(kiosk := Kiosk(play, size, notices, lambda: stepped.now))
        stepped.kiosk, stepped.panel, stepped.menu = kiosk, kiosk.panel, play.menu
        return stepped

    start.stop = stop
    yield start
    stop()
