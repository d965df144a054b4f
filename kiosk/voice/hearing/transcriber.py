"""The kiosk's side of the dictation process, which runs only while it is likely to be needed."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from kiosk.common.child import Child, Started, Stopped
from kiosk.common.errors import KioskError
from kiosk.common.extra_models import DICTATION
from kiosk.voice.messages import Transcribe, Transcript

IDLE = 600.0  # seconds with no work, after which its memory is given back
REST = 60.0  # seconds for which Vosk stands in after it has died
REMEMBERED = 16  # transcripts


class Transcriber:
    """No call waits. `changed` is called, on any thread, with each result or failure."""

    def __init__(self, extra_models: Path, changed: Callable[[], None]) -> None:
        self._folder, self._changed = extra_models, changed
        self._child: Child | None = None
        self._lock = threading.Lock()
        self._running = False
        self._jobs: dict[bytes, Transcribe] = {}
        self._done: dict[bytes, str] = {}
        self._used = 0.0
        self._failed: float | None = None

    @property
    def available(self) -> bool:
        if self._failed is not None and time.monotonic() - self._failed < REST:
            return False
        try:
            return bool(self._child or DICTATION.paths(self._folder))
        except KioskError:
            return False

    def warm(self) -> None:
        """Loads the model, since words are coming."""
        self._used = time.monotonic()
        if not self._child and self.available:
            self._failed = None
            self._child = Child("kiosk.voice.hearing.dictation_worker", self._receive)
            self._child.start()

    def start(self, sound: tuple[bytes, ...], names: tuple[str, ...], draft: bool = False) -> None:
        """A `draft` is speech that may yet go on."""
        self.warm()
        with self._lock:
            for piece in sound:
                if self._child and piece not in self._done and piece not in self._jobs:
                    job = self._jobs[piece] = Transcribe(piece, names, draft and piece is sound[-1])
                    if self._running:
                        self._child.send(job)

    def result(self, sound: tuple[bytes, ...]) -> str | None:
        with self._lock:
            if all(piece in self._done for piece in sound):
                return " ".join(filter(None, (self._done[piece] for piece in sound)))
        return None

    def tend(self) -> None:
        """Call it often. It ends a process that has failed, or has long been idle."""
        if self._child and (self._failed is not None or time.monotonic() - self._used > IDLE):
            self.close()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()
        self._running = False
        self._jobs.clear()
        self._done.clear()

    def _receive(self, message: object) -> None:
        with self._lock:
            match message:
                case Started() if self._child:
                    self._running = True
                    for each in (self._folder, *self._jobs.values()):
                        self._child.send(each)
                case Stopped():
                    self._running, self._failed = False, time.monotonic()
                case Transcript(sound, text):
                    self._jobs.pop(sound, None)
                    if text is not None:
                        self._done[sound] = text
                    if len(self._done) > REMEMBERED:
                        del self._done[next(iter(self._done))]
        self._changed()
