"""Runs recorded sound through the listener and the speech queue, in one process."""

import itertools
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kiosk.app.speech_queue import Caption, Sound, SpeechQueue
from kiosk.common.errors import KioskError
from kiosk.common.extra_models import DICTATION
from kiosk.language.interpreter import Heard
from kiosk.voice.frames import FRAME, FRAME_SECONDS, Samples
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.hearing.moonshine import Moonshine
from kiosk.voice.hearing.utterance_tracker import DICTATION_PAUSE
from kiosk.voice.messages import Chime, Draft

SILENCE = (np.zeros(FRAME, np.float32),) * (DICTATION_PAUSE + 1)  # enough to end any utterance


class Replayed(NamedTuple):
    """Something that the kiosk heard, and when."""

    heard: Heard
    fed: float  # the seconds of sound that the listener had had
    at: float  # the same, with the processor time spent on it
    caption: Caption | None = None  # which would come later

    @property
    def words(self) -> str:
        """As they were transcribed in the end."""
        words = self.heard.words
        if not self.caption:
            return words
        rough, better = (each.rstrip("?") for each in self.caption)
        start = max(words.casefold().find(rough.casefold()), 0)
        return words[:start] + better + words[start + len(rough) :]


class InlineTranscriber:
    """Moonshine in this process, loaded when it is first needed."""

    def __init__(self, extra_models: Path) -> None:
        self.available, self.spent = False, 0.0
        """`spent` is the processor time that the last transcript took."""
        self._folder, self._text = extra_models, ""
        self._model: Moonshine | None = None
        with suppress(KioskError):
            self.available = bool(DICTATION.paths(extra_models))

    def start(self, sound: Sound, names: tuple[str, ...]) -> None:
        try:
            model = self._model = self._model or Moonshine(self._folder)
        except KioskError:
            self.available = False
            return
        began = time.process_time()
        self._text = " ".join(filter(None, (model.transcribe(piece, names) for piece in sound)))
        self.spent = time.process_time() - began

    def result(self, sound: Sound) -> str | None:
        return self._text if self.available else None


def replay(
    listener: Listener, sound: Iterable[Samples], queue: SpeechQueue, transcriber: InlineTranscriber
) -> Iterator[Replayed]:
    """Time runs as in the kiosk, where a transcript is begun at the draft, in another process."""
    clock = drafted = 0.0
    for count, frame in enumerate(sound, 1):
        fed, began = round(count * FRAME_SECONDS, 2), time.process_time()
        events = listener.feed(frame)
        clock = max(clock, fed) + time.process_time() - began
        for event in events:
            if isinstance(event, Draft):
                drafted = clock
            elif not isinstance(event, Chime):
                queue.add(event)
                transcriber.spent, began = 0.0, time.process_time()
                for heard in queue.ready():
                    reading = time.process_time() - began - transcriber.spent
                    clock = max(clock, drafted + transcriber.spent) + reading
                    if heard.words:
                        yield Replayed(heard, fed, clock, next(queue.captions(), None))


def with_silence(sound: Iterable[Samples]) -> Iterator[Samples]:
    return itertools.chain(sound, SILENCE)
