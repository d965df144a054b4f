"""All that is listened for while the kiosk speaks."""

import re

import numpy as np

from kiosk.voice import everyday
from kiosk.voice.audio import Samples, frames
from kiosk.voice.grammar import Words
from kiosk.voice.recognizer import Recognizer

STEP = frames(0.1)
LONGEST = 200  # steps before the decoder starts afresh
WEIGHT = 20  # how much likelier an interruption is than an everyday word


class Interruptions:
    """Spots a phrase in the midst of other speech, since there will be no pause to wait for."""

    def __init__(self, recognizer: Recognizer, wake: Words, phrases: tuple[str, ...]) -> None:
        self.phrases = phrases
        self._calls = {" ".join((*wake, p)): p for p in phrases if recognizer.knows(p)}
        others = filter(recognizer.knows, (*wake, *everyday.WORDS))
        self._decoder = recognizer.for_phrases((*[*self._calls] * WEIGHT, *others), readings=1)
        self._frames: list[Samples] = []
        self._steps = 0

    def feed(self, frame: Samples, line: str) -> str | None:
        """`line` is what the kiosk is saying, which may itself tell people how to stop it."""
        self._frames.append(frame)
        if len(self._frames) < STEP:
            return None
        self._decoder.feed(np.concatenate(self._frames))
        self._frames.clear()
        self._steps += 1
        heard = f" {' '.join(self._decoder.so_far())} "
        for call, phrase in self._calls.items():
            if f" {call} " in heard and call not in " ".join(re.findall(r"[\w']+", line.lower())):
                self.reset()
                return phrase
        if self._steps > LONGEST:
            self.reset()
        return None

    def reset(self) -> None:
        self._frames.clear()
        if self._steps:
            self._steps = 0
            self._decoder.abandon()
