"""Sound taken apart by pitch, and put together again."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kiosk.voice.frames import FRAME, Samples

Powers = NDArray[np.float64]  # one for each of FRAME + 1 pitches

_WINDOW = np.sqrt(np.hanning(2 * FRAME + 1)[:-1]).astype(np.float32)


class Filter(ABC):
    """Gives each pitch of each frame its own gain. It lags by one frame."""

    def __init__(self) -> None:
        self._last: Samples = np.zeros(FRAME, np.float32)
        self._overlap: Samples = np.zeros(FRAME, np.float32)

    def clean(self, frames: Sequence[Samples]) -> list[Samples]:
        spectra = _spectra([self._last, *frames])
        self._last = frames[-1]
        for spectrum in spectra:
            spectrum *= self._gain(np.square(np.abs(spectrum)))
        cleaned = []
        for block in (np.fft.irfft(spectra) * _WINDOW).astype(np.float32):
            cleaned.append(self._overlap + block[:FRAME])
            self._overlap = block[FRAME:]
        return cleaned

    @abstractmethod
    def _gain(self, power: Powers) -> Powers: ...


def powers(frames: Sequence[Samples]) -> Powers:
    """A row for each frame after the first."""
    return np.square(np.abs(_spectra(frames)))


def blurred(power: Powers) -> Powers:
    return np.convolve(power, np.ones(5) / 5, "same")


def _spectra(frames: Sequence[Samples]) -> NDArray[np.complex128]:
    rows = np.array(frames)
    return np.fft.rfft(np.hstack([rows[:-1], rows[1:]]) * _WINDOW)
