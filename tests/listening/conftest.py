import numpy as np
import pytest
import soundfile

from kiosk.config.settings import VoiceSettings
from kiosk.listening.listener import Listener
from kiosk.listening.recognizer import Recognizer
from kiosk.messages.inputs import Said
from kiosk.play import home_expectation
from kiosk.sound.frames import FRAME, RATE
from kiosk.sound.messages import Chime, Listen
from tests.support.speech import model_path, recording


@pytest.fixture(scope="session")
def recognizer():
    return Recognizer(model_path())


class Table:
    """A listener in a quiet room. Each call gives the `Said` values that came of it."""

    def __init__(self, listener):
        self.listener = listener
        self.cues = []
        self._chance = np.random.default_rng(1)
        self.wait(0.5)

    def play(self, samples):
        samples = np.pad(samples, (0, -len(samples) % FRAME))
        samples = samples + 3e-4 * self._chance.standard_normal(len(samples))
        frames = samples.astype(np.float32).reshape(-1, FRAME)
        events = [event for frame in frames for event in self.listener.feed(frame)]
        self.cues += [event.cue for event in events if isinstance(event, Chime)]
        return [event for event in events if isinstance(event, Said)]

    def wait(self, seconds):
        return self.play(np.zeros(round(seconds * RATE)))

    def say(self, text, voice="rms", then=1.3):
        return self.play(soundfile.read(recording(text, voice))[0]) + self.wait(then)

    def words(self, text, voice="rms"):
        return [said.words for said in self.say(text, voice)]


@pytest.fixture
def table(recognizer, tmp_path):
    tables = []

    def start(expectation=None, **settings):
        orders = Listen(VoiceSettings(**settings), expectation or home_expectation(), tmp_path)
        tables.append(Table(Listener(recognizer, orders)))
        return tables[-1]

    yield start
    for each in tables:
        each.listener.reset()
