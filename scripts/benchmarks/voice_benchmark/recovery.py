"""How soon the kiosk listens again after a failure."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from kiosk.app.voice_io import VoiceIO
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.play import home_expectation
from tests.support.pulse import Pulse
from tests.support.waiting import wait_until


def seconds(model: Path) -> Iterator[tuple[str, float]]:
    """Stopping the sound server stands for pulling the plug. A command must be heard after each."""
    settings = Settings(voice=VoiceSettings(model=str(model)))
    with (
        tempfile.TemporaryDirectory() as folder,
        Pulse(channels=1) as pulse,
        mock.patch.dict(os.environ, pulse.env),
        VoiceIO(settings, Folders(Path(folder)), lambda: None) as audio,
    ):

        def listening_after(began: float) -> float:
            wait_until(lambda: audio.status.listening == "wake-word", "listening")
            took = time.monotonic() - began
            pulse.say("arbiter, spark")
            wait_until(audio.poll, "a command")
            return took

        audio.expect(home_expectation())
        listening_after(0)

        killed = time.monotonic()
        audio._ear._process.kill()
        wait_until(lambda: audio.status.microphone, "the trouble")
        yield "The recognizer is killed", listening_after(killed)

        pulse.stop()
        wait_until(lambda: audio.status.microphone, "the trouble")
        plugged = time.monotonic()
        pulse.start()
        yield "The microphone comes back", listening_after(plugged)
