"""An evening of play that never ends: talk, commands, questions, forms and lulls."""

import itertools
from collections.abc import Iterator

from msgspec.structs import replace

from kiosk.messages.hearing import Expectation
from scripts.benchmarks.voice_benchmark import accuracy, corpus
from scripts.benchmarks.voice_benchmark.cost import Turn

ROUND = 120  # seconds
TALK = 16  # turns of it in each round


def turns(part: corpus.Part, home: Expectation) -> Iterator[Turn]:
    """Each round has table talk, three commands, an Oracle's question, an answer and a note."""
    talk = itertools.cycle(samples for _, samples in corpus.talk(part))
    commands = itertools.cycle(accuracy.commands(part, home.commands))
    questions = itertools.cycle(accuracy.questions(part))
    answers = itertools.cycle(accuracy.answers(part))

    def said(trials: Iterator[accuracy.Trial]):
        trial = next(trials)
        return corpus.command(part, trial.voice, trial.text, "clean").samples

    for number in itertools.count():
        # Names come and go, so that no grammar lasts the evening.
        name = accuracy.ANSWERS[number % len(accuracy.ANSWERS)]
        now = replace(home, commands=(*home.commands, f"read {name}"))
        form = replace(now, prompt=1, answers=accuracy.ANSWERS)
        note = replace(now, prompt=2, answers=("skip", "cancel"), dictation=True, record=True)
        played = [(now, next(talk)) for _ in range(TALK)]
        played += [(now, corpus.hush(2)), *((now, said(commands)) for _ in range(3))]
        played += [(now, said(questions)), (form, said(answers))]
        played += [(note, next(talk)), (note, corpus.hush(2))]
        yield from played
        yield now, corpus.hush(max(ROUND - corpus.seconds(*(each for _, each in played)), 1))


def silence(home: Expectation) -> Iterator[Turn]:
    return itertools.repeat((home, corpus.hush(10)))
