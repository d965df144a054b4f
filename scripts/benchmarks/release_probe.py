"""One measure for release_benchmark. It runs in either release's folder, on that one's code."""

import importlib
import json
import os
import statistics
import sys
from itertools import islice, product
from pathlib import Path

from kiosk.common.config.folders import Folders

own = importlib.import_module(f"{os.environ['BENCHMARKS']}.benchmark")

PEOPLE, THREADS, CONTRACTS = 30, 20, 3  # in a usual campaign
_SYLLABLES = ("Bar", "Cor", "Del", "Fen", "Gal", "Har", "Mar", "Nor", "Pel", "Ros")


def fill(folders: Folders, times: int) -> None:
    """So many campaigns, of 5,000 entries each."""
    for number in range(times):
        if number:
            with own.open_play(folders) as play:
                for line in ("new campaign", f"Story {number}"):
                    play.turn(own.Line(line))
        own.fill(folders, own.SMALL)


def crowd(folders: Folders, times: int) -> None:
    names = ("".join(parts).title() for parts in product(_SYLLABLES, repeat=3))
    lines = [("new person", each, "cautious") for each in islice(names, PEOPLE * times)]
    lines += [(f"new thread: What does {each} owe?",) for each in islice(names, THREADS * times)]
    lines += [("new contract", each) for each in islice(names, CONTRACTS * times - 1)]
    with own.open_play(folders) as play:
        for form in (("play as wren",), *lines):
            replies = [play.turn(own.Line(line)) for line in form]
            while replies[-1].asks:
                replies.append(play.turn(own.Line("skip")))


def turn(folders: Folders, turns: int) -> float:
    """The median, in milliseconds."""
    with own.open_play(folders) as play:
        player = own.Player(play)
        return statistics.median(player.turn() for _ in range(turns))


def written(folders: Folders, turns: int) -> float:
    """Megabytes, with the automatic copies, and the one made on leaving."""
    before = _bytes_written()
    turn(folders, turns)
    return (_bytes_written() - before) / 1e6


def start(folders: Folders, _: int) -> tuple[float, float]:
    return own.run(folders, sys.argv[4:], [])[:2]


def _bytes_written() -> int:
    return int(Path("/proc/self/io").read_text().partition("wchar:")[2].split()[0])


if __name__ == "__main__":
    measure = {each.__name__: each for each in (fill, crowd, turn, written, start)}[sys.argv[1]]
    print(json.dumps(measure(Folders(Path(sys.argv[2])), int(sys.argv[3]))))
