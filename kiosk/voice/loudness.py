"""Where speech starts and stops, judged against the noise of the room."""

import math
import statistics
from collections import deque

import numpy as np

from kiosk.voice.audio import FRAME, RATE, Samples, frames

LEAD = frames(0.3)  # kept before a start, since a first sound is often soft
MEMORY = frames(3)
SILENCE = 1e-8
NOISE = 4.0  # times the floor
ONSET = 4.0  # times the power of what came just before

_WINDOW = np.hanning(FRAME).astype(np.float32)
# Leaves out hum, rumble and hiss.
_BAND = slice(250 * FRAME // RATE, 5000 * FRAME // RATE)
_SCALE = 2 / (FRAME * float(np.square(_WINDOW).sum()))


def power(frame: Samples) -> float:
    band = np.fft.rfft(frame * _WINDOW)[_BAND]
    return float(np.vdot(band, band).real) * _SCALE + SILENCE / 100


class Room:
    """The last few seconds of sound."""

    def __init__(self) -> None:
        self.frames: deque[Samples] = deque(maxlen=MEMORY)
        self.powers: deque[float] = deque(maxlen=MEMORY)

    def add(self, frame: Samples) -> None:
        self.frames.append(frame)
        self.powers.append(power(frame))

    @property
    def floor(self) -> float:
        """The steady noise, under any talk."""
        return sorted(self.powers)[len(self.powers) // 5]

    @property
    def noise(self) -> list[Samples]:
        """Recent frames in which nobody near was speaking."""
        limit = NOISE * self.floor
        pairs = list(zip(self.frames, self.powers, strict=True))[:-4]
        return [frame for frame, strength in pairs if strength <= limit][-frames(1) :]

    @property
    def before(self) -> float:
        """The power of the moment before the latest frames."""
        earlier = list(self.powers)[-LEAD:-4]
        return statistics.fmean(earlier) if earlier else 0.0

    @property
    def onset(self) -> bool:
        """Whether a sound has just begun."""
        if len(self.powers) < 2:
            return False
        now = (self.powers[-1] + self.powers[-2]) / 2
        return now > SILENCE and now > ONSET * self.before

    @property
    def level(self) -> float:
        """For the meter: tenths of 30 dB above the noise, and 0 in a quiet room."""
        now = max(list(self.powers)[-5:])
        decibels = 10 * math.log10(now / max(4 * self.floor, 100 * SILENCE))
        return min(max(round(decibels / 3), 0), 10) / 10
