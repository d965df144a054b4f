"""The child process that synthesises speech: `Synthesise` in, `Spoken` out."""

import os

from kiosk.common import heap
from kiosk.common.child import Parent, serve
from kiosk.voice.messages import Synthesise
from kiosk.voice.speaking.synthesis import Synthesiser


def speak(parent: Parent) -> None:
    os.nice(10)  # Piper takes two cores, and a press must not wait for one
    synthesiser = Synthesiser()
    while True:
        if isinstance(sentence := parent.receive(), Synthesise):
            parent.send(synthesiser.say(sentence))
            heap.trim()  # or it stays as large as its longest sentence made it


if __name__ == "__main__":
    serve(speak)
