"""Sound in any form, turned into what the listener takes: 16 kHz, one channel, -1 to 1."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from kiosk.common.errors import KioskError

Samples = NDArray[np.float32]

RATE = 16_000
FRAME = 320  # samples
FRAME_SECONDS = FRAME / RATE


def frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


def to_pcm(samples: Samples) -> bytes:
    return bytes((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())


def from_pcm(sound: bytes) -> Samples:
    return np.frombuffer(sound, np.int16).astype(np.float32) / np.float32(32767)


class Converter:
    """Cuts a stream of blocks, with a column for each channel, into frames."""

    def __init__(self, rate: float) -> None:
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1)
        self._rest: Samples = np.zeros(0, np.float32)
        self._products: Samples = np.zeros((1, 1), np.float32)  # recent correlation of channels

    def convert(self, block: Samples) -> Samples:
        """A row for each whole frame so far."""
        mono = self._mix(block)
        if self._resampler:
            mono = self._resampler.resample_chunk(mono)
        samples = np.concatenate([self._rest, mono])
        whole = len(samples) - len(samples) % FRAME
        self._rest = samples[whole:]
        return samples[:whole].reshape(-1, FRAME)

    def _mix(self, block: Samples) -> Samples:
        """Mix to mono, inverting any channel that would cancel the first.

        A balanced microphone in a stereo socket gives two such channels.
        """
        products = self._products = 0.9 * self._products + block.T @ block
        opposed = products[0] < -0.7 * np.sqrt(products[0, 0] * products.diagonal())
        mono: Samples = np.where(opposed, -block, block).mean(axis=1, dtype=np.float32)
        return mono


def read_frames(path: Path) -> Iterator[Samples]:
    """A recording, a frame at a time."""
    try:
        # By descriptor, so that a pipe works and the file's name does not count.
        with path.open("rb") as file, soundfile.SoundFile(os.dup(file.fileno())) as sound:
            if not sound.frames:
                raise KioskError(f"Cannot read {path}: its header says that it holds no sound.")
            converter, peak = Converter(sound.samplerate), 1.0
            while len(block := sound.read(sound.samplerate, dtype="float32", always_2d=True)):
                block = np.nan_to_num(block, posinf=0, neginf=0)
                # Some programs save floats on the scale of 16-bit numbers.
                peak = max(peak, float(np.abs(block).max()))
                yield from converter.convert(block / peak)
            # Silence pushes out what the resampler holds.
            silence = np.zeros((sound.samplerate // 10 + 1, sound.channels), np.float32)
            yield from converter.convert(silence)
    except OSError as error:
        raise KioskError(f"Cannot read {path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        cause = error.error_string.rstrip(".")
        if path.is_file() and not path.stat().st_size:
            cause = "it is empty"
        elif "SF_INFO" in cause:
            cause = "its header gives no sample rate"
        raise KioskError(f"Cannot read {path} as a WAV file: {cause}.") from error
