"""Turns down the noise of the room, gently: the model hears worse when it is taken right out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kiosk.voice.audio import FRAME, Samples

FLOOR = 0.45  # the least gain at any pitch
SMOOTHING = 0.88

_WINDOW = np.sqrt(np.hanning(2 * FRAME + 1)[:-1]).astype(np.float32)


class Denoiser:
    """A Wiener filter with a decision-directed estimate of the speech. It lags by one frame."""

    def __init__(self, noise: Sequence[Samples]) -> None:
        self._noise = np.full(FRAME + 1, 1e-12)
        if len(noise) > 1:
            heard = np.square(np.abs(_spectra(noise))).mean(axis=0)
            self._noise += np.convolve(heard, np.ones(5) / 5, "same")
        self._speech = np.zeros(FRAME + 1)
        self._last: Samples = np.zeros(FRAME, np.float32)
        self._overlap: Samples = np.zeros(FRAME, np.float32)

    def clean(self, frames: Sequence[Samples]) -> list[Samples]:
        spectra = _spectra([self._last, *frames])
        self._last = frames[-1]
        for spectrum, ratio in zip(spectra, np.square(np.abs(spectra)) / self._noise, strict=True):
            speech = SMOOTHING * self._speech + (1 - SMOOTHING) * np.maximum(ratio - 1, 0)
            gain = np.maximum(speech / (1 + speech), FLOOR)
            self._speech = gain * gain * ratio
            spectrum *= gain
        cleaned = []
        for block in (np.fft.irfft(spectra) * _WINDOW).astype(np.float32):
            cleaned.append(self._overlap + block[:FRAME])
            self._overlap = block[FRAME:]
        return cleaned


def _spectra(frames: Sequence[Samples]) -> NDArray[np.complex128]:
    rows = np.array(frames)
    return np.fft.rfft(np.hstack([rows[:-1], rows[1:]]) * _WINDOW)
