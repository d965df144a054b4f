"""Measures the listener beside stock Vosk and Moonshine, on synthetic and real speech."""

import argparse
import importlib.util
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import platformdirs
from msgspec.structs import replace

from kiosk.app.replay import InlineJudge
from kiosk.commands.registry import COMMANDS
from kiosk.common.extra_models import EXTRA_MODELS
from kiosk.dialog.campaign_view import CampaignView
from kiosk.language.expectation import with_names
from kiosk.language.interpreter import Interpreter
from kiosk.language.reader import Reader
from kiosk.messages.hearing import Expectation
from kiosk.messages.request import ANSWER, Request
from kiosk.play import home_expectation
from scripts.benchmarks.sentence_benchmark.moments import moments
from scripts.benchmarks.voice_benchmark import (
    accuracy,
    corpus,
    cost,
    evening,
    fitting,
    interrupting,
    listening,
    memory,
    notes,
    real,
    recovery,
    reply,
    sentences,
    systems,
    voices,
)
from scripts.tools.fetch_test_model import fetch

PARTS = {part.name: part for part in (corpus.UNSEEN, corpus.TUNING)}
# The largest grammar of all: that of a fight.
HOME = home_expectation(fighting=True)
EXTRA = platformdirs.user_cache_path("bound-kiosk") / "extra-models"
T = TypeVar("T")


class Asking(Reader):
    """Reads as if a question with these answers were open."""

    def __init__(self, view: CampaignView, answers: tuple[str, ...]) -> None:
        super().__init__(COMMANDS, view)
        self._answers = answers

    def answer(self, text: str, kind: str = "command") -> Request | None:
        return Request(ANSWER, words=text, phrase=text) if text in self._answers else None


@dataclass(frozen=True)
class Bench:
    """What every stage is given."""

    models: systems.Models
    part: corpus.Part
    real: real.Recordings | None
    views: dict[str, CampaignView]  # the campaign of the sentence benchmark
    sentences: Path
    every: int
    others: bool
    home = HOME

    def kiosk(
        self,
        expectation: Expectation | None = None,
        moment: str = "fight",
    ) -> systems.Kiosk:
        view = self.views[moment]
        expectation = expectation or with_names(COMMANDS, view)
        return systems.Kiosk(
            self.models, expectation, self.interpreter(moment, expectation.answers)
        )

    def interpreter(self, moment: str, answers: tuple[str, ...]) -> Interpreter:
        view = self.views[moment]
        return Interpreter(Asking(view, answers), with_names(COMMANDS, view).proper_names)

    def stock(self, phrases: tuple[str, ...], bare: bool = False) -> list[systems.System]:
        if not self.others:
            return []
        vosk = systems.StockVosk(self.models.vosk, phrases, bare)
        return [vosk, systems.StockMoonshine(self.models.extra, bare)]

    def some(self, items: Sequence[T]) -> Sequence[T]:
        return items[:: self.every]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(title: str, *heads: str) -> None:
    print(f"\n{title}\n")
    row(*heads)
    print("|---" * len(heads) + "|")


def commands(bench: Bench) -> None:
    part, judge = bench.part, bench.kiosk(HOME)
    trials = bench.some(list(accuracy.commands(part, HOME.commands)))
    title = f"{len(trials)} phrases: % right / asked / missed / wrong; seconds, median / p95"
    table(title, "", *corpus.CONDITIONS, *(f"delay, {each}" for each in corpus.CONDITIONS))
    for system in (judge, *bench.stock(HOME.commands)):
        cases = (accuracy.phrase_cases(judge, part, trials, each) for each in corpus.CONDITIONS)
        scores = [accuracy.score(system, each) for each in cases]
        row(system.name, *scores, *(score.delay for score in scores))


def whole_sentences(bench: Bench) -> None:
    labelled = bench.some(sentences.read(bench.sentences))
    kiosks = {moment: bench.kiosk(moment=moment) for moment in bench.views}
    heads = "requests", "right", "asked", "wrong, of all", "seconds, median / p95"
    table(f"{len(labelled)} sentences, in per cent", "", *heads)
    row("Typed", *sentences.typed(bench.views, labelled))
    rooms = {"Quiet": "clean"} | ({"Kitchen": bench.real.kitchen} if bench.real else {})
    for name, room in rooms.items():
        row(name, *sentences.spoken(kiosks, bench.views, bench.part, labelled, room))
    for system in bench.stock(()):
        same = dict.fromkeys(kiosks, system)
        row(
            f"{system.name}, quiet",
            *sentences.spoken(same, bench.views, bench.part, labelled, "clean"),
        )


def talk(bench: Bench) -> None:
    table("Speech with no command in it", "", "minutes", "acted", "asked", "share of a core")
    hostile = list(bench.some(list(corpus.talk_in_stretches(bench.part))))
    runs = [("Hostile talk", bench.kiosk(), hostile)]
    if bench.real:
        runs.append(("Real reading", bench.kiosk(), bench.real.talk()))
    for name, system, sound in runs:
        found = accuracy.false_activations(system, sound)
        row(name, f"{found.minutes:.0f}", found.acted, found.asked, f"{found.share:.3f}")


def dialogue(bench: Bench) -> None:
    table("Bound Kiosk alone: % right / asked / missed / wrong", "", "clips", *corpus.CONDITIONS)
    part, asking = bench.part, replace(HOME, prompt=1, answers=accuracy.ANSWERS)
    for name, expectation, trials in (
        ("A question in one breath", HOME, bench.some(list(accuracy.questions(part)))),
        ("An answer with no wake word", asking, bench.some(list(accuracy.answers(part)))),
    ):
        kiosk = bench.kiosk(expectation)
        cases = (accuracy.phrase_cases(kiosk, part, trials, each) for each in corpus.CONDITIONS)
        row(name, len(trials), *(accuracy.score(kiosk, each) for each in cases))


def digits(bench: Bench) -> None:
    if not bench.real:
        return
    table("Real digits as bare answers: % right / asked / missed / wrong", "", "clips", "")
    kiosk = bench.kiosk(replace(HOME, prompt=1, answers=real.DIGIT_ANSWERS))
    for name, decibels in (("Quiet", None), ("Kitchen at 10 dB", 10)):
        cases = bench.some(bench.real.digits(decibels))
        for system in (kiosk, *bench.stock(real.DIGIT_ANSWERS, bare=True)):
            row(f"{name}: {system.name}", len(cases), accuracy.score(system, cases))


def dictation(bench: Bench) -> None:
    if not bench.real:
        return
    heads = "passages", "cut short", "words", "% errors", "seconds after a synthetic note"
    table("Real dictation", "", *heads)
    writing = replace(HOME, prompt=1, answers=("skip",), dictation=True)
    passages = bench.some(bench.real.passages())
    for name, extra in (("Moonshine", bench.models.extra), ("Vosk standing in", Path(os.devnull))):
        models = bench.models._replace(extra=extra)
        kiosk = systems.Kiosk(models, writing, bench.kiosk().interpreter)
        delay = accuracy.score(kiosk, accuracy.notes(bench.part)).delay
        row(f"{name}, as an answer", *notes.dictate(models, passages, False), delay)
        row(f"{name}, in one breath", *notes.dictate(models, passages, True), "")


def listening_in(bench: Bench) -> None:
    misses = bench.part is corpus.TUNING
    print("\nListening in\n")
    tally, delays = listening.story(bench.models, bench.part, bench.some, misses)
    medians = " and ".join(f"{np.median(delays[each]):.2f}" for each in (True, False))
    print(f"A story: {dict(tally)}; a verdict, with odds and without: {medians} s", flush=True)
    if bench.real:
        print("Real reading:", dict(listening.overheard(bench.models, bench.real.talk(), misses)))
        print(
            "The kitchen alone:",
            dict(listening.overheard(bench.models, [bench.real.kitchen], misses)),
        )


def interruptions(bench: Bench) -> None:
    levels = (12, 6, 0, -6)
    table(
        "Calls obeyed while it speaks, by the player's level over its own",
        *map("{} dB".format, levels),
    )
    listener = bench.kiosk(HOME).listener
    row(*("{} of {}".format(*interrupting.obeyed(listener, bench.part, each)) for each in levels))


def costs(bench: Bench) -> None:
    table("The listener's cost", "", "share of a core", "MB", "MB at the peak")
    for name, turns, hours in (
        ("Silence", evening.silence(HOME), 0.1),
        ("Play, hour {}", evening.turns(bench.part, HOME), 4 / bench.every),
    ):
        for number, hour in enumerate(cost.hour_by_hour(bench.models.vosk, turns, hours), 1):
            sizes = f"{hour.megabytes:.0f}", f"{hour.peak:.0f}"
            row(name.format(number), f"{hour.share:.3f}", *sizes)


def whole_kiosk(bench: Bench) -> None:
    table("The real program's memory", "", "processes", "MB, PSS")
    for cells in memory.sizes(bench.models):
        row(*cells)


def answer(bench: Bench) -> None:
    delays = reply.delays(bench.models.vosk)
    table("Decision to the first sound of the answer, ms", "turns", "median", "p95", "load")
    median, p95 = np.percentile(delays, [50, 95]) * 1000
    row(len(delays), f"{median:.0f}", f"{p95:.0f}", f"{os.getloadavg()[0]:.1f}")


def failures(bench: Bench) -> None:
    table("Until it listens again", "", "seconds", "load")
    for name, seconds in recovery.seconds(bench.models.vosk):
        row(name, f"{seconds:.1f}", f"{os.getloadavg()[0]:.1f}")


STAGES = {
    stage.__name__: stage
    for stage in (
        *(commands, whole_sentences, talk, dialogue, digits, dictation, listening_in),
        *(interruptions, costs, whole_kiosk, answer, failures),
    )
}


def check_needs(part: corpus.Part) -> None:
    needs = []
    if not all(map(importlib.util.find_spec, ("piper", "huggingface_hub", "G722"))):
        needs.append(f"{sys.executable} -m pip install -e '.[benchmark]'")
    packages = [name for name in ("flite", "espeak-ng", "pulseaudio") if not shutil.which(name)]
    packages += [] if part.recordings else [part.package]
    if packages:
        needs.append(f"sudo apt-get install {' '.join(packages)}")
    if needs:
        sys.exit("\n    ".join(["The voice benchmark needs this first:", *needs]))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.benchmarks.voice_benchmark", description=__doc__
    )
    parser.add_argument("--part", choices=PARTS, default="unseen", help="tune on 'tuning' only")
    parser.add_argument("--only", choices=STAGES, nargs="+", default=list(STAGES))
    parser.add_argument("--model", type=Path, help="a Vosk model; by default, that of the tests")
    parser.add_argument("--real", type=Path, metavar="DIR", help="recordings of real people")
    parser.add_argument("--fit", action="store_true", help="fit assets/weights.toml; needs --real")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take one clip in N")
    parser.add_argument("--others", action="store_true", help="run the other recognizers too")
    parser.add_argument("--no-extra", action="store_true", help="without MiniLM and Moonshine")
    given = parser.parse_args()
    part = corpus.TUNING if given.fit else PARTS[given.part]
    check_needs(part)
    print(f"The {part.name} part, in the synthetic voices {', '.join(part.voices)}.")
    print(f"Audio is made as it is needed, and kept in {voices.CACHE}.", flush=True)
    if not given.real:
        print("With no --real, the stages that need real recordings are left out.")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        extra = Path(scratch) if given.no_extra else EXTRA
        for each in () if given.no_extra else EXTRA_MODELS:
            each.install(extra)
        bench = Bench(
            systems.Models(given.model or fetch(), extra),
            part,
            given.real and real.Recordings(given.real, part is corpus.TUNING),
            stack.enter_context(moments(Path(scratch, "campaign"), extra)),
            sentences.TUNING if part is corpus.TUNING else sentences.UNSEEN,
            given.every,
            given.others,
        )
        if given.fit:
            fitting.refit(bench, list(fitting.examples(bench)), InlineJudge(extra))
        for name in () if given.fit else given.only:
            STAGES[name](bench)


if __name__ == "__main__":
    main()
