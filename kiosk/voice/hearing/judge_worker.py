"""The child process that runs Moonshine: `Work` in, `Done` out."""

import os
import sys
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path

from kiosk.common.child import Parent, serve
from kiosk.common.errors import KioskError
from kiosk.messages.hearing import NotYetError, Transcript
from kiosk.voice.hearing.moonshine import Moonshine
from kiosk.voice.messages import Done, Score, Work


class _Worker:
    """Takes its work in order, but shorter speech goes first: a request must not wait."""

    def __init__(self, parent: Parent, model: Moonshine) -> None:
        self._parent, self._model = parent, model
        self._waiting: deque[Work] = deque()

    def run(self) -> None:
        while True:
            work = self._waiting.popleft() if self._waiting else self._parent.receive()
            if isinstance(work, Work):
                self._do(work)

    def _do(self, work: Work) -> None:
        job, gives_up = work.job, partial(self._between_tokens, work)
        result: Transcript | tuple[float, ...] | None = None
        with suppress(NotYetError):
            if isinstance(job, Score):
                result = self._model.score(job.sound, job.wake, job.texts)
            elif not gives_up():
                result = self._model.transcribe(job.sound, job.wake, job.names, gives_up)
        self._parent.send(Done(work.number, result))

    def _between_tokens(self, work: Work) -> bool:
        """True if it should be given up."""
        while not self._parent.inbox.empty():
            if isinstance(newer := self._parent.receive(), Work):
                self._waiting.append(newer)
        if work.draft:
            return bool(self._waiting)
        while shorter := [e for e in self._waiting if len(e.job.sound) < len(work.job.sound)]:
            self._waiting.remove(shorter[0])
            self._do(shorter[0])
        return False


def judge(parent: Parent) -> None:
    os.nice(10)  # the buttons and the microphone come first
    while not isinstance(folder := parent.receive(), Path):
        pass
    try:
        model = Moonshine(folder)
    except KioskError as error:
        parent.send(str(error))
        sys.exit()
    _Worker(parent, model).run()


if __name__ == "__main__":
    serve(judge)
