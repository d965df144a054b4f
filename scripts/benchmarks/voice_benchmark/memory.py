"""The real program's memory, before and after it has had to transcribe something."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.benchmarks.voice_benchmark.systems import Models
from scripts.tools.processes import children, total_use
from tests.support.pulse import Pulse
from tests.support.xvfb import Program, Xvfb

STEPS = {
    "After phrases": ("oracle likely", "spark", "roll hard mundane"),
    "After a note": (
        "is the door locked, unlikely",
        "note, the key is made of bone and the ferryman will not say where he found it or why",
        "status",
    ),
}


def sizes(models: Models) -> Iterator[tuple[str, int, str]]:
    with tempfile.TemporaryDirectory() as data, Xvfb() as xvfb, Pulse() as pulse:
        (settings := Path(data, "settings.toml")).touch()
        options = "--data", data, "--config", settings, "--model", models.vosk
        with Program(*options, "--extra-models", models.extra, env=xvfb.env | pulse.env) as kiosk:
            pulse.wait_for_sound()
            for name, lines in STEPS.items():
                for line in lines:
                    kiosk.wait_until_listening()
                    pulse.wait_for_quiet(0.5)
                    before = pulse.sounded()
                    pulse.say(f"arbiter, {line}", "rms")
                    pulse.wait_for_sound(since=before)
                    pulse.wait_for_quiet(1)
                yield name, 1 + len(children(kiosk.pid)), f"{total_use(kiosk.pid).shared_once:.0f}"
