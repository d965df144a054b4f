"""From the listener's decision to the first sound of the spoken answer, in the real loop."""

import os
import tempfile
import time
from pathlib import Path
from unittest import mock

from kiosk.app.main_loop import Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.messages.hearing import Phrase
from kiosk.play import Play
from tests.support.pulse import Pulse
from tests.support.waiting import wait_until

PHRASES = ("oracle likely", "spark", "roll grant", "oracle remote", "disposition", "status")
ROUNDS = 8
WARM_UP = 15  # seconds in which the kiosk prepares its common lines


def delays(model: Path) -> list[float]:
    """Decisions are handed in as the listener's process hands them."""
    settings = Settings(voice=VoiceSettings(model=str(model)))
    with (
        # On the real disk, since each turn waits for its commit.
        tempfile.TemporaryDirectory(dir=Path.home()) as folder,
        Pulse() as pulse,
        mock.patch.dict(os.environ, pulse.env | {"SDL_VIDEODRIVER": "dummy"}),
        Play.open(Folders(Path(folder)), settings, ()) as play,
        Kiosk(play, (800, 480)) as kiosk,
    ):

        def rest(seconds: float) -> None:
            kiosk.audio.stop()
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                kiosk.step()
            pulse.wait_for_quiet(0.3)

        def delay(phrase: str) -> float:
            rest(1.5)
            pulse.onsets.clear()
            decided = time.monotonic()
            kiosk.audio._receive(Phrase(phrase))
            wait_until(lambda: kiosk.step() or pulse.onsets, "the answer")
            return pulse.onsets[0] - decided

        rest(WARM_UP)
        return [delay(phrase) for phrase in PHRASES * ROUNDS]
