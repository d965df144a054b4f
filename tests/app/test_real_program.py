"""The real program, with a real X server, audio loop, recognizer, synthesiser and socket."""

import os
import subprocess
import sys
from contextlib import closing

import pygame
import pytest
from PIL import Image, ImageChops

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.display.panel import Button
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.printing.layout.render import picture
from kiosk.store.database import Store
from tests.support.buttons import Buttons
from tests.support.printer import LoopbackPrinter
from tests.support.pulse import Pulse
from tests.support.screens import render
from tests.support.speech import model_path
from tests.support.waiting import wait_until
from tests.support.xvfb import Program, Xvfb

DICE = (6, 3, 5, 1, 6, 4, 6, 3)
CARD = (0, 70, 800, 390)


class Twin(Buttons):
    """A second game on the same dice. It finds the presses, and says what should be drawn."""

    def __init__(self, play, program):
        super().__init__(play)
        self._program = program

    def press(self, button):
        self._program.press(button)
        return super().press(button)

    def hear(self, phrase):
        self._show(self.play.turn(Line(phrase)))
        return self.reply

    def is_on(self, xvfb):
        surface = render(self.panel, (800, 480)).surface
        wanted = Image.frombytes("RGB", (800, 480), pygame.image.tostring(surface, "RGB"))
        return ImageChops.difference(wanted, xvfb.grab()).crop(CARD).getbbox() is None


@pytest.fixture
def twin_game(tmp_path):
    with Play.open(Folders(tmp_path / "twin"), Settings(), DICE) as play:
        yield play


def options(tmp_path, settings=""):
    (tmp_path / "settings.toml").write_text(settings)
    dice = ",".join(map(str, DICE))
    return "--data", tmp_path / "data", "--config", tmp_path / "settings.toml", "--dice", dice


def test_voice_and_buttons_in_and_screen_speech_and_paper_out(tmp_path, twin_game):
    with Xvfb() as xvfb, Pulse() as pulse, LoopbackPrinter() as printer:
        devices = "--model", model_path(), "--printer", printer.target
        with Program(*options(tmp_path), *devices, env=xvfb.env | pulse.env) as program:
            twin = Twin(twin_game, program)
            pulse.wait_for_sound()
            program.wait_until_listening()
            pulse.wait_for_quiet(0.25)

            assert twin.hear("oracle likely").result["yes"]
            assert not twin.is_on(xvfb)
            before = pulse.sounded()
            pulse.say("arbiter, oracle likely")
            wait_until(lambda: twin.is_on(xvfb), "the answer to be drawn")
            pulse.wait_for_sound(since=before)
            program.wait_until_listening()
            pulse.wait_for_quiet(0.25)

            spark = twin.hear("spark")
            pulse.say("arbiter, spark")
            assert spark.result["word"] == "Threshold"
            expected = picture(spark.slips[0], PrinterSettings())
            assert printer.wait_for(1)[0].picture.tobytes() == expected.tobytes()

            twin.command("desperate deal")
            twin.write("Moth")
            while twin.reply.asks.key != "confirm":
                twin.press(Button.NEXT)
                twin.press(Button.OK)
            assert len(printer.printouts) == 1
            (slip,) = twin.choose("yes").slips
            printed = printer.wait_for(2)[1]

            program.terminate()
            assert program.wait(30) == 0

    with closing(Store.open(Folders(tmp_path / "data").database)) as store:
        secret = store.vault.open(slip.card.seal.number)
    assert (slip.kind, slip.card.seal.patron, secret.index) == ("sealed-binding", "Moth", 1)
    assert printed.picture.tobytes() == picture(slip, PrinterSettings(), secret).tobytes()


def test_keys_typing_and_the_mouse_in_a_window(tmp_path, twin_game):
    quiet = options(tmp_path, '[voice]\nmode = "off"\n')
    with Xvfb() as xvfb:
        environment = xvfb.env | {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEO_WINDOW_POS": "0,0"}
        with Program(*quiet, "--window", "800x480", env=environment) as program:
            twin = Twin(twin_game, program)
            wait_until(lambda: xvfb.grab().crop(CARD).getbbox(), "the first frame")
            xvfb.xdotool("mousemove", 10, 200)  # with no window manager, keys follow the pointer

            xvfb.xdotool("key", "F1", "Left", "Return")
            twin.hear("oracle likely")
            wait_until(lambda: twin.is_on(xvfb), "the keys to be answered")

            xvfb.xdotool("type", "roll greyy")
            xvfb.xdotool("key", "BackSpace", "Return")
            twin.hear("roll grey")
            wait_until(lambda: twin.is_on(xvfb), "the typed phrase to be answered")

            xvfb.xdotool("mousemove", 50, 462, "click", 1)
            twin.hear("oracle")
            wait_until(lambda: twin.is_on(xvfb), "the click to be answered")

            xvfb.xdotool("key", "ctrl+q")
            assert program.wait(30) == 0


def test_with_no_display_it_says_so(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    code = "from kiosk.display.screen.window import Window; Window(None)"
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=60
    )
    assert "kiosk.common.errors.NoDisplay" in done.stderr
