"""Times a press to the screen, and the cost of an idle screen.

    python -m scripts.screen_benchmark [--size 800x480] [--here]

It runs the real loop, with speech and listening, under Xvfb and a private PulseAudio. With --here
it uses this machine's own display and sound.
"""

import argparse
import os
import random
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import gpiozero
import pygame

from kiosk.config import Settings
from kiosk.config.folders import Folders
from kiosk.config.voice import VoiceSettings
from kiosk.loop import Kiosk
from kiosk.panel import Button
from kiosk.play import Play
from tests.support.buttons import Hands
from tests.support.pulse import Pulse
from tests.support.speech import model_path
from tests.support.stepped import KEY_FOR
from tests.support.xvfb import Xvfb

IDLE_SECONDS = 20


class Timed(Hands):
    """Presses from another thread, as a finger does, and waits for the frame that shows it."""

    def __init__(self, kiosk: Kiosk) -> None:
        self.kiosk, self.panel, self.menu = kiosk, kiosk.panel, kiosk.play.menu
        self.by_key = False
        self.times: dict[str, list[float]] = defaultdict(list)
        self._chance = random.Random(1)
        self._pressed = self._flipped = 0.0
        self._turns = 0
        flip, turn = kiosk.window.flip, kiosk.play.turn

        def timed_flip():
            flip()
            self._flipped = self._flipped or time.perf_counter()

        def counted_turn(said):
            self._turns += 1
            return turn(said)

        def drawn(scene, rotation, draw=kiosk.window.draw):
            if not scene.status.down:
                self._flipped = 0.0
            self._shown = bool(scene.status.down)
            return draw(scene, rotation)

        kiosk.window.flip = lambda: timed_flip() if self._shown else flip()
        kiosk.window.draw, kiosk.play.turn = drawn, counted_turn

    def press(self, button: Button) -> None:
        self._flipped, self._turns = 0.0, 0
        threading.Timer(self._chance.uniform(0.06, 0.16), self._set, (button, True)).start()
        while not self._flipped:
            self.kiosk.step()
        kind = ("key" if self.by_key else "button") + (
            ", a turn" if self._turns else ", the cursor"
        )
        self.times[kind].append((self._flipped - self._pressed) * 1000)
        self._set(button, False)
        self.kiosk.step(0)

    def _set(self, button: Button, down: bool) -> None:
        self._pressed = time.perf_counter()
        if self.by_key:
            kind = pygame.KEYDOWN if down else pygame.KEYUP
            pygame.event.post(pygame.event.Event(kind, key=KEY_FOR[button], mod=0))
        else:
            pin = gpiozero.Device.pin_factory.pin(getattr(self.kiosk.play.settings.buttons, button))
            pin.drive_low() if down else pin.drive_high()

    def answer_all(self) -> None:
        while options := self.panel.view.options:
            labels = [item.label for item in options]
            self.choose("Yes" if "Yes" in labels else labels[-1])


def play_a_while(hands: Timed) -> None:
    for _ in range(6):
        for button in (Button.ORACLE, Button.ORACLE, Button.SPARK, Button.ROLL):
            hands.press(button)
        while hands.panel.view.options:
            hands.press(Button.OK if hands.panel.view.options[0].does != "write" else Button.BACK)
    for phrase in ("desperate deal", "status", "help"):
        hands.command(phrase)
        hands.answer_all()


def idle_share(kiosk: Kiosk) -> float:
    """Of one core, for every thread of this process but the test rig's."""
    settled = time.monotonic() + 2
    while time.monotonic() < settled or kiosk.audio.status.speaking:
        kiosk.step()
    began, spent = time.monotonic(), time.process_time()
    while time.monotonic() - began < IDLE_SECONDS:
        kiosk.step()
    return (time.process_time() - spent) / (time.monotonic() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="800x480")
    parser.add_argument("--here", action="store_true")
    arguments = parser.parse_args()
    width, height = map(int, arguments.size.split("x"))
    settings = Settings(voice=VoiceSettings(model=str(model_path())))
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    with ExitStack() as stack:
        if not arguments.here:
            os.environ |= stack.enter_context(Xvfb((width, height))).env
            pulse = stack.enter_context(Pulse())
            os.environ |= pulse.env
            recorder = pulse._processes.pop()  # it would count as the kiosk's own work
            recorder.kill()
            recorder.wait()
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=".")))
        play = stack.enter_context(Play.open(Folders(folder), settings))
        kiosk = stack.enter_context(Kiosk(play, (width, height)))
        while kiosk.audio.status.listening == "starting":
            kiosk.step()
        hands = Timed(kiosk)
        for hands.by_key in (False, True):
            play_a_while(hands)
        idle = idle_share(kiosk)
    print(f"{'Press to screen, ms':22} count  median     p95    most")
    hands.times["all"] = [each for times in hands.times.values() for each in times]
    for kind, times in hands.times.items():
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"{kind:22} {len(times):5} {statistics.median(times):7.1f} {p95:7.1f} {max(times):7.1f}"
        )
    print(f"Idle: {idle:.2%} of a core. Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
