"""The kiosk's listener and the stock recognizers that it is compared with, behind one call."""

import functools
import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vosk

from kiosk.app.replay import InlineJudge, replay
from kiosk.app.speech_queue import SpeechQueue
from kiosk.common.config.settings import VoiceSettings
from kiosk.common.text import spoken
from kiosk.language.interpreter import Heard, Interpreter
from kiosk.messages.hearing import Expectation, SentenceSample
from kiosk.messages.request import decide
from kiosk.play import sentence_sample
from kiosk.voice.frames import FRAME, FRAME_SECONDS, RATE, Samples, frames
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.hearing.recognizer import Recognizer
from kiosk.voice.messages import Listen

WAKE = "arbiter"


class Models(NamedTuple):
    vosk: Path
    extra: Path


class Decision(NamedTuple):
    words: str
    at: float  # seconds, with the time spent computing since that sound came in
    asks: bool = False


class Run(NamedTuple):
    decisions: list[Decision]
    processor: float  # seconds


class System:
    name: str

    def run(self, samples: Samples) -> Run:
        """Plays the sound against a clock that stalls for as long as each frame takes."""
        decisions, clock, began = [], 0.0, time.process_time()
        last = began
        sound = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
        for count, heard in enumerate(self._listen(sound), 1):
            now = time.process_time()
            clock, last = max(clock, count * FRAME_SECONDS) + now - last, now
            decisions += [Decision(words, clock, asks) for words, asks in heard]
        return Run(decisions, last - began)

    def _listen(self, sound: Samples) -> Iterator[list[tuple[str, bool]]]:
        """What was decided on each frame."""
        raise NotImplementedError


class Kiosk(System):
    """The listener, the interpreter and the dictation model, as `bound-kiosk hear` runs them."""

    name = "Bound Kiosk"

    def __init__(
        self,
        models: Models,
        expectation: Expectation,
        interpreter: Interpreter,
        sample: SentenceSample | None = None,
        wake: str = WAKE,
    ) -> None:
        self.interpreter, self._judge = interpreter, _judge(models.extra)
        self._writing = expectation.dictation
        orders = Listen(VoiceSettings(wake_word=wake), expectation, self._judge.available)
        self.listener = Listener(_recognizer(models.vosk), orders, sample or sentence_sample())

    def run(self, samples: Samples) -> Run:
        self._begin()
        began, sound = time.process_time(), samples[: len(samples) // FRAME * FRAME]
        queue = SpeechQueue(self._judge, lambda: self.interpreter, lambda _: "")
        found = replay(self.listener, sound.reshape(-1, FRAME), queue)
        decisions = [Decision(each.heard.words, each.at, self._asks(each.heard)) for each in found]
        self.listener.reset()  # or its decoders, which are shared, might be left in mid-utterance
        return Run(decisions, time.process_time() - began)

    def _asks(self, heard: Heard) -> bool:
        """Saying that it did not understand counts, but no real question takes dictation here."""
        verdict = decide(heard.requests)
        return verdict == "ask" or (verdict == "pass" and not self._writing)

    def _begin(self) -> None:
        self.listener.reset()


_recognizer, _judge = functools.cache(Recognizer), functools.cache(InlineJudge)


class _Stock(System):
    """Acts on the words after the wake word, or with `bare`, on all of them."""

    bare = False

    def run(self, samples: Samples) -> Run:
        run = super().run(samples)
        found = [each._replace(words=self._request(each.words)) for each in run.decisions]
        return run._replace(decisions=[each for each in found if each.words])

    def _request(self, transcript: str) -> str:
        # The open vocabulary's own spellings of the game's words.
        words = [{"role": "roll"}.get(word, word) for word in spoken(transcript).split()]
        if not self.bare:
            words = words[words.index(WAKE) + 1 :] if WAKE in words else []
        return " ".join(each for each in words if each != "unk")


class StockVosk(_Stock):
    def __init__(self, model: Path, phrases: tuple[str, ...] = (), bare: bool = False) -> None:
        self.name, self.bare = "Vosk, grammar" if phrases else "Vosk, open vocabulary", bare
        lines = [*(each if bare else f"{WAKE} {each}" for each in phrases), "[unk]"]
        vosk.SetLogLevel(-2)
        options = [json.dumps(lines)] if phrases else []
        self._kaldi = vosk.KaldiRecognizer(vosk.Model(str(model)), RATE, *options)

    def _listen(self, sound: Samples) -> Iterator[list[tuple[str, bool]]]:
        for frame in sound:
            ended = self._kaldi.AcceptWaveform(_pcm(frame))
            yield [(json.loads(self._kaldi.Result())["text"], False)] if ended else []
        yield [(json.loads(self._kaldi.FinalResult())["text"], False)]


class StockMoonshine(_Stock):
    """It is given the clip without most of the quiet at its ends."""

    name = "Moonshine"

    def __init__(self, extra: Path, bare: bool = False) -> None:
        self._judge, self.bare = _judge(extra), bare

    def _listen(self, sound: Samples) -> Iterator[list[tuple[str, bool]]]:
        speech = sound[frames(0.8) : -frames(1.7)].ravel()
        yield [(self._judge.transcribe(_pcm(speech * 0.5 / abs(speech).max()), "", ()).text, False)]


def _pcm(frame: Samples) -> bytes:
    return (frame * 32767).astype(np.int16).tobytes()
