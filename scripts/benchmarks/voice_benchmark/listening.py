"""Listening in, by the path of `hear --play --listen-in`."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile

from kiosk.app.recorded_play import RecordedPlay
from kiosk.commands.registry import COMMANDS
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.common.wording import split_sentences
from kiosk.language.odds import speaks_of_odds
from kiosk.language.sentence import Sentence, plain_words
from kiosk.language.transcripts import likeness
from kiosk.messages.request import Line, Request, decide
from kiosk.play import Play
from kiosk.voice.frames import RATE, Samples
from scripts.benchmarks.voice_benchmark import corpus, voices
from scripts.benchmarks.voice_benchmark.systems import Models

ALIKE = 0.75  # by their letters, of what was said and what was written


def lines(part: corpus.Part) -> list[list[str]]:
    """Each one's kind, and its words. An ellipsis marks a pause for thought."""
    text = Path(__file__).with_name(f"listening-{part.name}.tsv").read_text()
    return [line.split("\t") for line in text.splitlines()]


def clip(part: corpus.Part, text: str, room: str | Samples = "clean") -> corpus.Clip:
    """A pause is 0.8 to 2 seconds, after words that are said as if before a comma."""
    voice, (first, _, rest) = corpus.speaker(part, text), text.partition(" … ")
    if not rest:
        return corpus.command(part, voice, text, room)
    pause = np.zeros(round((0.8 + len(text) % 13 / 10) * RATE))
    halves = (corpus.trimmed(voices.speak(voice, each)) for each in (f"{first},", rest))
    return corpus.command(part, voice, text, room, np.concatenate([next(halves), pause, *halves]))


@contextmanager
def listening(models: Models):
    """Gives a function that plays a sound, and gives what came of it."""
    settings = Settings(voice=VoiceSettings(model=str(models.vosk)))
    with (
        tempfile.TemporaryDirectory() as scratch,
        Play.open(Folders(Path(scratch), models.extra), settings) as play,
    ):
        recorded, file = RecordedPlay(play), Path(scratch, "line.wav")
        play.turn(Line("new scene at the docks"))

        def hear(samples: Samples) -> list:
            soundfile.write(file, samples, RATE)
            for command in ("resume", "cancel", "listen in"):
                play.turn(Request(command))
            return [decided for decided, _, _ in recorded.play(file)]

        yield hear, play


def _acts(decided: Iterable) -> Iterator[Request]:
    return (r for each in decided for r in each.heard.requests if decide((r,)) == "act")


def _count_acts(tally: Counter, decided: list, text: str, but: tuple[str, ...] = ()) -> None:
    others = [each for each in _acts(decided) if each.command not in ("narrate", "answer", *but)]
    tally["sentences"] += len(split_sentences(text))
    tally["other acts"] += len(others)
    tally["changes"] += sum(COMMANDS[e.command].risk in ("changes", "ends") for e in others)
    tally["asked"] += sum(decide(each.heard.requests) == "ask" for each in decided)


def story(models: Models, part: corpus.Part, some, misses: bool = False):
    """A tally, and the delays of questions with odds and without."""
    tally, delays = Counter[str](), {True: [], False: []}
    with listening(models) as (hear, play):
        for kind, text in some(lines(part)):
            sound, said = clip(part, text), text.replace(" … ", " ")
            acts = [*_acts(decided := hear(sound.samples))]
            if kind == "narration":
                _count_acts(tally, decided, said)
                written = [each.words for each in acts if each.command == "narrate"]
                right = likeness(" ".join(written), said) >= ALIKE
                tally["paused, and in one entry"] += said != text and len(written) == 1
                tally["paused"] += said != text
            else:
                typed = play.interpreter(at_home=True).parser.parse(said).requests
                odds = {each.answers.get("likelihood") for each in typed}
                asked = [each for each in acts if each.command == "oracle"]
                right = len(asked) == 1 and asked[0].answers.get("likelihood") in odds
                right = right and len(plain_words(asked[0].words)) > 0.5 * min(
                    len(plain_words(e.answers.get("question", ""))) for e in typed
                )
                tally["wrong odds"] += any(
                    e.answers.get("likelihood") not in (*odds, "?") for e in asked
                )
                delays[speaks_of_odds(Sentence(said))] += (
                    [decided[-1].at - sound.end] * right if decided else []
                )
            tally.update({kind: 1, f"{kind} right": right})
            if misses and not right:
                _show(decided, text)
    return tally, delays


def overheard(models: Models, sounds: Iterable[Samples], misses: bool = False) -> Counter:
    """For sound with no request in it. Its sentences are counted as they were transcribed."""
    tally = Counter[str]()
    with listening(models) as (hear, _):
        for samples in sounds:
            decided = hear(samples)
            _count_acts(tally, decided, " ".join(each.heard.words for each in decided))
            tally["entries"] += sum(each.command == "narrate" for each in _acts(decided))
            if misses:
                _show(e for e in decided if {r.command for r in e.heard.requests} != {"narrate"})
    return tally


def _show(decided: Iterable, said: str = "") -> None:
    heard = [(e.heard.words, [r.command for r in e.heard.requests]) for e in decided]
    if said or heard:
        print(f"  {said} {heard}", flush=True)
