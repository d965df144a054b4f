"""Sound in any form, turned into what the listener takes: 16 kHz, one channel, -1 to 1."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from kiosk.errors import KioskError

Samples = NDArray[np.float32]

RATE = 16_000
FRAME = 320  # samples
FRAME_SECONDS = FRAME / RATE


def frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


class Converter:
    """Cuts a stream of blocks, with a column for each channel, into frames."""

    def __init__(self, rate: float) -> None:
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1)
        self._rest: Samples = np.zeros(0, np.float32)

    def convert(self, block: Samples) -> Samples:
        """A row for each whole frame so far."""
        mono = block.mean(axis=1, dtype=np.float32)
        if self._resampler:
            mono = self._resampler.resample_chunk(mono)
        samples = np.concatenate([self._rest, mono])
        whole = len(samples) - len(samples) % FRAME
        self._rest = samples[whole:]
        return samples[:whole].reshape(-1, FRAME)


def read_frames(path: Path) -> Iterator[Samples]:
    """A recording, a frame at a time."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            if not sound.frames:
                raise KioskError(f"Cannot read {path}: it holds no sound.")
            converter = Converter(sound.samplerate)
            while len(block := sound.read(sound.samplerate, dtype="float32", always_2d=True)):
                yield from converter.convert(np.nan_to_num(block).clip(-1, 1))
            # Silence pushes out what the resampler holds.
            yield from converter.convert(np.zeros((sound.samplerate // 10 + 1, 1), np.float32))
    except OSError as error:
        raise KioskError(f"Cannot read {path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        cause = "it is empty" if not path.stat().st_size else error.error_string.rstrip(".")
        raise KioskError(f"Cannot read {path} as a WAV file: {cause}.") from error
