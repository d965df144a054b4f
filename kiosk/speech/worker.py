"""The child process that synthesises speech: `Sentence` in, `Spoken` out."""

from kiosk.devices.child import Parent, serve
from kiosk.sound.messages import Sentence
from kiosk.speech.synthesis import Synthesiser


def speak(parent: Parent) -> None:
    synthesiser = Synthesiser()
    while True:
        if isinstance(sentence := parent.receive(), Sentence):
            parent.send(synthesiser.say(sentence))


if __name__ == "__main__":
    serve(speak)
