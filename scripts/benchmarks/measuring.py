"""What the benchmarks and the soak share."""

import json
import os
import select
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest import mock

import platformdirs

if TYPE_CHECKING:
    from tests.support.pulse import Pulse

EXTRA_MODELS = platformdirs.user_cache_path("bound-kiosk") / "extra-models"
PATIENCE = 60.0  # seconds
NARRATION = (
    "the ferryman would not take our money and he would not tell us why",
    "we found his lantern on the far bank with the candle still burning",
    "somebody had cut the rope and left the knife standing in the post",
    "by morning the river had risen over the steps of the old church",
)


class Watched(subprocess.Popen):
    """The real program with these options, as `watched.py` runs it."""

    def __init__(self, *options: object, env: Mapping[str, str] | None = None) -> None:
        command = [sys.executable, "-P", Path(__file__).with_name("watched.py"), *map(str, options)]
        env = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1", **(env or {})}
        self._began = time.monotonic()
        super().__init__(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)

    def __exit__(self, *error: object) -> None:
        self.terminate()
        super().__exit__(*error)

    def until(self, event: str) -> tuple[float, float]:
        """Seconds from the start, by the clock and of processor time: "drawn", or "wake-word"."""
        while (news := self._next(event)).get("event") != event:
            pass
        return time.monotonic() - self._began, news["spent"]

    def order(self, line: str) -> dict[str, Any]:
        self.stdin.write(f"{line}\n".encode())
        while "event" in (news := self._next(line)):
            pass
        return news

    def _next(self, awaited: str) -> dict[str, Any]:
        if select.select([self.stdout], [], [], PATIENCE)[0] and (line := self.stdout.readline()):
            return json.loads(line)
        sys.exit(f"The kiosk did not get as far as {awaited!r}. Run: bound-kiosk doctor")


@contextmanager
def stand_ins(size: tuple[int, int] = (800, 480)) -> Iterator["Pulse"]:
    """Gives this process and its children an X server and a sound server of their own.

    It changes HOME, so find the tests' model first.
    """
    # Imported late, since a benchmark on real devices needs nothing from the tests.
    from tests.support.pulse import Pulse
    from tests.support.xvfb import Xvfb

    with Xvfb(size) as xvfb, Pulse() as pulse, mock.patch.dict(os.environ, xvfb.env | pulse.env):
        yield pulse


def p95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]
