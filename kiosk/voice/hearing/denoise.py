"""Turns down the noise of the room, gently: the model hears worse when it is taken right out."""

from collections.abc import Sequence

import numpy as np

from kiosk.voice.frames import FRAME, Samples
from kiosk.voice.hearing.spectrum import Filter, Powers, blurred, powers

FLOOR = 0.3  # the least gain at any pitch
SMOOTHING = 0.65
SWELL = 3.2  # other people's voices often rise this far over their mean power


class Denoiser(Filter):
    """A Wiener filter with a decision-directed estimate of the speech."""

    def __init__(self, noise: Sequence[Samples]) -> None:
        super().__init__()
        self._noise = np.full(FRAME + 1, 1e-12)
        if len(noise) > 1:
            self._noise += SWELL * blurred(powers(noise).mean(axis=0))
        self._speech = np.zeros(FRAME + 1)

    def _gain(self, power: Powers) -> Powers:
        ratio = power / self._noise
        speech = SMOOTHING * self._speech + (1 - SMOOTHING) * np.maximum(ratio - 1, 0)
        gain: Powers = np.maximum(speech / (1 + speech), FLOOR)
        self._speech = gain * gain * ratio
        return gain
