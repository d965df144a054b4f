"""The kiosk's side of the process that runs Moonshine."""

import itertools
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import cast

from kiosk.common.child import Child, Started, Stopped
from kiosk.common.extra_models import DICTATION
from kiosk.messages.hearing import NotYetError, Transcript
from kiosk.voice.messages import Done, Draft, Score, Transcribe, Work

REST = 60.0  # seconds for which Vosk stands in after it has died
REMEMBERED = 64  # results


class JudgeProcess:
    """No call waits. `changed` is called, on any thread, with each result or failure."""

    def __init__(self, extra_models: Path, changed: Callable[[], None]) -> None:
        self._folder, self._changed = extra_models, changed
        self._child: Child | None = None
        self._lock = threading.Lock()
        self._running = False
        self._numbers = itertools.count()
        self._asked: dict[int, Work] = {}
        self._done: dict[Transcribe | Score, object] = {}
        self._failed: float | None = None
        self._wanted = False

    def use(self, wanted: bool) -> None:
        """Call this first. It looks for the model now, and not at each poll."""
        self._wanted = wanted and DICTATION.is_in(self._folder)

    @property
    def available(self) -> bool:
        if self._failed is not None and time.monotonic() - self._failed < REST:
            return False
        return self._wanted

    def tend(self) -> None:
        """Call it often. It starts the process, and ends one that has failed."""
        if self._child and self._failed is not None:
            self.close()
        if not self._child and self.available:
            self._failed = None
            self._child = Child("kiosk.voice.hearing.judge_worker", self._receive)
            self._child.start()

    def begin(self, draft: Draft, names: tuple[str, ...]) -> None:
        for at, piece in enumerate(draft.sound):
            self._ask(Transcribe(piece, draft.wake * (not at), names), at == len(draft.sound) - 1)

    def transcribe(self, sound: bytes, wake: str, names: tuple[str, ...]) -> Transcript:
        return cast(Transcript, self._result(Transcribe(sound, wake, names)))

    def score(self, sound: bytes, wake: str, texts: tuple[str, ...]) -> tuple[float, ...]:
        return cast(tuple[float, ...], self._result(Score(sound, wake, texts)))

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()
        self._running = False
        self._asked.clear()
        self._done.clear()

    def _result(self, job: Transcribe | Score) -> object:
        self._ask(job)
        if (result := self._done.get(job)) is None:
            raise NotYetError
        return result

    def _ask(self, job: Transcribe | Score, draft: bool = False) -> None:
        self.tend()
        with self._lock:
            new = job not in self._done and all(job != e.job for e in self._asked.values())
            if self._child and new:
                work = Work(next(self._numbers), job, draft)
                self._asked[work.number] = work
                if self._running:
                    self._child.send(work)

    def _receive(self, message: object) -> None:
        with self._lock:
            match message:
                case Started() if self._child:
                    self._running = True
                    for each in (self._folder, *self._asked.values()):
                        self._child.send(each)
                case Stopped():
                    self._running, self._failed = False, time.monotonic()
                case Done(number, result):
                    if (work := self._asked.pop(number, None)) and result is not None:
                        self._done[work.job] = result
                    if len(self._done) > REMEMBERED:
                        del self._done[next(iter(self._done))]
        self._changed()
