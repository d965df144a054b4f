"""The child process that synthesises speech: `Synthesise` in, `Spoken` out."""

from kiosk.common.child import Parent, serve
from kiosk.voice.messages import Synthesise
from kiosk.voice.speaking.synthesis import Synthesiser


def speak(parent: Parent) -> None:
    synthesiser = Synthesiser()
    while True:
        if isinstance(sentence := parent.receive(), Synthesise):
            parent.send(synthesiser.say(sentence))


if __name__ == "__main__":
    serve(speak)
