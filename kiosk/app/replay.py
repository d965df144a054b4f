"""Runs recorded sound through the listener and the speech queue, in one process."""

import itertools
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kiosk.app.speech_queue import SpeechQueue
from kiosk.common.errors import KioskError
from kiosk.language.interpreter import Heard
from kiosk.messages.hearing import FOR_THOUGHT, Transcript
from kiosk.voice.frames import FRAME, FRAME_SECONDS, Samples, frames
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.hearing.moonshine import Moonshine
from kiosk.voice.messages import Chime, Draft

SILENCE = (np.zeros(FRAME, np.float32),) * (frames(FOR_THOUGHT) + 1)  # enough to end anything


class Replayed(NamedTuple):
    """Something that the kiosk heard, and when."""

    heard: Heard
    fed: float  # the seconds of sound that the listener had had
    at: float  # the same, with the processor time spent on it


class InlineJudge:
    """Moonshine in this process."""

    def __init__(self, extra_models: Path) -> None:
        self.available = False
        with suppress(KioskError):
            model, cached = Moonshine(extra_models), lru_cache(8)
            self._transcribe, self._score = cached(model.transcribe), cached(model.score)
            self.available = True

    def transcribe(self, sound: bytes, wake: str, names: tuple[str, ...]) -> Transcript:
        return self._transcribe(sound, wake, names)

    def score(self, sound: bytes, wake: str, texts: tuple[str, ...]) -> tuple[float, ...]:
        return self._score(sound, wake, texts)


def replay(listener: Listener, sound: Iterable[Samples], queue: SpeechQueue) -> Iterator[Replayed]:
    """The judge starts only once the speech has ended, so the kiosk itself is a little quicker."""
    clock = 0.0
    for count, frame in enumerate(sound, 1):
        fed, began = round(count * FRAME_SECONDS, 2), time.process_time()
        events = listener.feed(frame)
        clock = max(clock, fed) + time.process_time() - began
        for event in events:
            if isinstance(event, Draft | Chime):
                continue
            queue.add(event)
            began = time.process_time()
            for heard in queue.ready():
                clock += time.process_time() - began
                if heard.words:
                    yield Replayed(heard, fed, clock)
                began = time.process_time()


def with_silence(sound: Iterable[Samples]) -> Iterator[Samples]:
    return itertools.chain(sound, SILENCE)
