"""The kiosk's listener and the three that it is compared with, behind one call."""

import functools
import hashlib
import json
import pickle
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vosk

from kiosk.app.replay import InlineTranscriber, replay
from kiosk.app.speech_queue import SpeechQueue
from kiosk.common.config.settings import VoiceSettings
from kiosk.language.interpreter import Heard, Interpreter
from kiosk.messages.hearing import Expectation, SentenceSample
from kiosk.messages.request import decide
from kiosk.play import sentence_sample
from kiosk.voice.frames import FRAME, FRAME_SECONDS, RATE, Samples
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.hearing.recognizer import Recognizer
from kiosk.voice.messages import Listen
from scripts.benchmarks.voice_benchmark.voices import CACHE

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
        self.interpreter, self._dictation = interpreter, _dictation(models.extra)
        self._writing = expectation.dictation
        orders = Listen(VoiceSettings(wake_word=wake), expectation, self._dictation.available)
        self.listener = Listener(_recognizer(models.vosk), orders, sample or sentence_sample())

    def run(self, samples: Samples) -> Run:
        self._begin()
        began, sound = time.process_time(), samples[: len(samples) // FRAME * FRAME]
        queue = SpeechQueue(self._dictation, lambda: self.interpreter, lambda _: "")
        found = replay(self.listener, sound.reshape(-1, FRAME), queue, self._dictation)
        decisions = [Decision(each.heard.words, each.at, self._asks(each.heard)) for each in found]
        self.listener.reset()  # or its decoders, which are shared, might be left in mid-utterance
        return Run(decisions, time.process_time() - began)

    def _asks(self, heard: Heard) -> bool:
        """Saying that it did not understand counts, but no real question takes dictation here."""
        verdict = decide(heard.requests)
        return verdict == "ask" or (verdict == "pass" and not self._writing)

    def _begin(self) -> None:
        self.listener.reset()


_recognizer, _dictation = functools.cache(Recognizer), functools.cache(InlineTranscriber)


class _Stock(System):
    """Acts on a transcript that is the wake word and then a command, whatever noise is around it.

    These are slow, so each run is cached by the sound and the grammar that it had.
    """

    def __init__(self, commands: tuple[str, ...], grammar: list[str]) -> None:
        self._commands = set(commands)
        self._key = f"{self.name} {grammar}".encode()

    def run(self, samples: Samples) -> Run:
        path = CACHE / "runs" / hashlib.sha256(self._key + samples.tobytes()).hexdigest()[:24]
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".new").write_bytes(pickle.dumps(super().run(samples)))
            path.with_suffix(".new").rename(path)
        run = pickle.loads(path.read_bytes())
        found = [each._replace(words=self._command(each.words)) for each in run.decisions]
        return run._replace(decisions=[each for each in found if each.words])

    def _command(self, transcript: str) -> str:
        # The open vocabulary's own spellings of the game's words.
        words = [{"gray": "grey", "role": "roll"}.get(word, word) for word in transcript.split()]
        after = words[words.index(WAKE) + 1 :] if WAKE in words else []
        beginnings = (" ".join(after[:size]) for size in range(len(after), 0, -1))
        return next((phrase for phrase in beginnings if phrase in self._commands), "")


class StockVosk(_Stock):
    def __init__(self, model: Path, commands: tuple[str, ...], grammar: bool) -> None:
        self.name = "Vosk, grammar" if grammar else "Vosk, open vocabulary"
        phrases = [*(f"{WAKE} {command}" for command in commands), "[unk]"] if grammar else []
        super().__init__(commands, phrases)
        vosk.SetLogLevel(-2)
        options = [json.dumps(phrases)] if grammar else []
        self._kaldi = vosk.KaldiRecognizer(vosk.Model(str(model)), RATE, *options)

    def _listen(self, sound: Samples) -> Iterator[list[tuple[str, bool]]]:
        for frame in sound:
            ended = self._kaldi.AcceptWaveform(_pcm(frame))
            yield [(json.loads(self._kaldi.Result())["text"], False)] if ended else []
        yield [(json.loads(self._kaldi.FinalResult())["text"], False)]


class PocketSphinx(_Stock):
    name = "PocketSphinx, grammar"

    def __init__(self, commands: tuple[str, ...]) -> None:
        import pocketsphinx

        self._decoder = decoder = pocketsphinx.Decoder(lm=None, loglevel="FATAL")
        self._endpointer = pocketsphinx.Endpointer
        known = [each for each in commands if all(map(decoder.lookup_word, each.split()))]
        rule = f"#JSGF V1.0; grammar kiosk; public <command> = {WAKE} ({' | '.join(known)});"
        decoder.add_jsgf_string("kiosk", rule)
        decoder.activate_search("kiosk")
        super().__init__(commands, known)

    def _listen(self, sound: Samples) -> Iterator[list[tuple[str, bool]]]:
        endpointer = self._endpointer(frame_length=FRAME_SECONDS)
        speaking = False
        for frame in sound:
            if (speech := endpointer.process(_pcm(frame))) is not None:
                if not speaking:
                    self._decoder.start_utt()
                self._decoder.process_raw(speech)
                speaking = True
            ended = speaking and not endpointer.in_speech
            speaking = speaking and not ended
            yield self._finish() if ended else []
        yield self._finish() if speaking else []

    def _finish(self) -> list[tuple[str, bool]]:
        self._decoder.end_utt()
        best = self._decoder.hyp()
        return [(best.hypstr, False)] if best else []


def _pcm(frame: Samples) -> bytes:
    return (frame * 32767).astype(np.int16).tobytes()
