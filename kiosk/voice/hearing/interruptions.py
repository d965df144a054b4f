"""All that is listened for while the kiosk speaks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kiosk.common.text import spoken
from kiosk.voice.frames import Samples, frames
from kiosk.voice.hearing.grammar import Grammar
from kiosk.voice.hearing.lexicon import Words

STEP = frames(0.1)
STEADY = 4  # steps for which a guess must hold, since the next sound can change it
LONGEST = 200  # steps before the decoder starts afresh
BETWEEN = 2  # of the kiosk's own words, which can fall in the pause after the wake word


class Interruption(NamedTuple):
    """An interruption, and how many frames ago its words were sounding."""

    phrase: str
    ages: Sequence[int]


class Interruptions:
    """Spots a phrase in the midst of other speech, since there will be no pause to wait for."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._phrases = [tuple(each.split()) for each in grammar.expectation.interruptions]
        self._decoder = grammar.interruption_decoder
        self._frames: list[Samples] = []
        self._steps = self._steady = 0

    def feed(self, frame: Samples, sentence: str) -> Interruption | None:
        """Deaf to all while the kiosk's own `sentence` has the wake word in it."""
        self._frames.append(frame)
        if len(self._frames) < STEP:
            return None
        if " ".join(self._grammar.wake) in spoken(sentence):
            self.reset()
            return None
        self._decoder.feed(np.concatenate(self._frames))
        self._frames.clear()
        self._steps += 1
        self._steady = self._steady + 1 if self._find(self._decoder.so_far()) else 0
        if self._steady >= STEADY:
            return self._call()
        if self._steps > LONGEST and not self._steady:
            self.reset()
        return None

    def reset(self) -> None:
        self._frames.clear()
        if self._steps:
            self._steps = self._steady = 0
            self._decoder.abandon()

    def _call(self) -> Interruption | None:
        """A guess can surface seconds after its sound, and only a finished reading has times."""
        now, self._steps, self._steady = self._steps * STEP, 0, 0
        for reading in self._decoder.finish():
            if found := self._find(reading.texts):
                wake, phrase = (reading.words[each] for each in found)
                spans = (range(frames(w.start), frames(w.end), 2) for w in (*wake, *phrase))
                ages = [now - at for span in spans for at in span]
                return Interruption(" ".join(word.text for word in phrase), ages)
        return None

    def _find(self, words: Words) -> tuple[slice, slice] | None:
        """Where the wake word is, and the phrase after it."""
        for wake in self._grammar.wakes_in(words):
            for at in range(wake.stop, wake.stop + BETWEEN + 1):
                for phrase in self._phrases:
                    if words[at : at + len(phrase)] == phrase:
                        return wake, slice(at, at + len(phrase))
        return None
