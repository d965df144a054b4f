"""What each system makes of commands, and of talk that holds none."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scripts.voice_benchmark import corpus
from scripts.voice_benchmark.systems import System

from kiosk.play import home_expectation
from kiosk.sound.frames import Samples

QUESTIONS = (
    "is the door locked",
    "does she know my name",
    "are there guards on the bridge",
    "can I reach the window",
    "will the rope hold",
    "did anyone see us leave",
    "has the ship sailed",
    "was the letter a forgery",
)
ANSWERS = (
    *("yes", "no", "skip", "back", "cancel", "keep it", "try again"),
    *("one", "two", "three", "four", "five", "six", "stakes", "wound", "advantage"),
)


class Trial(NamedTuple):
    voice: str
    text: str
    phrase: str


class Score(NamedTuple):
    outcomes: Counter[str]
    delays: list[float]

    def __str__(self) -> str:
        total = self.outcomes.total()
        kinds = ("right", "asked", "missed", "wrong")
        return " / ".join(f"{100 * self.outcomes[kind] / total:.1f}" for kind in kinds)

    @property
    def delay(self) -> str:
        return "{:.2f} / {:.2f}".format(*np.percentile(self.delays or [np.nan], [50, 95]))


def commands(part: corpus.Part, phrases: Sequence[str]) -> Iterator[Trial]:
    """Every phrase, but only one in five of the 144 ways to call an Exchange."""
    calls = [phrase for phrase in phrases if phrase.split()[2:3] == ["against"]]
    for phrase in (*(phrase for phrase in phrases if phrase not in calls), *calls[::5]):
        voice = corpus.speaker(part, phrase)
        yield Trial(voice, corpus.spoken(phrase, voice), phrase)


def questions(part: corpus.Part, likelihoods: Iterable[str]) -> Iterator[Trial]:
    for row, likelihood in enumerate(likelihoods):
        for column, question in enumerate(QUESTIONS):
            voice = part.voices[(row + column) % len(part.voices)]
            yield Trial(voice, f"Arbiter, {question}, {likelihood}.", f"oracle {likelihood}")


def answers(part: corpus.Part) -> Iterator[Trial]:
    return (Trial(voice, f"{phrase}.", phrase) for phrase in ANSWERS for voice in part.voices)


def score(system: System, part: corpus.Part, trials: Iterable[Trial], condition: str) -> Score:
    result = Score(Counter(), [])
    for voice, text, phrase in trials:
        clip = corpus.command(part, voice, text, condition)
        decisions = system.run(clip.samples).decisions
        acts = [each for each in decisions if not each.asks]
        canonical = home_expectation(fighting=True).meaning
        if any(canonical(each.words) != canonical(phrase) for each in acts):
            result.outcomes["wrong"] += 1
        elif acts:
            result.outcomes["right"] += 1
            result.delays.append(acts[0].at - clip.end)
        else:
            result.outcomes["asked" if decisions else "missed"] += 1
    return result


class Activations(NamedTuple):
    acted: int
    asked: int
    minutes: float
    share: float  # of one core


def false_activations(system: System, stretches: Iterable[Samples]) -> Activations:
    asks, seconds, processor = [], 0.0, 0.0
    for samples in stretches:
        run = system.run(samples)
        asks += [each.asks for each in run.decisions]
        seconds += corpus.seconds(samples)
        processor += run.processor
    return Activations(asks.count(False), asks.count(True), seconds / 60, processor / seconds)
