"""Times the first frame and a press, side by side with an earlier commit.

    python -m scripts.benchmarks.release_benchmark [--against 8f7fa8d] [--starts 15] [--rounds 6]

Each is the real program with the extra models, on an X server and a sound server of its own. They
take turns, so that whatever else the machine does falls on all. A third kiosk has today's code and
listens in: a synthetic voice narrates to it while its buttons are pressed, and at no other time.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from typing import Any

from kiosk.app.maintenance import SETTLE
from kiosk.common.config.settings import ButtonSettings
from scripts.benchmarks.measuring import EXTRA_MODELS, NARRATION, Watched, p95
from scripts.tools.processes import children
from tests.support.pulse import Pulse
from tests.support.speech import model_path, recording
from tests.support.waiting import wait_until
from tests.support.xvfb import Xvfb

PROJECT = Path(__file__).parents[2]
OPENING = "play as wren\nnew person: Mara\nnew thread: Who cut the rope?\nspark\n"
DICE = ",".join("5324134" * 200)
# After each, OK answers whatever is asked. The last looks into the menu.
PRESSES = ("oracle oracle", "spark", "roll next", "oracle next next", "previous ok next back")
IDLE = 0.5  # of a core
LAPS = 2  # of those, in a round


def unpack(commit: str, folder: Path) -> Path:
    folder.mkdir()
    files = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
    subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
    (folder / "kiosk/assets").symlink_to(folder / "assets")  # where installing would put them
    return folder


def wanted_processor(pid: int) -> float:
    """Seconds for which its main thread has run, or has waited to."""
    return sum(map(int, Path(f"/proc/{pid}/schedstat").read_text().split()[:2])) / 1e9


class Rig:
    """One release's code, with a campaign and devices of its own."""

    def __init__(self, code: Path, data: Path, stack: ExitStack) -> None:
        xvfb, self._pulse = stack.enter_context(Xvfb()), stack.enter_context(Pulse())
        self._env = xvfb.env | self._pulse.env
        self._env |= {"PYTHONPATH": str(code), "GPIOZERO_PIN_FACTORY": "mock"}
        self._options = ["--data", data, "--model", model_path(), "--extra-models", EXTRA_MODELS]
        self._options += ["--printer", "virtual", "--dice", DICE]
        self._stack, self._chance = stack, random.Random(1)
        self.presses: list[dict[str, Any]] = []
        for arguments in ("compileall", "-q", "kiosk"), ("kiosk", "console", *self._options):
            command, env = [sys.executable, "-m", *arguments], os.environ | self._env
            subprocess.check_output(command, cwd=code, env=env, input=OPENING, text=True)

    def first_frame(self) -> tuple[float, float]:
        with Watched(*self._options, env=self._env) as kiosk:
            return kiosk.until("drawn")

    def start(self) -> None:
        self.kiosk = self._stack.enter_context(Watched(*self._options, env=self._env))
        self.kiosk.until("wake-word")
        for _ in range(8):  # puts away the tour, if it is showing
            self._press("back")

    def listen_in(self) -> None:
        self.kiosk.order("type listen in")
        self._until(lambda now: now["listening"] == "in", "it to listen in")

    def wait_until_idle(self) -> None:
        """Until its models have loaded, and the speech of the common verdicts is prepared."""
        pids = self.kiosk.pid, *children(self.kiosk.pid).values()
        while True:
            before = sum(map(wanted_processor, pids))
            time.sleep(1)
            if sum(map(wanted_processor, pids)) - before < IDLE:
                return

    def play(self) -> None:
        for _ in range(LAPS):
            self._lap()
        self.rest()

    def play_through(self, line: str) -> None:
        """Presses from the first words of the line until it has been transcribed and written."""
        self._pulse.wait_for_quiet(0.6)
        (voice := threading.Thread(target=self._pulse.say, args=(line, "rms"))).start()
        self._until(lambda now: now["writing"], "the narration to be heard")
        while self._lap()["writing"] and voice.is_alive():
            pass
        voice.join()
        self._lap()
        self._until(lambda now: not now["writing"], "the narration to be written")
        self.rest()

    def rest(self) -> None:
        self._press("next")  # which stops its speech
        self._until(lambda now: not now["speaking"], "silence")

    def _lap(self) -> dict[str, Any]:
        for buttons in PRESSES:
            self.presses += map(self._press, buttons.split())
            while self.presses[-1]["asking"]:
                self.presses.append(self._press("ok"))
        return self.presses[-1]

    def _press(self, button: str) -> dict[str, Any]:
        time.sleep(self._chance.uniform(0.06, 0.16))
        return self.kiosk.order(f"press {getattr(ButtonSettings(), button)}")

    def _until(self, holds: Callable[[dict[str, Any]], bool], what: str) -> None:
        wait_until(lambda: holds(self.kiosk.order("look")), what)


def row(what: str, figures: list[float]) -> None:
    ratios = (f"{each:9.1f} ({each / figures[0]:.2f})" for each in figures[1:])
    print(f"{what:40}{figures[0]:9.1f}", *ratios, flush=True)


def time_starts(rigs: list[Rig], count: int) -> None:
    starts = [[rig.first_frame() for rig in rigs] for _ in range(count)]
    for clock, what in enumerate(("First frame, median", "Its processor time")):
        row(what, [1000 * statistics.median(s[n][clock] for s in starts) for n in range(len(rigs))])


def time_presses(old: Rig, new: Rig, listener: Rig, rounds: int) -> None:
    rigs, lines = (old, new, listener), cycle(NARRATION)
    for line in NARRATION:
        recording(line, "rms")
    for rig in rigs:
        rig.start()
    listener.listen_in()
    time.sleep(SETTLE + 2)  # a new machine times its models once
    for rig in rigs:
        rig.wait_until_idle()
    for _ in range(rounds):
        old.play()
        new.play()
        listener.play_through(next(lines))
    for what, clock, kinds in (
        ("A press", "ms", (True, False)),
        ("One that makes a turn", "ms", (True,)),
        ("The loop's processor time", "spent_ms", (True, False)),
    ):
        times = [[each[clock] for each in rig.presses if each["turned"] in kinds] for rig in rigs]
        row(f"{what}, median", [*map(statistics.median, times)])
        row(f"{what}, p95", [*map(p95, times)])
    written = listener.kiosk.order("look")["narrations"]
    print("Presses:", *(len(rig.presses) for rig in rigs), f"Lines written: {written} of {rounds}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", default="8f7fa8d", metavar="COMMIT")
    parser.add_argument("--starts", type=int, default=15)
    parser.add_argument("--rounds", type=int, default=6)
    given = parser.parse_args()
    with ExitStack() as stack:
        # Not in /tmp, which may be in memory: each turn must wait for the real disk.
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=Path.home())))
        codes = unpack(given.against, scratch / "code"), PROJECT, PROJECT
        rigs = [Rig(code, scratch / str(n), stack) for n, code in enumerate(codes)]
        print(f"{'ms, and the ratio':40}{given.against:>9}{'Today':>10}{'Listening in':>22}")
        if given.starts:
            time_starts(rigs[:2], given.starts)
        if given.rounds:
            time_presses(*rigs, given.rounds)
    print(f"The target for each ratio is 1. Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
