"""Times search and ordinary turns as the journal grows.

python -m scripts.benchmarks.memory_benchmark
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.game.events import Note
from kiosk.game.journal import Entry
from kiosk.messages.request import Line
from kiosk.packs.tables.folder import BUILT_IN
from kiosk.play import Play
from kiosk.rules import Dice
from scripts.benchmarks.measuring import p95

SIZES = {
    "5,000 entries": (5_000, 0),
    "50,000": (50_000, 0),
    "5,000, and 45,000 in others": (5_000, 9),
}
TURNS = ("oracle likely", "note: the rain has come", "roll mundane")
SEARCHES = ("search the gate", "search yes", "search Mara debt", "search zebra", "who is Mara")


def fill(play: Play, entries: int, others: int) -> None:
    """The commonest words are in half of the entries."""
    chance, store = random.Random(1), play.store
    lines = [band.words for table in BUILT_IN for band in table.read().bands]
    names, say = play.view.campaign.known_as(), play.view.say
    with store.transaction():
        snapshot = store.campaigns.snapshot(1)
        campaigns = [1, *(store.campaigns.add(f"Other {n}", snapshot) for n in range(others))]
        for n in range(entries):
            for campaign in campaigns:
                text = f"{chance.choice(lines)}. " + "Is Mara at the gate? Likely: yes." * (n % 2)
                store.journal.add(campaign, Entry(Note(text)).linked(names, say), say)


def timed(play: Play, lines: tuple[str, ...]) -> list[float]:
    times = []
    for line in lines:
        started = time.perf_counter()
        assert play.turn(Line(line)).command
        times.append(1000 * (time.perf_counter() - started))
    return times


if __name__ == "__main__":
    for name, size in SIZES.items():
        with (
            tempfile.TemporaryDirectory() as folder,
            Play(Folders(Path(folder)), Settings(), Dice()) as play,
        ):
            play.turn(Line("I meet a clerk called Mara"))
            fill(play, *size)
            timed(play, TURNS + SEARCHES)
            time.sleep(3)  # for the automatic backup that so many entries bring
            searches, turns = timed(play, SEARCHES * 20), timed(play, TURNS * 30)
            print(
                f"{name}: a search {p95(searches):.1f} ms at p95;"
                f" a turn {statistics.median(turns):.1f} ms at the median"
            )
