"""Vosk, behind the few calls that the listener needs."""

import json
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import vosk

from kiosk.common import heap
from kiosk.common.errors import KioskError
from kiosk.voice.frames import RATE, Samples, to_pcm
from kiosk.voice.hearing.lexicon import Lexicon, Words
from kiosk.voice.hearing.model import check

UNKNOWN = "[unk]"
READINGS = 30
DECODERS = 6
LIFE = 600  # seconds of sound before a decoder is replaced

# Vosk takes these only from the model's folder.
OPTIONS = {
    # The model's own beam keeps so few readings that nearly every word seems certain.
    "lattice-beam": 6.5,
    "beam": 11,
    # Free speech in a loud room would otherwise take most of a core.
    "max-active": 1200,
    "frames-per-chunk": 30,
    # The listener decides when speech has ended.
    **{f"endpoint.rule{rule}.min-trailing-silence": 1000 for rule in range(1, 6)},
}


class TimedWord(NamedTuple):
    """A recognized word, with when it started and ended."""

    text: str
    start: float
    end: float


class Reading(NamedTuple):
    """One way to hear an utterance. Its score is a log likelihood."""

    words: tuple[TimedWord, ...]
    score: float

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.words)


class Decoder:
    """Takes one utterance after another."""

    def __init__(
        self, kaldi: vosk.KaldiRecognizer, readings: int, names: Mapping[Words, str]
    ) -> None:
        self._kaldi, self._names = kaldi, names
        self.seconds = 0.0  # of all the sound that it has had
        self._began = 0.0
        self._readings = readings
        kaldi.SetWords(True)

    def feed(self, samples: Samples) -> None:
        self.seconds += len(samples) / RATE
        self._kaldi.AcceptWaveform(to_pcm(samples))

    def so_far(self) -> tuple[str, ...]:
        """The best guess yet, which lags the sound by a third of a second."""
        texts = json.loads(self._kaldi.PartialResult())["partial"].split()
        return tuple(word.text for word in self._named(TimedWord(text, 0, 0) for text in texts))

    @property
    def idle(self) -> bool:
        return self.seconds == self._began

    def abandon(self) -> None:
        self._finish(1)

    def finish(self) -> list[Reading]:
        """Best first, with times from the start of this utterance."""
        return self._finish(self._readings)

    def _finish(self, readings: int) -> list[Reading]:
        self._kaldi.SetMaxAlternatives(readings)
        began, self._began = self._began, self.seconds
        return [
            Reading(
                self._named(
                    TimedWord(word["word"], word["start"] - began, word["end"] - began)
                    for word in found.get("result", ())
                ),
                found["confidence"],
            )
            for found in json.loads(self._kaldi.FinalResult()).get("alternatives", ())
        ]

    def _named(self, heard: Iterable[TimedWord]) -> tuple[TimedWord, ...]:
        """With each alias turned back into its name."""
        words = list(heard)
        for size in (3, 2, 1) if self._names else ():
            for at in range(len(words) - size, -1, -1):
                run = words[at : at + size]
                if name := self._names.get(tuple(word.text for word in run)):
                    words[at : at + size] = [TimedWord(name, run[0].start, run[-1].end)]
        return tuple(words)


class Recognizer:
    """The loaded Vosk model, and its decoders."""

    def __init__(self, folder: Path) -> None:
        check(folder)
        self._decoders: dict[tuple[str, ...] | None, Decoder] = {}
        self._dropped = False  # a decoder, since the last tidying
        vosk.SetLogLevel(-2)
        try:
            with tempfile.TemporaryDirectory() as scratch:
                self._model = vosk.Model(str(_with_options(folder.resolve(), Path(scratch))))
        except Exception as error:  # Vosk raises nothing narrower
            raise KioskError(
                f"The voice model in {folder} cannot be loaded: run 'bound-kiosk model'."
            ) from error

    def knows(self, phrase: str) -> bool:
        words = phrase.split()
        find = self._model.vosk_model_find_word
        return bool(words) and all(word[0].isalpha() and find(word) > 0 for word in words)

    def for_phrases(
        self, phrases: tuple[str, ...], readings: int = READINGS, lexicon: Lexicon | None = None
    ) -> Decoder:
        """Vosk treats the phrases as likely pairs of words, so it also hears what is no phrase."""
        return self._decoder(phrases, readings, lexicon)

    def for_any_speech(self) -> Decoder:
        return self._decoder(None, 1, None)

    def tidy(self) -> None:
        """Between utterances. The decoder for any speech grows by megabytes a second."""
        if self._decoders.pop(None, None) or self._dropped:
            self._dropped = False
            heap.trim()

    def _decoder(
        self, phrases: tuple[str, ...] | None, readings: int, lexicon: Lexicon | None
    ) -> Decoder:
        """A decoder builds its graph as it goes: a used one is quicker, and an old one is large."""
        decoder = self._decoders.pop(phrases, None)
        if decoder is None or (decoder.idle and decoder.seconds > LIFE):
            self._dropped |= bool(decoder) or len(self._decoders) == DECODERS
            lines = tuple(lexicon.spell(phrases)) if lexicon and phrases else phrases
            grammar = [] if lines is None else [json.dumps(lines, ensure_ascii=False)]
            kaldi = vosk.KaldiRecognizer(self._model, RATE, *grammar)
            decoder = Decoder(kaldi, readings, lexicon.names if lexicon else {})
        self._decoders[phrases] = decoder
        if len(self._decoders) > DECODERS:
            del self._decoders[next(iter(self._decoders))]
        return decoder


def trial(folder: Path) -> None:
    """Raises, or aborts, unless the model can decode the game's words."""
    recognizer = Recognizer(folder)
    if not recognizer.knows("arbiter oracle likely"):
        raise KioskError(f"The voice model in {folder} is not an English one.")
    for decoder in (recognizer.for_phrases(("arbiter",)), recognizer.for_any_speech()):
        decoder.feed(np.zeros(RATE, np.float32))
        decoder.finish()


def _with_options(folder: Path, view: Path) -> Path:
    """A view of the model with the kiosk's options added, which leaves the model as it is."""
    (view / "conf").mkdir()
    for part in (*folder.iterdir(), *(folder / "conf").iterdir()):
        if part.name not in ("conf", "model.conf"):
            (view / part.relative_to(folder)).symlink_to(part)
    added = "".join(f"\n--{name}={value}" for name, value in OPTIONS.items())
    (view / "conf/model.conf").write_text((folder / "conf/model.conf").read_text() + added + "\n")
    return view
