"""Runs recorded sound through the listener and the interpreter, in one process."""

import itertools
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kiosk.app.speech_queue import Caption
from kiosk.dialog.interpreter import Interpreter
from kiosk.errors import KioskError
from kiosk.extra_models import DICTATION
from kiosk.listening.listener import Listener
from kiosk.listening.moonshine import Moonshine
from kiosk.listening.utterance_tracker import DICTATION_PAUSE
from kiosk.messages.inputs import Said, Speech
from kiosk.sound.frames import FRAME, FRAME_SECONDS, Samples
from kiosk.sound.messages import Draft, Notice

SILENCE = (np.zeros(FRAME, np.float32),) * (DICTATION_PAUSE + 1)  # enough to end any utterance


class Decided(NamedTuple):
    """An input that the kiosk would act on, and when."""

    said: Said
    fed: float  # the seconds of sound that the listener had had
    at: float  # the same, with the processor time spent on it
    caption: Caption | None = None  # which would come later
    recording: tuple[bytes, ...] = ()  # the sound, if it is to be kept
    understood: bool = True

    @property
    def heard(self) -> str:
        """The words, as they were transcribed in the end."""
        words = self.said.words
        if not self.caption:
            return words
        rough, better = (each.rstrip("?") for each in self.caption)
        start = max(words.casefold().find(rough.casefold()), 0)
        return words[:start] + better + words[start + len(rough) :]


class Dictation:
    """Moonshine, loaded when it is first needed. Without it, every transcript is None."""

    def __init__(self, extra_models: Path) -> None:
        self._folder = extra_models
        self._model: Moonshine | None = None
        try:
            self.available = bool(DICTATION.paths(extra_models))
        except KioskError:
            self.available = False

    def transcribe(
        self, sound: tuple[bytes, ...], names: tuple[str, ...]
    ) -> tuple[str, float] | None:
        """The words, and the processor time that they took."""
        try:
            if self.available and not self._model:
                self._model = Moonshine(self._folder)
        except KioskError:
            self.available = False
        if not self._model:
            return None
        began = time.process_time()
        texts = [self._model.transcribe(piece, names) for piece in sound]
        return " ".join(filter(None, texts)), time.process_time() - began


def replay(
    listener: Listener,
    sound: Iterable[Samples],
    interpreter: Callable[[], Interpreter],
    dictation: Dictation,
    tell: Callable[[str], object] = str,
) -> Iterator[Decided]:
    """Time runs as in the kiosk, where a transcript is begun at the draft, in another process."""
    clock = drafted = 0.0
    for count, frame in enumerate(sound, 1):
        fed, began = round(count * FRAME_SECONDS, 2), time.process_time()
        events = listener.feed(frame)
        clock = max(clock, fed) + time.process_time() - began
        for event in events:
            if isinstance(event, Draft):
                drafted = clock
            elif isinstance(event, Notice):
                tell(event.sentence)
            elif isinstance(event, Said):
                yield Decided(event, fed, clock)
            elif isinstance(event, Speech):
                times = fed, clock, drafted
                yield from _interpret(event, interpreter(), dictation, *times)


def with_silence(sound: Iterable[Samples]) -> Iterator[Samples]:
    return itertools.chain(sound, SILENCE)


def _interpret(
    speech: Speech,
    interpreter: Interpreter,
    dictation: Dictation,
    fed: float,
    clock: float,
    drafted: float,
) -> Iterator[Decided]:
    began = time.process_time()
    decision, caption = interpreter.hasten(speech), None
    clock += time.process_time() - began
    if not decision or decision.rough:
        found = dictation.transcribe(speech.sound, interpreter.names)
        transcript, spent = found or (speech.transcript, 0.0)
        if decision:
            better = interpreter.caption(speech, transcript) if transcript else ""
            caption = Caption(decision.rough, better) if better else None
        else:
            began = time.process_time()
            decision = interpreter.decide(speech, transcript)
            clock = max(clock, drafted + spent) + time.process_time() - began
    if decision.said:
        sound = speech.sound if decision.record else ()
        yield Decided(decision.said, fed, clock, caption, sound, decision.understood)
