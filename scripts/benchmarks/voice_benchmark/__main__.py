"""Measures the listener beside stock Vosk and PocketSphinx, on audio that it generates."""

import argparse
import importlib.util
import os
import shutil
import sys
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from scripts.fetch_test_model import fetch
from scripts.voice_benchmark import (
    accuracy,
    corpus,
    cost,
    evening,
    interrupting,
    recovery,
    reply,
    systems,
)

from kiosk.play import home_expectation

PARTS = {part.name: part for part in (corpus.UNSEEN, corpus.TUNING)}
# The largest grammar of all: that of a fight.
HOME = home_expectation(fighting=True)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title: str, *heads: str) -> None:
    print(f"\n{title}\n")
    row(*heads)
    print("|---" * len(heads) + "|")


def everyone(model: Path) -> list[systems.System]:
    return [
        systems.Kiosk(model, HOME),
        systems.StockVosk(model, HOME.commands, grammar=False),
        systems.StockVosk(model, HOME.commands, grammar=True),
        systems.PocketSphinx(HOME.commands),
    ]


def commands(model: Path, part: corpus.Part) -> None:
    trials = list(accuracy.commands(part, HOME.commands))
    title = f"{len(trials)} commands: % right / asked / missed / wrong; seconds, median / p95"
    table(title, "", *corpus.CONDITIONS, *(f"delay, {each}" for each in corpus.CONDITIONS))
    for system in everyone(model):
        scores = [accuracy.score(system, part, trials, each) for each in corpus.CONDITIONS]
        row(system.name, *scores, *(score.delay for score in scores))


def talk(model: Path, part: corpus.Part) -> None:
    table("Speech with no command in it", "", "minutes", "acted", "asked", "share of a core")
    for system in everyone(model):
        found = accuracy.false_activations(system, corpus.talk_in_stretches(part))
        row(system.name, f"{found.minutes:.0f}", found.acted, found.asked, f"{found.share:.3f}")


def dialogue(model: Path, part: corpus.Part) -> None:
    table("Bound Kiosk alone: % right / asked / missed / wrong", "", "clips", *corpus.CONDITIONS)
    asking = replace(HOME, prompt=1, answers=accuracy.ANSWERS)
    for name, expectation, trials in (
        ("A question in one breath", HOME, list(accuracy.questions(part, HOME.likelihoods))),
        ("An answer with no wake word", asking, list(accuracy.answers(part))),
    ):
        system = systems.Kiosk(model, expectation)
        scores = [accuracy.score(system, part, trials, each) for each in corpus.CONDITIONS]
        row(name, len(trials), *scores)


def interruptions(model: Path, part: corpus.Part) -> None:
    levels = (12, 6, 0, -6)
    table(
        "Calls obeyed while it speaks, by the player's level over its own",
        *map("{} dB".format, levels),
    )
    listener = systems.Kiosk(model, HOME).listener
    row(*("{} of {}".format(*interrupting.obeyed(listener, part, each)) for each in levels))


def costs(model: Path, part: corpus.Part) -> None:
    table("The listener's cost", "", "share of a core", "MB", "MB at the peak")
    for name, turns, hours in (
        ("Silence", evening.silence(HOME), 0.1),
        ("Play, hour {}", evening.turns(part, HOME), 4),
    ):
        for number, hour in enumerate(cost.hour_by_hour(model, turns, hours), 1):
            sizes = f"{hour.megabytes:.0f}", f"{hour.peak:.0f}"
            row(name.format(number), f"{hour.share:.3f}", *sizes)


def answer(model: Path, _: corpus.Part) -> None:
    delays = reply.delays(model)
    table("Decision to the first sound of the answer, ms", "turns", "median", "p95", "load")
    median, p95 = np.percentile(delays, [50, 95]) * 1000
    row(len(delays), f"{median:.0f}", f"{p95:.0f}", f"{os.getloadavg()[0]:.1f}")


def failures(model: Path, _: corpus.Part) -> None:
    table("Until it listens again", "", "seconds", "load")
    for name, seconds in recovery.seconds(model):
        row(name, f"{seconds:.1f}", f"{os.getloadavg()[0]:.1f}")


STAGES = {
    stage.__name__: stage
    for stage in (commands, talk, dialogue, interruptions, costs, answer, failures)
}


def check_needs(part: corpus.Part) -> None:
    needs = []
    if not all(map(importlib.util.find_spec, ("piper", "pocketsphinx", "huggingface_hub", "G722"))):
        needs.append(f"{sys.executable} -m pip install -e '.[benchmark]'")
    packages = [name for name in ("flite", "espeak-ng", "pulseaudio") if not shutil.which(name)]
    packages += [] if part.recordings else [part.package]
    if packages:
        needs.append(f"sudo apt-get install {' '.join(packages)}")
    if needs:
        sys.exit("\n    ".join(["The voice benchmark needs this first:", *needs]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.voice_benchmark", description=__doc__)
    parser.add_argument("--part", choices=PARTS, default="unseen", help="tune on 'tuning' only")
    parser.add_argument("--only", choices=STAGES, nargs="+", default=list(STAGES))
    parser.add_argument("--model", type=Path, help="a Vosk model; by default, that of the tests")
    arguments = parser.parse_args()
    part = PARTS[arguments.part]
    check_needs(part)
    model = arguments.model or fetch()
    print(f"The {part.name} part, in the synthetic voices {', '.join(part.voices)}.")
    print(f"Audio is made as it is needed, and kept in {systems.CACHE}.", flush=True)
    for name in arguments.only:
        STAGES[name](model, part)


if __name__ == "__main__":
    main()
