"""Takes the kiosk's own voice out of what the microphone hears, so that it can be interrupted."""

import io
from collections import deque
from collections.abc import Iterable
from itertools import chain, islice, repeat

import numpy as np
import soundfile
from numpy.lib.stride_tricks import sliding_window_view

from kiosk.voice.frames import FRAME, Converter, frames
from kiosk.voice.hearing.spectrum import Filter, Powers, blurred, powers

LATEST = frames(0.5)  # the longest that sound may take from the mixer to the listener
MEMORY = 0.98  # of the evidence for each delay, from frame to frame
STEADY = frames(0.2)  # for which a delay must hold before anything is learnt by it
RINGING = 0.5  # of an echo's power, from frame to frame
MARGIN = 8.0  # over the median echo
FLOOR = 0.05  # the least gain at any pitch
AUDIBLE = 1e-3  # the least power at which a pitch of the kiosk's voice teaches anything
# Steps in the logarithm of the echo's strength: at first, at least, and the ratio between two.
FIRST_STEP, LEAST_STEP, SETTLING = 0.7, 0.02, 0.95
# A call is compared with what was played, up to this much earlier or later, a piece at a time.
SLIP, PIECE = frames(1.5), frames(0.16)
HISTORY = frames(6)
ALIKE = 0.74  # the correlation above which nobody else has spoken

_NOTHING = np.zeros(FRAME + 1)


class EchoFilter(Filter):
    """Works on power alone, since a speaker and a microphone share no clock."""

    def __init__(self) -> None:
        super().__init__()
        self._coming: deque[Powers] = deque()
        self._played = np.zeros((LATEST + 1, FRAME + 1))  # the latest first
        self._heard = self._echo = _NOTHING
        self._all_heard: deque[Powers] = deque(maxlen=HISTORY)
        self._all_played = deque([_NOTHING] * (HISTORY + SLIP), maxlen=HISTORY + SLIP)
        self._evidence = np.zeros(LATEST)
        self._delay = self._held = 0
        self._strength = np.zeros(FRAME + 1)
        self._step = np.full(FRAME + 1, FIRST_STEP)

    def expect(self, sound_file: bytes) -> None:
        """The speaker has just begun to play this, or has stopped if it is empty."""
        self._coming.clear()
        if not sound_file:
            return
        try:
            samples, rate = soundfile.read(io.BytesIO(sound_file), dtype="float32", always_2d=True)
        except soundfile.LibsndfileError:
            return
        if len(sound := Converter(rate).convert(samples)):
            self._coming.extend(powers([np.zeros(FRAME, np.float32), *sound]))

    def is_echo(self, ages: Iterable[int]) -> bool:
        """Whether the sound of so many frames ago was the kiosk's own voice alone.

        The filter lets that voice through when the delay jumps, as it does on a busy machine, even
        in mid-word. So each piece has its own delay, and may come before it was announced.
        """
        coming = islice(chain(self._coming, repeat(_NOTHING)), SLIP)
        heard = np.array(self._all_heard)[::-1] ** 0.2  # the latest first, so an age is an index
        played = np.array([*self._all_played, *coming])[::-1] ** 0.2
        starts = (max(age - PIECE // 2, 0) for age in ages)
        likeness = [
            _likeness(heard[start : start + PIECE], played[start : start + PIECE + 2 * SLIP])
            for start in starts
            if start + PIECE <= len(heard)
        ]
        # What is too old to judge is too old to obey.
        return not likeness or bool(np.median(likeness) > ALIKE)

    def _gain(self, power: Powers) -> Powers:
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0] = self._coming.popleft() if self._coming else _NOTHING
        self._all_heard.append(power)
        self._all_played.append(self._played[0].copy())
        delay = self._find_delay(power)
        held = abs(delay - self._delay) <= 1 and self._evidence[delay] > 0
        self._delay, self._held = delay, self._held + 1 if held else 0
        near = self._played[max(delay - 1, 0) : delay + 2].max(axis=0)
        self._echo = np.maximum(near, RINGING * self._echo)
        expected = self._echo * np.exp(self._strength)
        # Small equal steps find the median, which a player's few words hardly move.
        teaches = (self._played[delay] > AUDIBLE) & (self._held >= STEADY)
        self._strength += teaches * self._step * np.sign(blurred(power) - blurred(expected))
        self._step = np.where(teaches, np.maximum(self._step * SETTLING, LEAST_STEP), self._step)
        gain: Powers = np.maximum(1 - MARGIN * expected / (power + 1e-12), FLOOR)
        return gain

    def _find_delay(self, power: Powers) -> int:
        """In frames: that at which what is heard rises and falls with what was played."""
        heard, played = power**0.2, self._played**0.2
        rise = heard - self._heard
        self._heard = heard
        self._evidence = MEMORY * self._evidence + (played[:-1] - played[1:]) @ rise
        return int(self._evidence.argmax())


def _likeness(piece: Powers, played: Powers) -> float:
    """The correlation of a piece of sound with the part of `played` that is most like it."""
    parts = sliding_window_view(played, len(piece), axis=0)
    parts = parts - parts.mean(axis=2, keepdims=True)
    piece = (piece - piece.mean(axis=0)).T
    scale = np.linalg.norm(parts, axis=(1, 2)) * np.linalg.norm(piece) + 1e-12
    return float((np.tensordot(parts, piece) / scale).max())
