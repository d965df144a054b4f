"""Times a turn of solo play in a small world and in one ten times its size.

    python -m scripts.benchmarks.world_benchmark [--rounds 12]

Each round plays the same evening in a fresh copy of each world, so that neither grows and whatever
else the machine does falls on both. A turn includes its commit, and what the main loop does next.
"""

import argparse
import gc
import random
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.rules import Dice
from scripts.benchmarks.measuring import EXTRA_MODELS

SIZES, TARGET, SCENES = (30, 300), 1.5, 5
STARTS = "Al Bren Cor Dov El Fen Gar Hal Is Jor Kel Lor Mar Ned Os Per Ros Sel Tam Ul"
ENDS = "a by cott da ek ford gan ham ick is lyn mund nor o ric sa ton us wen yth"
PLACES = ("Mill", "Quay", "Chapel", "Bridge", "Market", "Tower")
ENDS_LOOSE = ("Who paid {}?", "What does {} hide?", "Find the letter from {}", "Repay {}")
# The kind of each turn, the command that it must be taken for, and its words.
SCENE = (
    ("Narration", "narrate", "I walk down to {place} while the lamps are being lit."),
    ("Narration", "narrate", "{one} is waiting by the door, and will not look at {other}."),
    ("Oracle", "oracle", "Does {one} know about the debt? Likely."),
    ("Narration", "narrate", "She slides a wet envelope across the table."),
    ("Spark", "spark", "spark"),
    ("Meeting someone", "new person", "I meet a clerk called {stranger}"),
    ("Narration", "narrate", "{stranger} says that {other} left before dawn."),
    ("Roll", "roll", "roll mundane"),
    ("Narration", "narrate", "The rain has soaked through my coat."),
    ("Oracle", "oracle", "Is the gate watched? Unlikely."),
    ("Roll", "roll", "I try to pick the lock, roll hard mundane"),
    ("Narration", "narrate", "We follow {other} through the alleys behind {place}."),
)


def open_play(folder: Path) -> Play:
    return Play(Folders(folder, EXTRA_MODELS), Settings(), Dice(source=random.Random(1)))


def names() -> list[str]:
    every = [start + end for start, end in product(STARTS.split(), ENDS.split())]
    random.Random(1).shuffle(every)
    return every


def place(number: int) -> str:
    return f"{names()[number]}wick {PLACES[number % len(PLACES)]}"


def build(folder: Path, size: int) -> None:
    with open_play(folder) as play:
        play.store.db.execute("PRAGMA synchronous = OFF")
        play.turn(Line("play as wren"))
        for number, name in enumerate(names()[:size]):
            thread = ENDS_LOOSE[number % len(ENDS_LOOSE)].format(name)
            for line in f"person: {name}", f"place: {place(number)}", f"thread: {thread}":
                if play.turn(Line(f"new {line}")).asks:
                    play.turn(Line("cancel"))
        campaign = play.view.campaign
        assert len(campaign.people) == len(campaign.features) == len(campaign.open_threads) == size


def evening() -> Iterator[tuple[str, str, str]]:
    """It names only those whom both worlds know."""
    chance, every = random.Random(1), names()
    for scene in range(SCENES):
        one, other = chance.sample(every[: min(SIZES)], 2)
        cast = {"one": one, "other": other, "stranger": every[-1 - scene]}
        for kind, command, words in SCENE:
            yield kind, command, words.format(**cast, place=place(scene))


def play_evening(world: Path, times: dict[str, list[tuple[float, float]]]) -> None:
    """Adds each turn's milliseconds, by the clock and of this thread's processor time."""
    shutil.copytree(world, copy := world.with_name("copy"))
    with open_play(copy) as play:
        # The names of the other world are in the caches, which no real evening has to put up with.
        play.turn(Line("The night is cold."))
        play.expectation()
        for kind, command, words in evening():
            began, spent = time.perf_counter(), time.thread_time()
            reply = play.turn(Line(words))
            play.expectation()
            took = 1000 * (time.perf_counter() - began), 1000 * (time.thread_time() - spent)
            assert reply.command == command, f"{words!r} was taken for {reply.command}"
            times[kind].append(took)
            times["All"].append(took)
            while reply.asks:
                reply = play.turn(Line("skip"))
    shutil.rmtree(copy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=12)
    rounds = parser.parse_args().rounds
    times = {size: defaultdict(list) for size in SIZES}
    # Not in /tmp, which may be in memory: each turn must wait for the real disk.
    with tempfile.TemporaryDirectory(dir=Path.home()) as scratch:
        for size in SIZES:
            build(Path(scratch, str(size)), size)
            play_evening(Path(scratch, str(size)), defaultdict(list))  # which loads the models
        gc.freeze()  # as the kiosk does once it has started
        for _, size in product(range(rounds), SIZES):
            play_evening(Path(scratch, str(size)), times[size])
    print(f"{'':24}{'By the clock':>21}{'Processor time':>21}")
    print(f"{'Mean ms':17}{'turns':>7}" + f"{SIZES[0]:7}{SIZES[1]:7}{'ratio':>7}" * 2)
    for kind in sorted(times[SIZES[0]], key=lambda kind: kind == "All"):
        print(f"{kind:17}{len(times[SIZES[0]][kind]):7}", end="")
        for clock in (0, 1):
            small, large = (statistics.mean(t[clock] for t in times[n][kind]) for n in SIZES)
            print(f"{small:7.1f}{large:7.1f}{large / small:7.2f}", end="\n" * clock)
    print(f"The target for all is {TARGET}.")


if __name__ == "__main__":
    main()
