"""Plays to the real kiosk as it listens in, through the audio loop, with Piper as its voice.

    python -m scripts.proofs.listening_proof [--share 0.25] [--minutes 30]

A synthetic voice tells a story for half of the time, and waits while the kiosk answers.
"""

import argparse
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from itertools import cycle
from pathlib import Path

import numpy as np
import soundfile

from kiosk.common.config.folders import Folders
from kiosk.game.events import Teller
from kiosk.language.odds import speaks_of_odds
from kiosk.language.sentence import Sentence, plain_words
from kiosk.store.database import Store
from scripts.benchmarks.measuring import EXTRA_MODELS
from scripts.benchmarks.voice_benchmark import corpus, listening
from scripts.proofs.slow_proof import hold_back
from scripts.tools.processes import total_use
from tests.support.pulse import Pulse
from tests.support.speech import model_path, recording
from tests.support.waiting import wait_until
from tests.support.xvfb import Program, Xvfb


def is_in(said: str, journal: list[str]) -> bool:
    """Whether one entry has most of its words."""
    words = set(plain_words(said))
    return any(len(words.intersection(plain_words(each))) > len(words) / 2 for each in journal)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--share", type=float, default=0.25)
    parser.add_argument("--minutes", type=float, default=30)
    given = parser.parse_args()
    said, delays, sizes, talked = [], {True: [], False: []}, [], 0.0
    with ExitStack() as stack:
        folders = Folders(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        xvfb, pulse = stack.enter_context(Xvfb()), stack.enter_context(Pulse())
        options = "--data", folders.data, "--model", model_path(), "--extra-models", EXTRA_MODELS
        kiosk = stack.enter_context(Program(*options, env=xvfb.env | pulse.env))
        kiosk.wait_until_listening()
        pulse.echo()
        time.sleep(20)  # in which the verdicts are prepared
        pulse.say("arbiter, listen in", "rms")
        pulse.wait_for_sound(since=pulse.sounded())
        pulse.wait_for_quiet(2)
        if given.share < 1:
            done = threading.Event()
            holder = threading.Thread(target=hold_back, args=(kiosk.pid, given.share, done))
            holder.start()
            stack.callback(holder.join)
            stack.callback(done.set)
        began, lines = time.monotonic(), cycle(listening.lines(corpus.UNSEEN))
        while time.monotonic() - began < 60 * given.minutes:
            kind, text = next(lines)
            samples, rate = soundfile.read(
                file := recording(text := text.replace(" … ", " "), "rms")
            )
            pulse.wait_for_quiet(1.2)
            pulse.onsets.clear()
            pulse.play(file)
            after = (len(samples) - np.flatnonzero(abs(samples) > 0.01)[-1]) / rate
            ended, talked = time.monotonic() - after, talked + len(samples) / rate
            said.append(text)
            if kind == "question":
                with suppress(AssertionError):
                    answered = wait_until(lambda: pulse.onsets, "the verdict", 15)[0]
                    delays[speaks_of_odds(Sentence(text))].append(answered - ended)
            time.sleep(max(2 * talked - (time.monotonic() - began), 0.7))
            sizes.append(total_use(kiosk.pid).shared_once)
        time.sleep(20)
        with closing(Store.read(folders.database)) as store:
            journal = [row.entry.told(Teller()).in_full for row in store.journal.all(1)]
    lost = [each for each in said if not is_in(each, journal)]
    print(f"{len(said)} lines, in {talked / 60:.1f} minutes of speech; not in the journal: {lost}")
    for odds, each in delays.items():
        print(
            f"{len(each)} verdicts, with{'out' * (not odds)} odds: {statistics.median(each):.2f} s"
        )
    print("MB, PSS, by quarters:", *(round(np.median(each)) for each in np.array_split(sizes, 4)))
    sys.exit("FAILED" if lost else None)


if __name__ == "__main__":
    main()
