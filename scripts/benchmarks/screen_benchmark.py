"""Times a press to the screen, and the cost of an idle screen.

    python -m scripts.benchmarks.screen_benchmark [--size 800x480] [--here]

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

from kiosk.app.main_loop import LULL, Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import ButtonSettings, VoiceSettings
from kiosk.display.panel import Button
from kiosk.messages.request import Request
from kiosk.play import Play
from scripts.benchmarks.measuring import p95, stand_ins
from scripts.benchmarks.watched import Stopwatch
from tests.support.buttons import Hands
from tests.support.speech import model_path
from tests.support.stepped import KEY_FOR

IDLE_SECONDS = 20
DICE = (5, 3, 2, 4, 1, 3, 4) * 60  # the same game each time


class Timed(Hands):
    """Presses from another thread, as a finger does, and waits for the frame that shows it."""

    def __init__(self, kiosk: Kiosk) -> None:
        self.kiosk, self.panel, self.menu = kiosk, kiosk.panel, kiosk.play.menu
        self.by_key = False
        self.times: dict[str, list[float]] = defaultdict(list)
        self._chance = random.Random(1)
        self._watch = Stopwatch(kiosk)

    def press(self, button: Button) -> None:
        self._watch.shown.clear()
        threading.Timer(self._chance.uniform(0.06, 0.16), self._set, (button, True)).start()
        while not self._watch.shown.is_set():
            self.kiosk.step()
        by, what = "key" if self.by_key else "button", self._watch.turned
        self.times[f"{by}, {'a turn' if what else 'the cursor'}"].append(self._watch.ms)
        self._set(button, False)
        self.kiosk.step(0)

    def _set(self, button: Button, down: bool) -> None:
        if down:
            self._watch.start()
        if self.by_key:
            kind = pygame.KEYDOWN if down else pygame.KEYUP
            pygame.event.post(pygame.event.Event(kind, key=KEY_FOR[button], mod=0))
        else:
            pin = gpiozero.Device.pin_factory.pin(getattr(ButtonSettings(), button))
            pin.drive_low() if down else pin.drive_high()

    def answer_all(self) -> None:
        while options := self.panel.view.options:
            labels = [item.label for item in options if isinstance(item.does, Request)]
            if not labels:
                self.command("skip")
                continue
            self.choose("Yes" if "Yes" in labels else "Begin" if "Begin" in labels else labels[-1])


def play_a_while(hands: Timed) -> None:
    for _ in range(6):
        for button in (Button.ORACLE, Button.ORACLE, Button.SPARK, Button.ROLL):
            hands.press(button)
        while hands.panel.view.options:
            hands.press(Button.OK if hands.panel.view.options[0].does != "write" else Button.BACK)
    for phrase in ("desperate deal", "status", "help", "new fight", *["exchange"] * 2, "end fight"):
        hands.command(phrase)
        hands.answer_all()


def settle(kiosk: Kiosk) -> None:
    settled = time.monotonic() + LULL
    while time.monotonic() < settled or kiosk.audio.status.speaking:
        kiosk.step()


def idle_share(kiosk: Kiosk, rig: list[threading.Thread]) -> tuple[float, float]:
    """Of one core: for the main loop, and for every thread of this process but the test rig's."""

    def spent() -> float:
        clocks = (time.pthread_getcpuclockid(thread.ident) for thread in rig)
        return time.process_time() - sum(map(time.clock_gettime, clocks))

    settle(kiosk)
    began, loop, before = time.monotonic(), time.thread_time(), spent()
    while time.monotonic() - began < IDLE_SECONDS:
        kiosk.step()
    took = time.monotonic() - began
    return (time.thread_time() - loop) / took, (spent() - before) / took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="800x480")
    parser.add_argument("--here", action="store_true")
    arguments = parser.parse_args()
    width, height = map(int, arguments.size.split("x"))
    settings = Settings(voice=VoiceSettings(model=str(model_path())))
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    home = Path.home()  # on the real disk, since each turn waits for its commit
    with ExitStack() as stack:
        if not arguments.here:
            stack.enter_context(stand_ins((width, height)))
        rig = [thread for thread in threading.enumerate() if thread.daemon]
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=home)))
        play = stack.enter_context(Play.open(Folders(folder), settings, DICE))
        kiosk = stack.enter_context(Kiosk(play, (width, height)))
        settle(kiosk)
        hands = Timed(kiosk)
        for hands.by_key in (False, True):
            play_a_while(hands)
        loop, idle = idle_share(kiosk, rig)
    print(f"{'Press to screen, ms':22} count  median     p95    most")
    hands.times["all"] = [each for times in hands.times.values() for each in times]
    for kind, times in hands.times.items():
        median, most = statistics.median(times), max(times)
        print(f"{kind:22} {len(times):5} {median:7.1f} {p95(times):7.1f} {most:7.1f}")
    print(f"Idle: {idle:.2%} of a core, {loop:.2%} in the main loop")
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
