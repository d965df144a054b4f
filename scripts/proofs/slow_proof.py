"""Holds the kiosk to a quarter of this machine's speed, and shows that it misses nothing.

    python -m scripts.proofs.slow_proof [--share 0.25]

Each of its processes is stopped for three quarters of every 20 ms. A synthetic voice narrates, so
that each sentence is heard while the last is transcribed. Then Spark is pressed during a note's.
"""

import argparse
import os
import signal
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import numpy as np
import soundfile

from kiosk.common.config.folders import Folders
from kiosk.display.panel import Button
from kiosk.game.journal import Entry
from kiosk.store.database import Store
from kiosk.voice.frames import RATE, read_frames
from scripts.benchmarks.measuring import EXTRA_MODELS, NARRATION
from scripts.tools.processes import children
from tests.support.pulse import Pulse
from tests.support.speech import model_path, recording
from tests.support.waiting import wait_until
from tests.support.xvfb import Program, Xvfb

PERIOD, PRESSES = 0.02, 20
NOTE = "arbiter, note, the miller swears that he saw nothing at all that night"


def hold_back(pid: int, share: float, done: threading.Event) -> None:
    while not done.is_set():
        everyone = (pid, *children(pid).values())
        for _ in range(25):
            for order, part in ((signal.SIGSTOP, 1 - share), (signal.SIGCONT, share)):
                for each in everyone:
                    with suppress(ProcessLookupError):
                        os.kill(each, order)
                time.sleep(PERIOD * part)


def lost_from(kept: Path, text: str) -> float:
    """Milliseconds of sound, from how much earlier its end lies in the recording than it should."""
    said, heard = np.concatenate([*read_frames(recording(text, "rms"))]), soundfile.read(kept)[0]
    loud = np.flatnonzero(abs(said) > 0.05)
    starts = loud[0], loud[-1] - RATE // 2
    lags = [np.correlate(heard, said[at : at + RATE // 2]).argmax() - at for at in starts]
    return abs(lags[0] - lags[1]) / RATE * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--share", type=float, default=0.25)
    share = parser.parse_args().share
    with ExitStack() as stack:
        folders = Folders(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        xvfb, pulse = stack.enter_context(Xvfb()), stack.enter_context(Pulse())
        options = "--data", folders.data, "--model", model_path(), "--extra-models", EXTRA_MODELS
        kiosk = stack.enter_context(Program(*options, env=xvfb.env | pulse.env))

        def entries(kind: str) -> list[Entry]:
            with closing(Store.read(folders.database)) as store:
                return [row.entry for row in store.journal.all(1) if row.entry.kind == kind]

        def say(text: str) -> None:
            pulse.say(text, "rms")

        def when_listening(text: str) -> None:
            kiosk.wait_until_listening()
            pulse.wait_for_quiet(2)
            say(text)

        kiosk.wait_until_listening()
        done = threading.Event()
        (holder := threading.Thread(target=hold_back, args=(kiosk.pid, share, done))).start()
        stack.callback(holder.join)
        stack.callback(done.set)
        before = pulse.sounded()
        when_listening("arbiter, take this down")
        pulse.wait_for_sound(since=before)
        pulse.wait_for_quiet(3)
        for line in NARRATION:
            say(line)
            time.sleep(2.5)
        time.sleep(20)
        say("stop")
        wait_until(lambda: entries("note"), "the narration", 300)
        narrated = entries("note")
        when_listening(NOTE)
        time.sleep(2)
        pressed_during = len(entries("note")) == len(narrated)
        for _ in range(PRESSES):
            kiosk.press(Button.SPARK)
        with suppress(AssertionError):
            wait_until(lambda: len(entries("spark")) == PRESSES, "the Sparks", 120)
            wait_until(lambda: len(entries("note")) > len(narrated), "the note", 120)
        notes, sparks = entries("note"), len(entries("spark"))
        kept = [folders.recordings / name for each in narrated for name in each.recordings]
        lost = [lost_from(*pair) for pair in zip(kept, NARRATION, strict=False)]
        transcribed = "judge" in children(kiosk.pid)
    print(*(each.event.words for each in notes), sep="\n")
    print(f"{len(lost)} of {len(NARRATION)} sentences were kept; ms missing: {np.round(lost)}")
    print(f"{sparks} of {PRESSES} presses; begun during the transcribing: {pressed_during}")
    whole = len(lost) == len(NARRATION) and max(lost) < 5 and len(notes) > len(narrated)
    if not (whole and sparks == PRESSES and pressed_during and transcribed):
        sys.exit("FAILED")


if __name__ == "__main__":
    main()
