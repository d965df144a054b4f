"""Time the real `export` command, as JSON and as a vault."""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.messages.request import Request
from kiosk.play import Play
from kiosk.rules import Dice

SIZES = ((200, 5), (2_000, 50), (20_000, 500), (50_000, 500))  # entries, and people


def fill(play: Play, entries: int, people: int) -> None:
    """Scenes of ten entries. Every other entry names someone."""
    chance = random.Random(1)
    names = ["".join("bdklmnrstv"[int(d)] + "a" for d in f"{n:03}").title() for n in range(people)]
    play.store.db.execute("PRAGMA synchronous = OFF")
    for name in names:
        play.turn(Request("new person", {"name": name, "disposition": "helpful"}, brief=True))
    for _ in range(entries // 10):
        one, other = chance.sample(names, 2)
        scene = [
            ("new scene", {"where": "The ford", "who": one}),
            *[("note", {"note": f"{other} watches the rain come over the hills."})] * 2,
            *[("oracle", {"question": f"Is {one} lying?", "likelihood": "likely"})] * 2,
            *[("roll", {"action": "mundane", "purpose": "Climb the wall"})] * 4,
            ("close scene", {"changed": "I crossed"}),
        ]
        for command, answers in scene:
            play.turn(Request(command, answers, brief=True))


def seconds(data: Path, form: str, output: Path) -> tuple[float, float]:
    """By the clock, and of the processor, which a busy machine disturbs less."""
    command = [sys.executable, "-m", "kiosk", "export", "--data", data, "--format", form]
    began, used = time.perf_counter(), _processor_time()
    subprocess.run([*command, "--output", output], check=True, capture_output=True)
    return time.perf_counter() - began, _processor_time() - used


def _processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            with Play(Folders(data := Path(folder, "data")), Settings(), Dice()) as play:
                fill(play, *size)
            runs = [
                [seconds(data, form, Path(folder, f"{form}{n}")) for form in ("json", "vault")]
                for n in range(5)
            ]
            medians = np.median(runs, axis=0).T
            for kind, (as_json, vault) in zip(("clock", "processor"), medians, strict=True):
                times = f"JSON {as_json:.2f} s, vault {vault:.2f} s, {vault / as_json:.1f} times"
                print(f"{size}, {kind}: {times}", flush=True)
