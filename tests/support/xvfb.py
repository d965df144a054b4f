"""A private X server, and the real program run on it with its buttons on mock pins."""

import math
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from PIL import ImageGrab

from kiosk.common.config.settings import ButtonSettings
from tests.support.waiting import wait_until


class Xvfb:
    def __init__(self, size=(800, 480)):
        self._size = size

    def __enter__(self):
        screen = "{}x{}x24".format(*self._size)
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.display = f":{int(self._server.stdout.readline())}"
        self.env = {"DISPLAY": self.display, "SDL_VIDEODRIVER": "x11"}
        return self

    def __exit__(self, *_):
        self._server.terminate()
        self._server.communicate()

    def grab(self):
        return ImageGrab.grab(xdisplay=self.display).convert("RGB")

    def type(self, line):
        self.xdotool("type", line)
        self.xdotool("key", "Return")

    def xdotool(self, *words):
        environment = os.environ | self.env | {"LC_ALL": "C.UTF-8"}
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True, timeout=60)


class Program(subprocess.Popen):
    """`bound-kiosk` with these arguments. `press` closes and opens a button's mock pin."""

    def __init__(self, *arguments, env):
        super().__init__(
            [sys.executable, "-m", __name__, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=Path(__file__).parents[2],
            env=os.environ | env | {"GPIOZERO_PIN_FACTORY": "mock"},
        )

    def __exit__(self, *error):
        self.terminate()
        try:
            self.wait(30)
        finally:
            self.kill()
            super().__exit__(*error)

    def press(self, button):
        print(getattr(ButtonSettings(), button), file=self.stdin, flush=True)

    def wait_until_listening(self):
        """Silence does not show it: a busy kiosk can pause for long between two sentences."""
        print("listening?", file=self.stdin, flush=True)
        assert "listening\n" in self.stdout, "the kiosk ended"


def _is_listening(audio):
    status = audio.status
    return status.listening == "wake-word" and not status.speaking


def _serve_test(audios):
    # Unbuffered, since a daemon thread must not hold a lock as the program exits.
    for line in os.fdopen(0, "rb", buffering=0, closefd=False):
        if line == b"listening?\n":
            wait_until(lambda: any(map(_is_listening, audios)), deadline=math.inf)
            os.write(1, b"listening\n")
            continue
        from gpiozero import Device

        from kiosk.system.buttons import CHATTER

        while not (Device.pin_factory and Device.pin_factory.pin(int(line)).when_changed):
            time.sleep(0.05)
        pin = Device.pin_factory.pin(int(line))
        pin.drive_low()
        pin.drive_high()
        time.sleep(CHATTER * 1.1)


if __name__ == "__main__":
    from kiosk.app.cli import main
    from kiosk.app.voice_io import VoiceIO

    audios, enter = [], VoiceIO.__enter__
    VoiceIO.__enter__ = lambda audio: audios.append(audio) or enter(audio)
    threading.Thread(target=_serve_test, args=(audios,), daemon=True).start()
    main()
