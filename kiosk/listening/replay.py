"""Runs recorded sound through the listener."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from kiosk.listening.listener import Listener
from kiosk.listening.utterance_tracker import FULL_STOP
from kiosk.messages.inputs import Said
from kiosk.sound.frames import FRAME, FRAME_SECONDS, Samples


def replay(listener: Listener, sound: Iterable[Samples]) -> Iterator[tuple[float, Said]]:
    """What is heard, with the seconds fed in by then. Silence follows the last frame."""
    silence = itertools.repeat(np.zeros(FRAME, np.float32), FULL_STOP + 1)
    for count, frame in enumerate(itertools.chain(sound, silence), 1):
        for event in listener.feed(frame):
            if isinstance(event, Said):
                yield round(count * FRAME_SECONDS, 2), event
