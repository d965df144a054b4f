"""The sound of the room, against which speech is judged to start and stop."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import islice

import numpy as np

from kiosk.voice.frames import FRAME, RATE, Samples, frames

LEAD = frames(0.3)  # kept before a start, since a first sound is often soft
MEMORY = frames(3)
RISE = frames(0.1)  # how long a first sound takes to swell
SILENCE = 1e-8
LOUD_ROOM = 1e-5  # -50 dBFS
# Ratios of power: of noise to its own quietest moments, of speech to noise, and of the start of
# speech to what came just before.
NOISE = 4.0
SPEECH = 5.0
ONSET = 2.5

_WINDOW = np.hanning(FRAME).astype(np.float32)
# Leaves out hum, rumble and hiss.
_BAND = slice(150 * FRAME // RATE, 5000 * FRAME // RATE)
_SCALE = 2 / (FRAME * float(np.square(_WINDOW).sum()))


def mean(powers: Sequence[float]) -> float:
    return sum(powers) / len(powers) if powers else 0.0


class NoiseFloor:
    """The last few seconds of sound, and the power of each frame."""

    def __init__(self) -> None:
        self.frames: deque[Samples] = deque(maxlen=MEMORY)
        self.powers: deque[float] = deque(maxlen=MEMORY)

    def add(self, frame: Samples) -> None:
        band = np.fft.rfft(frame * _WINDOW)[_BAND]
        self.frames.append(frame)
        self.powers.append(float(np.vdot(band, band).real) * _SCALE + SILENCE / 100)

    def noise(self) -> tuple[list[Samples], float]:
        """Up to a second of recent frames in which nobody near was speaking, and their power."""
        earlier = list(zip(self.frames, self.powers, strict=True))[:-RISE]
        limit = NOISE * self._floor
        quiet = [(frame, power) for frame, power in earlier if power <= limit][-frames(1) :]
        return [frame for frame, _ in quiet], mean([power for _, power in quiet])

    @property
    def before(self) -> float:
        """The power of the moment before the latest frames."""
        return mean(self._latest(LEAD + RISE)[RISE:])

    @property
    def onset(self) -> bool:
        """Whether a sound has just begun."""
        now = mean(self._latest(2))
        return now > max(SILENCE, ONSET * self.before) and now > SPEECH * self.noise()[1]

    @property
    def level(self) -> float:
        """For the meter: tenths of 30 dB above the noise, and 0 in a quiet room."""
        ratio = max(self._latest(RISE)) / max(NOISE * self._floor, 100 * SILENCE)
        return min(max(round(10 * math.log10(ratio) / 3), 0), 10) / 10

    @property
    def loud(self) -> bool:
        return self._floor > LOUD_ROOM

    @property
    def _floor(self) -> float:
        return sorted(self.powers)[len(self.powers) // 5]

    def _latest(self, count: int) -> list[float]:
        return list(islice(reversed(self.powers), count))
