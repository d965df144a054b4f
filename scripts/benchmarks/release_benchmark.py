"""Today's code beside the first release's, in one run. It needs the project's git history.

    python -m scripts.benchmarks.release_benchmark [press] [start] [crowd] [bytes]

The two take turns, so that whatever else the machine does falls on both.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from scripts.benchmarks.measuring import stand_ins
from tests.support.speech import model_path

FIRST_RELEASE = "5e9ccc3"
PROJECT, PROBE = Path(__file__).parents[2], Path(__file__).with_name("release_probe.py")
ROUNDS = 3


class Release:
    """One release's code, and a place for its campaigns."""

    def __init__(self, code: Path, data: Path, benchmarks: str) -> None:
        self._code, self._data, self.benchmarks = code, data, benchmarks
        self.python("-m", "compileall", "-q", "kiosk")

    def python(self, *arguments: object) -> str:
        command = [sys.executable, *map(str, arguments)]
        env = {"PYTHONPATH": str(self._code), "BENCHMARKS": self.benchmarks}
        return subprocess.check_output(command, cwd=self._code, env=os.environ | env, text=True)

    def probe(self, measure: str, folder: str, size: int, *more: object):
        printed = self.python("-P", PROBE, measure, self._data / folder, size, *more)
        return json.loads(printed.splitlines()[-1])


def in_turn(both: list[Release], rounds: int, measure: Callable[[Release], tuple]) -> list[list]:
    """For each release, the median of each figure."""
    runs = [[measure(each) for each in both] for _ in range(rounds)]
    return [[median(each) for each in zip(*own, strict=True)] for own in zip(*runs, strict=True)]


def row(what: str, first: float, today: float, target: str) -> None:
    print(f"| {what} | {first:.2f} | {today:.2f} | {today / first:.2f} | {target} |", flush=True)


def press(both: list[Release]) -> None:
    def measure(release: Release) -> tuple[float, float]:
        printed = release.python("-m", f"{release.benchmarks}.screen_benchmark")
        found = re.search(r"button, a turn +\d+ +(\S+) +(\S+)", printed)
        return float(found[1]), float(found[2])

    first, today = in_turn(both, ROUNDS, measure)
    row("A button that makes a turn, to the screen, p95, ms", first[1], today[1], "0.4")
    row("The same, median", first[0], today[0], "")


def start(both: list[Release]) -> None:
    model = f"--model={model_path()}"
    for release in both:
        release.probe("fill", "start", 1)
    with stand_ins():
        first, today = in_turn(both, 3 * ROUNDS, lambda r: r.probe("start", "start", 0, model))
    row("Start to first frame, s", first[0], today[0], "0.7")
    row("Start to listening, s", first[1], today[1], "1")


def _usual_and_tenfold(both: list[Release], making: str, measure: str, turns: int, rounds: int):
    for release in both:
        for times in (1, 10):
            release.probe(making, f"{making}{times}", times)
    return in_turn(
        both, rounds, lambda r: [r.probe(measure, f"{making}{n}", turns) for n in (1, 10)]
    )


def crowd(both: list[Release]) -> None:
    first, today = _usual_and_tenfold(both, "crowd", "turn", 200, ROUNDS)
    row("A turn, median, ms", first[0], today[0], "")
    growth = first[1] / first[0], today[1] / today[0]
    row("With ten times the people, threads and Contracts, over that", *growth, "1.5 today")


def bytes_(both: list[Release]) -> None:
    first, today = _usual_and_tenfold(both, "fill", "written", 1000, 1)
    row("MB written in 1,000 turns", first[0], today[0], "")
    growth = first[1] / first[0], today[1] / today[0]
    row("With ten times the campaigns, over that", *growth, "1.2 today")


def main() -> None:
    parts = {each.__name__.strip("_"): each for each in (press, start, crowd, bytes_)}
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"There is no part called {unknown.pop()}. {__doc__}")
    # Not in /tmp, which may be in memory: each turn must wait for the real disk.
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
        scratch = Path(folder)
        (old := scratch / "code").mkdir()
        files = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=PROJECT)
        subprocess.run(["tar", "-x", "-C", old], input=files, check=True)
        (old / "kiosk/assets").symlink_to(old / "assets")  # where installing would put them
        both = [
            Release(old, scratch / "first", "scripts"),
            Release(PROJECT, scratch / "today", "scripts.benchmarks"),
        ]
        print(f"| | {FIRST_RELEASE} | Today | Ratio | Target |\n|---|---|---|---|---|")
        for name in sys.argv[1:] or parts:
            parts[name](both)
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
