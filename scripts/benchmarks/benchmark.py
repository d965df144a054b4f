"""How quick and how small the kiosk is on this machine. Your own campaigns are not touched.

    python -m scripts.benchmarks.benchmark [--model DIR] [--config FILE]

It starts the real program on this machine's display and sound, so stop any running kiosk first.
On a machine with neither, --stand-ins uses Xvfb, a private PulseAudio and the tests' model.
"""

import argparse
import os
import platform
import random
import statistics
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

from msgspec import json, structs

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.rules import Dice
from scripts.benchmarks.measuring import Watched, p95, stand_ins
from scripts.tools.processes import Use, total_use

SMALL, LARGE = 5_000, 50_000
STARTS, TURNS = 7, 3000
PACE = 0.4  # seconds
# A scene of solo play. Whatever the dice make the kiosk ask is skipped.
SCENE = (
    "new scene|is the gate watched, likely|spark|roll mundane|oracle unlikely|roll hard mundane"
    "|note: The tide turned while we argued.|status|disposition|quick fight"
    "|hold mundane against hold mundane|end fight|set wounds|unhurt|read my binding|close scene"
)
DEAL = "desperate deal|skip|skip|skip|skip|skip|yes|help|journal|read my character"


class Player:
    def __init__(self, play: Play) -> None:
        self._play, self._lines, self._reply = play, cycle(SCENE.split("|")), play.welcome()
        self.typed: list[str] = []

    def turn(self) -> float:
        """Milliseconds, commit included."""
        asks = self._reply.asks
        said = Line("skip" if asks and asks.key != "stage" else next(self._lines))
        self.typed.append(said.text)
        began = time.perf_counter()
        self._reply = self._play.turn(said)
        self._play.expectation()
        took = time.perf_counter() - began
        self._play.store.db.execute("DELETE FROM jobs")  # as the printer would
        return took * 1000


def open_play(folders: Folders) -> Play:
    return Play(folders, Settings(), Dice(source=random.Random(1)))


def fill(folders: Folders, entries: int) -> list[str]:
    """Play five scenes, and file them again and again as game sessions. Gives the lines played."""
    with open_play(folders) as play:
        store, player = play.store, Player(play)
        play.turn(Line("play as wren"))
        volume = store.campaigns.current.id
        while store.campaigns.load(volume).scenes_closed < 5:
            player.turn()
        evening = [line.entry for line in store.journal.all(volume)]
        campaign, say = store.campaigns.load(volume), play.view.say
        with store.transaction():
            for at, entry in enumerate(islice(cycle(evening), entries - len(evening))):
                campaign.session = 2 + at // len(evening)
                store.journal.add(volume, structs.replace(entry, session=campaign.session), say)
            store.campaigns.save(volume, json.encode(campaign))
    return player.typed


def time_turns(small: Folders, large: Folders) -> tuple[list[float], list[float]]:
    """The two take turns in spells, so that whatever else the machine does falls on both."""
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(TURNS // 500):
        for folders, taken in zip((small, large), times, strict=True):
            with open_play(folders) as play:
                player = Player(play)
                taken += [player.turn() for _ in range(500)]
    return times


def run(folders: Folders, options: list[str], lines: list[str]) -> tuple[float, float, Use]:
    """Seconds to the first frame and to listening, and what is in use after playing `lines`."""
    with Watched("--data", folders.data, "--printer", "virtual", *options) as kiosk:
        drawn, listening = kiosk.until("drawn")[0], kiosk.until("wake-word")[0]
        for line in lines:
            kiosk.order(f"type {line}")
            time.sleep(PACE)
        return drawn, listening, total_use(kiosk.pid)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", metavar="DIR")
    parser.add_argument("--config", metavar="FILE")
    parser.add_argument("--stand-ins", action="store_true")
    arguments = parser.parse_args()
    options = [f"--{o}={v}" for o in ("model", "config") if (v := getattr(arguments, o))]
    with ExitStack() as stack:
        # Not in /tmp, which may be in memory: each turn must wait for the real disk.
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=Path.home())))
        if arguments.stand_ins:
            from tests.support.speech import model_path

            options += ["--model", str(model_path())]
            stack.enter_context(stand_ins())
        both = Folders(scratch / "small"), Folders(scratch / "large")
        fill(both[0], SMALL)
        evening = fill(both[1], LARGE)
        starts = [[run(folders, options, []) for folders in both] for _ in range(STARTS)]
        turns = time_turns(*both)
        memory = run(both[1], options, [*DEAL.split("|"), *evening])[2]
    drawn, hears = (
        [statistics.median(start[size][event] for start in starts) for size in (0, 1)]
        for event in (0, 1)
    )
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"{'Journal entries':24} {SMALL:8,} {LARGE:8,}  ratio  target")
    for what, (small, large), target in (
        ("First frame, s", drawn, "1"),
        ("Listening, s", hears, "2.5"),
        ("A turn, median, ms", map(statistics.median, turns), ""),
        ("A turn, p95, ms", map(p95, turns), "10"),
    ):
        print(f"{what:24} {small:8.2f} {large:8.2f} {large / small:6.2f} {target:>7}")
    print(f"After five scenes: {memory.shared_once:.0f} MB PSS, {memory.resident:.0f} MB RSS")
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
