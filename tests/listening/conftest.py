import numpy as np
import pytest
import soundfile

from kiosk.app.replay import Dictation, replay
from kiosk.config import Settings
from kiosk.config.folders import Folders
from kiosk.config.settings import VoiceSettings
from kiosk.listening.listener import Listener
from kiosk.listening.recognizer import Recognizer
from kiosk.play import Play, home_expectation, sentence_sample
from kiosk.rules import Dice
from kiosk.sound.frames import FRAME, RATE
from kiosk.sound.messages import Chime, Listen
from kiosk.words import spoken
from tests.support.speech import model_path, recording


@pytest.fixture(scope="session")
def recognizer():
    return Recognizer(model_path())


class Table:
    """A listener in a quiet room. Each call gives the `Said` values that came of it."""

    def __init__(self, listener, interpreter, dictation):
        self.listener = listener
        self.cues, self.decided, self.notices = [], [], []
        self._interpreting = (lambda: interpreter), dictation
        self._chance = np.random.default_rng(1)
        self.wait(0.5)

    def play(self, samples):
        samples = np.pad(samples, (0, -len(samples) % FRAME))
        samples = samples + 3e-4 * self._chance.standard_normal(len(samples))
        frames = samples.astype(np.float32).reshape(-1, FRAME)
        found = list(replay(self, frames, *self._interpreting, self.notices.append))
        self.decided += found
        return [each.said for each in found]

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
        described = (self._interpreting[0]().describe(each.heard) for each in self.decided)
        return [
            (p, spoken(words))
            for phrases, free, _ in described
            for p, words in zip(phrases, free, strict=True)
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
    return Dictation(extra_models)


@pytest.fixture
def table(recognizer, plain):
    tables = []

    def start(expectation=None, play=plain, dictation=None, naming=False, **settings):
        dictation = dictation or Dictation(plain.folders.extra_models)
        expectation = expectation or home_expectation()
        orders = Listen(VoiceSettings(**settings), expectation, dictation.available, naming)
        listener = Listener(recognizer, orders, sentence_sample())
        tables.append(Table(listener, play.interpreter(), dictation))
        return tables[-1]

    yield start
    for each in tables:
        each.listener.reset()
