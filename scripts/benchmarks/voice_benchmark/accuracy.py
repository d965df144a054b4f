"""What each system makes of commands, and of talk that holds none."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kiosk.language.odds import LIKELIHOODS
from kiosk.voice.frames import RATE, Samples
from scripts.benchmarks.voice_benchmark import corpus
from scripts.benchmarks.voice_benchmark.systems import Kiosk, System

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
NOTES = (  # each takes about five seconds to say
    "The ferryman would not take our coin, and asked for a lock of her hair instead.",
    "We found the chapel empty, with the candles still burning and the door left open.",
    "She says that the bell under the lake rings only when a contract has been broken.",
    "I promised the widow that I would be back before the tide turned, and I was not.",
)
ANSWERS = (
    *("yes", "no", "skip", "back", "cancel", "keep it", "try again"),
    *("one", "two", "three", "four", "five", "six", "stakes", "wound", "advantage"),
)


Case = tuple[corpus.Clip, Callable[[str], str]]  # and what judges the words acted on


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


def questions(part: corpus.Part) -> Iterator[Trial]:
    for row, likelihood in enumerate(LIKELIHOODS):
        for column, question in enumerate(QUESTIONS):
            voice = part.voices[(row + column) % len(part.voices)]
            yield Trial(voice, f"Arbiter, {question}, {likelihood}.", f"oracle {likelihood}")


def notes(part: corpus.Part) -> Iterator[Case]:
    for voice, note in itertools.product(part.voices, NOTES):
        clip = corpus.command(part, voice, note, "clean")
        # A note ends only after more quiet than a clip has.
        longer = np.concatenate([clip.samples, clip.samples[-RATE:]])
        yield corpus.Clip(longer, clip.end), lambda _: "right"


def answers(part: corpus.Part) -> Iterator[Trial]:
    return (Trial(voice, f"{phrase}.", phrase) for phrase in ANSWERS for voice in part.voices)


def score(system: System, cases: Iterable[Case]) -> Score:
    result = Score(Counter(), [])
    for clip, judge in cases:
        decisions = system.run(clip.samples).decisions
        acts = [each for each in decisions if not each.asks]
        verdicts = [judge(each.words) for each in acts]
        if "wrong" in verdicts or verdicts.count("right") > 1:
            result.outcomes["wrong"] += 1
        elif "right" in verdicts:
            result.outcomes["right"] += 1
            result.delays.append(acts[0].at - clip.end)
        else:
            result.outcomes["asked" if decisions else "missed"] += 1
    return result


def phrase_cases(
    kiosk: Kiosk, part: corpus.Part, trials: Iterable[Trial], condition: str
) -> Iterator[Case]:
    """Words are right if the parser makes the same of them as of the phrase."""
    for voice, text, phrase in trials:
        yield corpus.command(part, voice, text, condition), same_as(kiosk, phrase)


def same_as(kiosk: Kiosk, phrase: str) -> Callable[[str], str]:
    def meaning(words: str) -> object:
        reader = kiosk.interpreter.reader
        requests = reader.requests(reader.parser.parse(words))
        return [reader.described(each).phrase for each in requests] or words

    return lambda words: "right" if meaning(words) == meaning(phrase) else "wrong"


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
