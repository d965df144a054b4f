"""The benchmark's audio, in two parts that share no voice, noise or table talk."""

import functools
import itertools
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kiosk.voice.frames import RATE, Samples
from scripts.benchmarks.voice_benchmark.voices import real_speech, speak

CONDITIONS = ("clean", "pink", "babble")
SNR = 10
LEAD, TAIL = 1.0, 2.0  # seconds around a command
HISS = 10 ** (-70 / 20)  # no microphone is silent


@dataclass(frozen=True)
class Part:
    name: str
    voices: tuple[str, ...]
    package: str  # Debian's, with real speech
    pattern: str  # its files, under /usr/share

    @property
    def recordings(self) -> list[Path]:
        paths = sorted(Path("/usr/share").glob(self.pattern))
        return [path for path in paths if path.parent.name != "silence"]

    @property
    def lines(self) -> list[str]:
        return Path(__file__).with_name(f"talk-{self.name}.txt").read_text().splitlines()


TUNING = Part(
    "tuning",
    ("slt", "john", "awb", "kristin"),
    "pocketsphinx-testdata",
    "pocketsphinx/test/data/*/*.wav",
)
UNSEEN = Part(
    "unseen",
    ("rms", "ljspeech", "kal16", "norman"),
    "asterisk-core-sounds-en-g722",
    "asterisk/sounds/en_US_f_Allison/**/*.g722",
)


@dataclass(frozen=True)
class Clip:
    samples: Samples
    end: float  # the last sample of speech above 1% of full scale, in seconds


def spoken(phrase: str, voice: str) -> str:
    """Half the time there is a comma, and so a pause, after the wake word."""
    return f"Arbiter{',' if _chance(phrase, voice).random() < 0.5 else ''} {phrase}."


def speaker(part: Part, phrase: str) -> str:
    return part.voices[_chance(phrase).integers(len(part.voices))]


def command(
    part: Part, voice: str, text: str, condition: str | Samples, dry: Samples | None = None
) -> Clip:
    """The same speaker, level and room in every condition, which may be a noise of its own."""
    chance = _chance(part.name, voice, text)
    speech, level = _in_a_room(speak(voice, text) if dry is None else dry, chance)
    samples = np.pad(speech, (round(LEAD * RATE), round(TAIL * RATE)))
    last = np.flatnonzero(np.abs(samples) > 0.01)[-1]
    samples = samples[: last + round(TAIL * RATE)]
    samples = samples + HISS * chance.standard_normal(len(samples))
    if not isinstance(condition, str) or condition != "clean":
        named = {"pink": _pink, "babble": _babble}
        noise = (
            named[condition](part) if isinstance(condition, str) else condition / _rms(condition)
        )
        start = chance.integers(len(noise) - len(samples))
        samples += noise[start : start + len(samples)] * level / 10 ** (SNR / 20)
    return Clip(samples.clip(-1, 1).astype(np.float32), last / RATE)


def recorded(speech: Samples, noise: Samples | None, decibels: float, *names: str) -> Clip:
    """A real recording, with noise set by the loudest 2,048 samples of each, as Picovoice does."""
    chance = _chance(*names)
    speech = speech * 0.4 / np.abs(speech).max()
    samples = np.pad(speech, (round(LEAD * RATE), round(TAIL * RATE)))
    last = np.flatnonzero(np.abs(samples) > 0.01)[-1]
    samples = samples + HISS * chance.standard_normal(len(samples))
    if noise is not None:
        start = chance.integers(len(noise) - len(samples))
        noise = noise[start : start + len(samples)]
        samples += noise * _loudest(speech) / _loudest(noise) / 10 ** (decibels / 20)
    return Clip(samples.clip(-1, 1).astype(np.float32), last / RATE)


def _loudest(samples: Samples) -> float:
    return max(_rms(samples[at : at + 2048]) for at in range(0, max(len(samples) - 2047, 1), 2048))


def talk(part: Part) -> Iterator[tuple[str, Samples]]:
    """Speech with no command in it: every line in every voice, and the real recordings."""
    chance = _chance(part.name, "talk")
    turns = [(line, speak(voice, line)) for voice in part.voices for line in part.lines]
    turns += [("(real speech)", real_speech(path)) for path in part.recordings]
    for index in chance.permutation(len(turns)):
        text, dry = turns[index]
        samples = np.pad(_in_a_room(dry, chance)[0], (0, round(chance.uniform(0.1, 1.0) * RATE)))
        samples = samples + HISS * chance.standard_normal(len(samples))
        yield text, samples.clip(-1, 1).astype(np.float32)


def through_a_speaker(dry: Samples, player: Samples, decibels: int, *names: str) -> Samples:
    """The kiosk's voice at the microphone: late by 40 to 200 ms, in a room, and as long as the
    player's clip, which is louder by `decibels`."""
    chance = _chance(*names)
    sound, level = _in_a_room(dry, chance)
    sound = np.pad(sound, (round(chance.uniform(0.04, 0.2) * RATE), len(player)))[: len(player)]
    return (sound * _rms(trimmed(player)) / level / 10 ** (decibels / 20)).astype(np.float32)


def seconds(*sounds: Samples) -> float:
    return sum(map(len, sounds)) / RATE


def hush(length: float) -> Samples:
    return (HISS * _chance("hush").standard_normal(round(length * RATE))).astype(np.float32)


def talk_in_stretches(part: Part) -> Iterator[Samples]:
    """The same talk, fifty turns at a time."""
    turns = (samples for _, samples in talk(part))
    while stretch := list(itertools.islice(turns, 50)):
        yield np.concatenate(stretch)


def _chance(*names: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(" ".join(names).encode()))


def _in_a_room(dry: Samples, chance: np.random.Generator) -> tuple[Samples, float]:
    """Three rooms in four echo for 0.15 to 0.45 s, 6 to 15 dB below the direct sound."""
    speech = dry
    if chance.random() < 0.75:
        time = np.arange(round(chance.uniform(0.15, 0.45) * RATE))
        room = chance.standard_normal(len(time)) * 10 ** (-3 * time / len(time))
        room[: RATE // 200] = 0
        room *= 10 ** (-chance.uniform(6, 15) / 20) / np.linalg.norm(room)
        room[0] = 1
        length = len(dry) + len(room)
        size = 1 << length.bit_length()
        speech = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(room, size))[:length]
    level = 10 ** (chance.uniform(-30, -18) / 20)
    return speech * level / _rms(trimmed(speech)), level


def trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > 0.03 * np.abs(samples).max())
    return samples[loud[0] : loud[-1] + 1]


def _rms(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples))))


@functools.cache
def _pink(part: Part) -> Samples:
    size = 1 << 21
    spectrum = np.fft.rfft(_chance(part.name, "pink").standard_normal(size))
    pitch = np.fft.rfftfreq(size, 1 / RATE)
    noise = np.fft.irfft(np.where(pitch < 20, 0, spectrum / np.sqrt(pitch.clip(20))))
    return noise / _rms(noise)


@functools.cache
def _babble(part: Part) -> Samples:
    """Six people at once, each saying the part's table talk without a break."""
    chance, lines = _chance(part.name, "babble"), part.lines
    talkers = []
    for talker in range(6):
        voice = part.voices[talker % len(part.voices)]
        turns = [trimmed(speak(voice, lines[i])) for i in chance.permutation(len(lines))[:80]]
        talkers.append(np.concatenate([turn / _rms(turn) for turn in turns]))
    noise = sum(talker[: min(map(len, talkers))] for talker in talkers)
    return noise / _rms(noise)
