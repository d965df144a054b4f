from typing import NamedTuple

import numpy as np
import pytest
import soundfile
from msgspec.structs import replace

from kiosk.app.replay import InlineJudge, replay
from kiosk.app.speech_queue import SpeechQueue
from kiosk.app.voice_io import cue_for
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.common.text import spoken
from kiosk.messages.request import decide
from kiosk.play import Play, home_expectation, sentence_sample
from kiosk.rules import Dice
from kiosk.voice.frames import FRAME, RATE
from kiosk.voice.hearing.language_model import LanguageModel
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.hearing.recognizer import Recognizer
from kiosk.voice.messages import Chime, Listen
from tests.support.speech import model_path, recording

_MODELS = {}


@pytest.fixture(scope="session")
def recognizer():
    return Recognizer(model_path())


@pytest.fixture(autouse=True)
def remembered_models(monkeypatch):
    """A language model never changes, and making one takes longer than most tests."""

    def remembered(recognizer, wake, sample, now):
        key = recognizer, wake, id(sample), repr(now.names)
        if key not in _MODELS:
            _MODELS[key] = LanguageModel(recognizer, wake, sample, now)
        return _MODELS[key]

    monkeypatch.setattr("kiosk.voice.hearing.listener.LanguageModel", remembered)


class Said(NamedTuple):
    words: str
    prompt: int | None = None
    rivals: tuple[str, ...] = ()
    unsure: bool = False


def as_phrase(heard):
    prompt = next((each.prompt for each in heard.requests), None)
    rivals = tuple(other.phrase for each in heard.requests[:1] for other in each.alternatives)
    return Said(heard.words, prompt, rivals, decide(heard.requests) == "ask" and not rivals)


class Table:
    """A listener in a quiet room. Each call gives what was heard, as phrases."""

    def __init__(self, listener, interpreter, dictation):
        self.listener = listener
        self.cues, self.decided, self.notices, self.kept = [], [], [], []
        self._reader = interpreter.reader
        self._queue = SpeechQueue(dictation, lambda: interpreter, self._keep)
        self._queue.notices = self.notices
        self._chance = np.random.default_rng(1)
        self.wait(0.5)

    def _keep(self, sound):
        self.kept.append(sound)
        return "kept.flac"

    def play(self, samples):
        samples = np.pad(samples, (0, -len(samples) % FRAME))
        samples = samples + 3e-4 * self._chance.standard_normal(len(samples))
        frames = samples.astype(np.float32).reshape(-1, FRAME)
        found = []
        for each in replay(self, frames, self._queue):
            found.append(each)
            if cue := cue_for(each.heard, self.listener._attention.orders.expectation):
                self.cues.append(cue)
        self.decided += found
        return [as_phrase(each.heard) for each in found]

    def feed(self, frame):
        events = self.listener.feed(frame)
        self.cues += [event.cue for event in events if isinstance(event, Chime)]
        return events

    def wait(self, seconds):
        return self.play(np.zeros(round(seconds * RATE)))

    def say(self, text, voice="rms", then=2.6):
        return self.play(soundfile.read(recording(text, voice))[0]) + self.wait(then)

    def meant(self):
        """Each command so far, as its phrase and its free words."""
        return [
            (
                spoken(self._reader.described(r).phrase),
                spoken(r.words),
            )
            for e in self.decided
            if decide(e.heard.requests) != "pass"
            for r in e.heard.requests
        ]

    def words(self, text, voice="rms"):
        return [said.words for said in self.say(text, voice)]


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    """A new campaign, with no extra models."""
    folder = tmp_path_factory.mktemp("plain")
    with Play(Folders(folder, folder), Settings(), Dice()) as play:
        yield play


@pytest.fixture(scope="session")
def moonshine(extra_models):
    return InlineJudge(extra_models)


@pytest.fixture
def table(recognizer, plain):
    tables = []

    def start(expectation=None, play=plain, dictation=None, naming=False, **settings):
        dictation = dictation or InlineJudge(plain.folders.extra_models)
        expectation = replace(expectation or home_expectation(), naming=naming)
        orders = Listen(VoiceSettings(**settings), expectation, dictation.available)
        listener = Listener(recognizer, orders, sentence_sample())
        tables.append(Table(listener, play.interpreter(), dictation))
        return tables[-1]

    yield start
    for each in tables:
        each.listener.reset()
