"""Playing sound through pygame.mixer. The card stays open, as HDMI clips sound on waking."""

import contextlib
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import pygame
import pygame.mixer  # which `screen` puts off
from pygame._sdl2 import audio as sdl_audio

from kiosk.common.errors import KioskError
from kiosk.voice.messages import Cue
from kiosk.voice.speaking.alsa import converting_outputs
from kiosk.voice.speaking.cues import cue_samples

RATE = 22_050  # what both synthesisers make
BUFFER = 256  # 12 ms


def speakers() -> list[str]:
    if pygame.mixer.get_init():
        return list(sdl_audio.get_audio_device_names(False))
    _open(None)
    try:
        return speakers()
    finally:
        pygame.mixer.quit()


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """Silence standard error, where ALSA writes eight lines at each try with no sound card."""
    with contextlib.ExitStack() as stack, Path(os.devnull).open("wb") as nowhere:
        with contextlib.suppress(OSError):  # standard error may be closed
            stack.callback(os.close, kept := os.dup(2))
            stack.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


@contextlib.contextmanager
def _as_default(alsa_device: str) -> Iterator[None]:
    """Set AUDIODEV for a moment, the only way to give SDL an ALSA device's name."""
    before = os.environ.get("AUDIODEV")
    os.environ["AUDIODEV"] = alsa_device
    try:
        yield
    finally:
        if before is None:
            del os.environ["AUDIODEV"]
        else:
            os.environ["AUDIODEV"] = before


def _open(device: str | None, alsa_device: str | None = None) -> None:
    try:
        with _hushed(), _as_default(alsa_device) if alsa_device else contextlib.nullcontext():
            named = None if alsa_device else device
            pygame.mixer.init(RATE, -16, 1, BUFFER, devicename=named, allowedchanges=0)
    except (pygame.error, NotImplementedError) as error:
        problem = f"The speaker '{device}' cannot be opened." if device else "No speaker was found."
        raise KioskError(problem) from error


def _choose(name: str) -> tuple[str | None, str | None]:
    """SDL's name for the speaker and, if it is a raw sound card, the ALSA device to open."""
    if not name:
        return None, None
    with _hushed():
        cards = converting_outputs()
    try:
        names = speakers()
    except KioskError:
        # SDL lists devices only while one is open, and the default may be the broken one.
        names = list(cards) or [name]
    matches = [found for found in names if name.casefold() in found.casefold()]
    if not matches:
        raise KioskError(f"No speaker is called '{name}'.")
    chosen = min(matches, key=len)
    return chosen, cards.get(chosen)


class Mixer:
    """The open speaker, with a channel each for speech and cues. `name` may be partial."""

    def __init__(self, name: str) -> None:
        pygame.mixer.quit()
        _open(*_choose(name))
        self._speech = pygame.mixer.Channel(0)
        self._chimes = pygame.mixer.Channel(1)
        self._cues = {c: pygame.mixer.Sound(buffer=cue_samples(c, RATE)) for c in get_args(Cue)}

    @property
    def busy(self) -> bool:
        return self._speech.get_busy()

    def play(self, sound_file: bytes, volume: int) -> None:
        try:
            sound = pygame.mixer.Sound(file=io.BytesIO(sound_file))
        except pygame.error as error:
            raise KioskError("That recording is damaged.") from error
        sound.set_volume(_gain(volume))
        self._speech.play(sound)

    def cue(self, cue: Cue, volume: int) -> None:
        self._cues[cue].set_volume(_gain(volume))
        self._chimes.play(self._cues[cue])

    def stop(self) -> None:
        self._speech.stop()

    def close(self) -> None:
        pygame.mixer.quit()


def _gain(volume: int) -> float:
    """Squared, so that equal steps sound roughly equal."""
    return max((volume / 100) ** 2, 1 / 128) if volume else 0
