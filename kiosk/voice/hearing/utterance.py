"""One stretch of speech, and the decoders that follow it."""

import math
from itertools import pairwise

import numpy as np

from kiosk.voice.frames import FRAME_SECONDS, Samples, frames, to_pcm
from kiosk.voice.hearing.denoise import Denoiser
from kiosk.voice.hearing.recognizer import Decoder, Reading
from kiosk.voice.hearing.silero import Silero
from kiosk.voice.hearing.voice_activity import LEAD, RISE, SILENCE, NoiseFloor, mean

PEAK = 0.25  # what a quiet or a loud microphone is brought to
# Ratios of power. Speech is over the background, not so far under its own peak as to be an
# echo, and always counts when it is near that peak.
OVER_BACKGROUND = 2.5
ECHO = 400.0, 28.0  # in a quiet room, and in a loud one, where noise swells and fades
NEAR_PEAK = 8.0
# In decibels over the noise: where a room starts to count as noisy, and where it fully does.
CLEAR, NOISY = 36, 22
VOICED, SURELY_VOICED = 0.3, 0.7  # Silero's probabilities: for speech to go on, and to have begun
LEVEL = 0.15  # of the loudest speech, as Silero is given it
UNTOLD = frames(0.2)
PIECE = frames(14)  # the most that is transcribed at once
TAIL = frames(0.24)  # kept after the last loud frame, since a last sound is often soft


class Utterance:
    """The frames of one stretch of speech, denoised and fed to decoders as they come."""

    def __init__(self, room: NoiseFloor, detector: Silero) -> None:
        self._detector, self._detected = detector, 0
        detector.reset()
        self.frames = list(room.frames)[-LEAD:]
        self.powers = list(room.powers)[-LEAD:]
        self.peak = mean(self.powers[-2:])
        noise, self._noise = room.noise()
        self._background = max(room.before, self._noise)
        self._room_unheard = not noise
        self._lead = self._last_loud = len(self.frames)
        self.has_voice = False
        self._gain = 0.0
        self._denoiser = Denoiser(noise)
        self._cleaned: list[Samples] = []
        self._fed: dict[Decoder, int] = {}

    def add(self, frame: Samples, power: float) -> None:
        self.frames.append(frame)
        self.powers.append(power)
        recent = mean(self.powers[-3:])
        self.peak = max(self.peak, recent)
        if self._room_unheard and len(self.powers) >= LEAD:
            # It began with the recording, so its own quietest moment stands for the room.
            lull = min(mean(self.powers[-RISE:]), self.peak / (NEAR_PEAK * OVER_BACKGROUND))
            self._background = self._noise = min(self._noise or lull, lull)
        voice = self._voice()
        self.has_voice |= voice > SURELY_VOICED
        # Plates clatter as loudly as speech. Silero is slow to notice a first sound, though.
        if min(power, recent) > self.threshold and (voice > VOICED or self.age < UNTOLD):
            self._last_loud = len(self.frames)

    def _voice(self) -> float:
        """How likely the latest sound is to be speech."""
        fresh, self._detected = self.frames[self._detected :], len(self.frames)
        return self._detector.feed(np.concatenate(fresh) * (LEVEL / math.sqrt(self.peak)))

    @property
    def threshold(self) -> float:
        """The power that counts as speech."""
        background = min(self._background * OVER_BACKGROUND, self.peak / NEAR_PEAK)
        echo = self.peak / ECHO[0] * math.pow(ECHO[0] / ECHO[1], self.noisiness**2)
        return max(background, self._noise * OVER_BACKGROUND, echo)

    @property
    def noisiness(self) -> float:
        """From 0 in a quiet room to 1 in a loud one."""
        decibels = 10 * math.log10(self.peak / max(self._noise, SILENCE / 100))
        return min(max((CLEAR - decibels) / (CLEAR - NOISY), 0), 1)

    def in_this_room(self, ends: tuple[float, float]) -> float:
        """A figure between that for a quiet room and that for a loud one."""
        return ends[0] + (ends[1] - ends[0]) * self.noisiness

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
        return mean(self.powers[max(frames(start), 0) : max(frames(end), 0)])

    def sound(self, start: float) -> tuple[bytes, ...]:
        """What was said after `start`, cut at its quietest moments. Silence does not change it."""
        cuts, end = [frames(start)], min(self._last_loud + TAIL, len(self.frames))
        while end - cuts[-1] > PIECE + frames(2):
            later = range(cuts[-1] + PIECE // 2, cuts[-1] + PIECE)
            cuts.append(min(later, key=lambda at: sum(self.powers[at - RISE : at + RISE])))
        pieces = [np.concatenate(self.frames[a:b]) for a, b in pairwise([*cuts, end]) if a < b]
        return tuple(to_pcm(each * (2 * PEAK / max(np.abs(each).max(), 1e-4))) for each in pieces)

    def follow(self, decoder: Decoder) -> tuple[str, ...]:
        """Brings a decoder up to date, and gives its best guess so far."""
        self._feed(decoder)
        return decoder.so_far()

    def read(self, decoder: Decoder) -> list[Reading]:
        """The last word on what has been said. If more is said, the decoder starts again."""
        self._feed(decoder)
        del self._fed[decoder]
        return decoder.finish()

    def best(self, decoder: Decoder) -> Reading:
        return next(iter(self.read(decoder)), Reading((), 0.0))

    def close(self) -> None:
        while self._fed:
            self._fed.popitem()[0].abandon()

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
