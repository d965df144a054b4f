"""Fits the weights by which speech is judged, on the tuning part."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from kiosk.commands.registry import COMMANDS
from kiosk.language.clues import Hearing
from kiosk.language.expectation import with_names
from kiosk.language.hearings import Hearings
from kiosk.language.sentence import plain_words
from kiosk.messages.hearing import Expectation, Judge, Speech
from kiosk.voice.frames import FRAME, Samples
from kiosk.voice.messages import Listen
from scripts.benchmarks.voice_benchmark import accuracy, corpus, listening, real, sentences
from scripts.tools.weights import fit, save

PENALTY = 0.08
TOLD = "(as transcribed)"


class Example(NamedTuple):
    """`said` is without any wake word. It is empty for talk, which should come to nothing."""

    kind: str
    moment: str
    answers: tuple[str, ...]
    said: str
    speech: Speech


def examples(bench) -> Iterator[Example]:
    for kind, moment, now, clips in _sets(bench):
        listener = bench.kiosk(now, moment).listener
        listener.expect(
            Listen(listener._attention.orders.settings, now, transcribed=kind == "answers")
        )
        for said, samples in clips:
            listener.reset()
            for down in (True, False) * (kind == "after Talk"):
                listener.talk(down)
            frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
            found = [e for frame in frames for e in listener.feed(frame) if isinstance(e, Speech)]
            if len(found) == 1 or said in ("", TOLD):
                yield from (Example(kind, moment, now.answers, said, each) for each in found)


def _sets(bench) -> Iterator[tuple[str, str, Expectation, Iterator[tuple[str, Samples]]]]:
    part, fight = bench.part, with_names(COMMANDS, bench.views["fight"])
    home = replace(fight, commands=bench.home.commands)

    def heard(trials, rooms=corpus.CONDITIONS):
        for room in rooms:
            yield from (
                (said, corpus.command(part, v, text, room).samples) for v, text, said in trials
            )

    def bare(texts):
        return [accuracy.Trial(corpus.speaker(part, each), f"{each}.", each) for each in texts]

    rooms = "clean", bench.real.kitchen
    asked = [e._replace(phrase=e.text.removeprefix("Arbiter, ")) for e in accuracy.questions(part)]
    yield "phrases", "fight", home, heard([*accuracy.commands(part, home.commands), *asked][::2])
    yield "talk", "fight", fight, (("", each) for each in corpus.talk_in_stretches(part))
    asking = replace(home, prompt=1, answers=accuracy.ANSWERS)
    yield "answers", "fight", asking, heard([*accuracy.answers(part)])
    talk = [each for each in part.lines if len(each.split()) < 7 and "rbiter" not in each]
    talk = [each for each in talk if plain_words(each)[0] not in accuracy.ANSWERS]
    talk += ["Hmm", "Oh dear", "What", "Wait", "Right", "Sorry", "Wow", "Ouch", "Nice", "Hang on"]
    talk = [accuracy.Trial(voice, text, "") for text in talk for voice in part.voices]
    yield "answers", "fight", asking, heard(talk[::3], rooms)
    for decibels in (None, 10):
        digits = (
            (real.digit(path), bench.real.clip(path, decibels).samples)
            for path in bench.real.digit_files()
        )
        yield "answers", "fight", replace(asking, answers=real.DIGIT_ANSWERS), digits
    for moment, view in bench.views.items():
        now = with_names(COMMANDS, view)
        own = [(text, label) for text, label, at in sentences.read(bench.sentences) if at == moment]
        requests = [text for text, label in own if label != "-"]
        for room in rooms:
            yield (
                "sentences",
                moment,
                now,
                ((e, sentences.clip(part, e, room).samples) for e in requests),
            )
        yield "after Talk", moment, now, heard(bare(requests[::4]), rooms[:1])
        yield (
            "listening in",
            moment,
            replace(now, listening_in=True),
            heard(bare(requests[1::2]), rooms[:1]),
        )
    scene = with_names(COMMANDS, bench.views["scene"])
    overhears = replace(scene, listening_in=True)
    yield (
        "listening in",
        "fight",
        replace(home, listening_in=True),
        heard(bare(home.commands[::3]), rooms[:1]),
    )
    story = [(TOLD if kind == "narration" else text, text) for kind, text in listening.lines(part)]
    for room, every in zip(rooms, (1, 4), strict=True):
        told = (
            (said, listening.clip(part, text, room).samples)
            for said, text in story[::every]
            if "…" not in said
        )
        yield "listening in", "scene", overhears, told
    yield "listening in", "scene", overhears, ((TOLD, each) for each in [*bench.real.talk()][::2])
    told = ((TOLD, listening.clip(part, text).samples) for said, text in story[::4] if said == TOLD)
    yield "after Talk", "scene", scene, told


def labelled(
    hearings: Hearings, example: Example, judge: Judge | None
) -> list[tuple[Hearing, dict, bool]]:
    """Each candidate, its clues, and whether it means what was said."""
    found = hearings.candidates(example.speech, judge)
    if example.said in ("", TOLD):
        return [(h, c, example.said == TOLD and bool(c.get("transcribed"))) for h, c in found]
    wanted = hearings.read(example.said, told=not example.speech.wake)
    same = [h.meaning == wanted.meaning or h.text == example.said for h, _ in found]
    same = same if any(same) else [h.gist == wanted.gist for h, _ in found]
    return [(h, clues, right) for (h, clues), right in zip(found, same, strict=True)]


def refit(bench, found: list[Example], judge: Judge) -> None:
    for kind, used in (("hearing", judge), ("hearing by Vosk alone", None)):
        rows = []
        for example in (each for each in found if used or not each.speech.overheard):
            hearings = bench.interpreter(example.moment, example.answers).hearings
            rows.append([(clues, right) for _, clues, right in labelled(hearings, example, used)])
        save(kind, fit(rows, PENALTY))
