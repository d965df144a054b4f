"""The child process that synthesises speech: `Synthesise` in, `Spoken` out."""

import os

from kiosk.common import heap
from kiosk.common.child import Parent, serve
from kiosk.voice.messages import Synthesise
from kiosk.voice.speaking.synthesis import Synthesiser


def speak(parent: Parent) -> None:
    synthesiser = Synthesiser()
    while True:
        if isinstance(sentence := parent.receive(), Synthesise):
            if sentence.voice:  # a press must not wait for Piper
                os.setpriority(os.PRIO_PROCESS, 0, max(os.getpriority(os.PRIO_PROCESS, 0), 10))
            parent.send(synthesiser.say(sentence))
            heap.trim()  # or it stays as large as its longest sentence made it


if __name__ == "__main__":
    serve(speak)
