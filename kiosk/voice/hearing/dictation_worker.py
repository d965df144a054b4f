"""The child process that runs Moonshine: sound in, `Transcript` out."""

import sys
from collections.abc import Callable
from pathlib import Path

from kiosk.common.child import Parent, serve
from kiosk.common.errors import KioskError
from kiosk.voice.hearing.moonshine import Moonshine
from kiosk.voice.messages import Transcribe, Transcript


def transcribe(parent: Parent) -> None:
    while not isinstance(folder := parent.receive(), Path):
        pass
    try:
        model = Moonshine(folder)
    except KioskError as error:
        parent.send(str(error))
        sys.exit()
    while True:
        if isinstance(job := parent.receive(), Transcribe):
            # A draft is given up as soon as there is anything newer.
            stop: Callable[[], bool] = (lambda: not parent.inbox.empty()) if job.draft else bool
            text = None if stop() else model.transcribe(job.sound, job.names, stop)
            parent.send(Transcript(job.sound, text))


if __name__ == "__main__":
    serve(transcribe)
