"""One stretch of speech, and the decoders that follow it."""

import statistics

import numpy as np

from kiosk.voice.audio import FRAME_SECONDS, Samples, frames
from kiosk.voice.denoise import Denoiser
from kiosk.voice.loudness import LEAD, Room
from kiosk.voice.recognizer import Decoder, Reading

PEAK = 0.25  # what a quiet or a loud microphone is brought to
OVER_NOISE = 3.0  # speech has this many times the power of the room
ECHO = 200.0  # and a sound this many times weaker than its peak is only its echo
NEVER_QUIET = 8.0  # while one within this factor of the peak is always speech


class Utterance:
    def __init__(self, room: Room) -> None:
        self.frames = list(room.frames)[-LEAD:]
        self.powers = list(room.powers)[-len(self.frames) :]
        self.noise = max(room.before, room.floor) if room.before else 0.0
        self.peak = max(self.powers[-2:])
        self._lead = len(self.frames)
        self._last_loud = len(self.frames)
        self._gain = 0.0
        self._denoiser = Denoiser(room.noise)
        self._cleaned: list[Samples] = []
        self._fed: dict[Decoder, int] = {}

    def add(self, frame: Samples, power: float) -> None:
        self.frames.append(frame)
        self.powers.append(power)
        recent = statistics.fmean(self.powers[-2:])
        self.peak = max(self.peak, recent)
        over_noise = min(self.noise * OVER_NOISE, self.peak / NEVER_QUIET)
        if min(power, recent) > max(over_noise, self.peak / ECHO):
            self._last_loud = len(self.frames)

    @property
    def age(self) -> int:
        """Frames since it began."""
        return len(self.frames) - self._lead

    @property
    def quiet(self) -> int:
        """Frames since anything was said."""
        return len(self.frames) - self._last_loud

    @property
    def seconds(self) -> float:
        return len(self.frames) * FRAME_SECONDS

    def power(self, start: float, end: float) -> float:
        span = self.powers[max(frames(start), 0) : max(frames(end), 0)]
        return statistics.fmean(span) if span else 0.0

    def follow(self, decoder: Decoder) -> list[str]:
        """Brings a decoder up to date, and gives its best guess so far."""
        self._feed(decoder)
        return decoder.so_far()

    def read(self, decoder: Decoder) -> list[Reading]:
        """The last word on what has been said. If more is said, the decoder starts again."""
        self._feed(decoder)
        del self._fed[decoder]
        return decoder.finish()

    def close(self) -> None:
        while self._fed:
            self._fed.popitem()[0].finish()

    def _feed(self, decoder: Decoder) -> None:
        if fresh := self.frames[len(self._cleaned) :]:
            # The gain only falls, so that a soft start cannot make the rest clip.
            peak = float(np.abs(fresh).max())
            if not self._gain or peak * self._gain > 1:
                self._gain = PEAK / max(peak, 1e-4)
            self._cleaned += [frame * self._gain for frame in self._denoiser.clean(fresh)]
        if unfed := self._cleaned[self._fed.get(decoder, 0) :]:
            decoder.feed(np.concatenate(unfed))
        self._fed[decoder] = len(self._cleaned)
