"""All that is listened for while the kiosk speaks."""

import re

import numpy as np

from kiosk.listening.grammar import Grammar
from kiosk.sound.frames import Samples, frames
from kiosk.words import spoken

STEP = frames(0.1)
STEADY = 4  # steps for which a guess must hold, since the next sound can change it
LONGEST = 200  # steps before the decoder starts afresh


class Interruptions:
    """Spots a phrase in the midst of other speech, since there will be no pause to wait for."""

    def __init__(self, grammar: Grammar) -> None:
        self._wake = " ".join(grammar.wake)
        # The kiosk's own words can fall in the pause after the wake word.
        calls = "|".join(grammar.expectation.interruptions)
        self._call = re.compile(rf" {re.escape(self._wake)}(?: \S+){{0,2}}? ({calls}) ")
        self._decoder = grammar.interruption_decoder
        self._frames: list[Samples] = []
        self._steps = self._steady = 0

    @property
    def just_spotted(self) -> bool:
        """Whether a call has appeared with the latest frame. It may not hold."""
        return self._steady == 1 and not self._frames

    def feed(self, frame: Samples, sentence: str) -> str | None:
        """Deaf to all while the kiosk's own `sentence` has the wake word in it."""
        self._frames.append(frame)
        if len(self._frames) < STEP:
            return None
        if self._wake in spoken(sentence):
            self.reset()
            return None
        self._decoder.feed(np.concatenate(self._frames))
        self._frames.clear()
        self._steps += 1
        call = self._call.search(f" {' '.join(self._decoder.so_far())} ")
        phrase = call[1] if call else None
        self._steady = self._steady + 1 if phrase else 0
        if self._steady >= STEADY:
            self.reset()
            return phrase
        if self._steps > LONGEST and not phrase:
            self.reset()
        return None

    def reset(self) -> None:
        self._frames.clear()
        if self._steps:
            self._steps = self._steady = 0
            self._decoder.abandon()
