"""Runs recorded sound through the listener."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from kiosk.dialog.inputs import Said
from kiosk.voice.attempt import FULL_STOP
from kiosk.voice.audio import FRAME, FRAME_SECONDS, Samples
from kiosk.voice.listener import Listener


def replay(listener: Listener, sound: Iterable[Samples]) -> Iterator[tuple[float, Said]]:
    """What is heard, with the seconds fed in by then. Silence follows the last frame."""
    silence = itertools.repeat(np.zeros(FRAME, np.float32), FULL_STOP + 1)
    for count, frame in enumerate(itertools.chain(sound, silence), 1):
        for event in listener.feed(frame):
            if isinstance(event, Said):
                yield round(count * FRAME_SECONDS, 2), event
