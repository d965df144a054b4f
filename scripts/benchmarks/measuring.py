"""What the benchmarks and the soak share."""

import os
import statistics
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING
from unittest import mock

if TYPE_CHECKING:
    from tests.support.pulse import Pulse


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
