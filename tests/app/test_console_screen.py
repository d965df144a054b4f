"""The screen with no desktop. scripts/proofs/vm_proof tries the same on real KMSDRM and evdev."""

import os
import shutil

import pygame
import pytest

from kiosk.common.config import Settings
from kiosk.common.config.settings import ScreenSettings
from kiosk.common.errors import NoDisplay
from kiosk.display.panel import Button
from kiosk.display.screen import drm
from kiosk.display.screen.window import Window
from kiosk.system.doctor import probes

ORACLE = (50, 465)
INDEX = "SDL_KMSDRM_DEVICE_INDEX"


def finger(kiosk, kind, point, number=1, device=7):
    kiosk.post(kind, touch_id=device, finger_id=number, x=point[0] / 800, y=point[1] / 480)


def tap(kiosk, point):
    finger(kiosk, pygame.FINGERDOWN, point)
    finger(kiosk, pygame.FINGERUP, point)


@pytest.mark.parametrize(
    ("rotation", "oracle"), [(0, ORACLE), (90, (55, 60)), (180, (750, 15)), (270, (745, 420))]
)
def test_a_finger_lands_on_what_is_drawn_there(start, rotation, oracle):
    kiosk = start(screen=ScreenSettings(rotation=rotation))
    tap(kiosk, oracle)
    assert "Remote" in kiosk.text
    assert not kiosk.scene.status.down


def test_a_finger_answers_a_question(start):
    kiosk = start()
    kiosk.press(Button.ORACLE)
    (rect,) = (each.rect for each in kiosk.kiosk.window.canvas.written if each.text == "Remote")
    tap(kiosk, rect.center)
    assert "Remote" in kiosk.scene.view.card.title


@pytest.mark.parametrize(("device", "touch"), [(7, True), (-1, False)], ids=["screen", "mouse"])
def test_what_comes_as_both_a_finger_and_a_click_is_one_press(start, device, touch):
    kiosk = start()
    kiosk.post(pygame.MOUSEBUTTONDOWN, button=1, pos=ORACLE, touch=touch)
    kiosk.post(pygame.MOUSEBUTTONUP, button=1, pos=ORACLE, touch=touch)
    finger(kiosk, pygame.FINGERDOWN, ORACLE, device=device)
    finger(kiosk, pygame.FINGERUP, ORACLE, device=device)
    assert "Remote" in kiosk.text  # a second press would have taken even odds


def test_a_button_stays_down_until_its_own_finger_lifts(start):
    kiosk = start()
    finger(kiosk, pygame.FINGERDOWN, ORACLE)
    for point in (ORACLE, (400, 2)):
        finger(kiosk, pygame.FINGERDOWN, point, number=2)
        finger(kiosk, pygame.FINGERUP, point, number=2)
    assert (kiosk.scene.status.down, "Remote" in kiosk.text) == ({Button.ORACLE}, True)
    finger(kiosk, pygame.FINGERUP, (400, 200))
    assert not kiosk.scene.status.down


@pytest.fixture
def console(tmp_path, monkeypatch):
    """Lays out connectors as the kernel does. `tried` lists the card given to SDL at each start."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(drm, "CONNECTORS", tmp_path / "drm")
    init = pygame.display.init

    def console(connectors):
        shutil.rmtree(drm.CONNECTORS, ignore_errors=True)
        for name, status in connectors.items():
            (drm.CONNECTORS / name).mkdir(parents=True)
            (drm.CONNECTORS / name / "status").write_text(f"{status}\n")

    def watched():
        if not pygame.display.get_init():
            console.tried.append(os.environ.get(INDEX))
        init()

    console.tried = []
    monkeypatch.setattr(pygame.display, "init", watched)
    pygame.display.quit()
    yield console
    pygame.display.quit()


def test_each_try_takes_the_card_that_has_a_monitor_then(console):
    console({"card0-Writeback-1": "connected", "card2-HDMI-A-1": "disconnected"})
    Window((800, 480)).close()
    console({"card1-DSI-2": "disconnected", "card2-HDMI-A-1": "connected"})
    with pytest.raises(NoDisplay):
        Window((1 << 20, 1 << 20))
    console({"card1-HDMI-A-1": "connected", "card10-DSI-2": "connected"})
    Window((800, 480)).close()
    probes.display(Settings(), None)
    assert console.tried == [None, "2", "10", "10"]


def test_a_card_named_by_the_user_is_kept(console, monkeypatch):
    console({"card1-DSI-2": "connected"})
    monkeypatch.setenv(INDEX, "0")
    Window((800, 480)).close()
    assert (console.tried, os.environ[INDEX]) == (["0"], "0")


@pytest.mark.parametrize(("driver", "vsync"), [("KMSDRM", "1"), ("wayland", None)])
def test_only_the_console_waits_for_vsync(console, monkeypatch, driver, vsync):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    Window((800, 480)).close()
    assert os.environ.get("SDL_RENDER_VSYNC") == vsync
