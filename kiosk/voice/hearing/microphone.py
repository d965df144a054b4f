"""The microphone, through PortAudio."""

import contextlib
import time
from collections.abc import Callable
from typing import Any

from kiosk.common.errors import KioskError
from kiosk.voice.frames import FRAME_SECONDS, Converter, Samples

# An unplugged microphone raises nothing: its blocks just stop.
STALL = 1.5
# The most that counts between two looks. In a longer gap, this process was not running either.
LOOK = 0.3


def microphones() -> list[str]:
    return [device["name"] for device in _inputs()]


class Microphone:
    """Calls `deliver` with frames, from PortAudio's thread. `name` is any part of its name."""

    def __init__(self, name: str, deliver: Callable[[Samples], None]) -> None:
        portaudio = _portaudio()
        device = _choose(name)
        # USB microphones often refuse any rate but their own.
        rate = device["default_samplerate"]
        converter = Converter(rate)
        self._silent = 0.0  # seconds

        def take(block: Samples, *_: object) -> None:
            self._silent = 0.0
            deliver(converter.convert(block))

        try:
            self._stream = portaudio.InputStream(
                device=device["index"],
                samplerate=rate,
                channels=min(device["max_input_channels"], 2),
                blocksize=round(rate * FRAME_SECONDS),
                dtype="float32",
                callback=take,
            )
            self._stream.start()
        except portaudio.PortAudioError as error:
            raise KioskError(f"The microphone '{device['name']}' cannot be opened.") from error
        self._looked = time.monotonic()

    @property
    def stalled(self) -> bool:
        """Look at least every `LOOK` seconds."""
        before, self._looked = self._looked, time.monotonic()
        self._silent += min(self._looked - before, LOOK)
        return self._silent > STALL

    def close(self) -> None:
        self._stream.close(ignore_errors=True)


def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise KioskError("The kiosk cannot listen until libportaudio2 is installed.") from error
    except Exception as error:  # importing starts PortAudio, whose error class is not yet to hand
        raise KioskError("No microphone was found.") from error
    return sounddevice


def _inputs() -> list[dict[str, Any]]:
    portaudio = _portaudio()
    # PortAudio looks for devices only when it starts.
    with contextlib.suppress(portaudio.PortAudioError):
        portaudio._terminate()
    try:
        portaudio._initialize()
        return [device for device in portaudio.query_devices() if device["max_input_channels"]]
    except portaudio.PortAudioError:
        return []


def _choose(name: str) -> dict[str, Any]:
    found = _inputs()
    if not found:
        raise KioskError("No microphone was found.")
    if not name:
        # A Pi's default card has no input, so a USB microphone is often not the default.
        default = _portaudio().default.device[0]
        return next((device for device in found if device["index"] == default), found[0])
    matches = [device for device in found if name.casefold() in device["name"].casefold()]
    if not matches:
        raise KioskError(f"No microphone is called '{name}'.")
    return min(matches, key=lambda device: len(device["name"]))
