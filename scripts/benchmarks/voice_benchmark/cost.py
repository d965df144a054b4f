"""What the listener costs over a long evening, in a process that holds little else."""

import pickle
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kiosk.common.config.settings import VoiceSettings
from kiosk.messages.hearing import Expectation
from kiosk.play import sentence_sample
from kiosk.voice.frames import FRAME, RATE, Samples
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.hearing.recognizer import Recognizer
from kiosk.voice.messages import Listen

Turn = tuple[Expectation, Samples]


class Hour(NamedTuple):
    share: float  # of one core
    megabytes: float  # resident, the median after a turn
    peak: float  # the most ever resident


def hour_by_hour(model: Path, turns: Iterator[Turn], hours: float) -> Iterator[Hour]:
    command = [sys.executable, "-m", __name__, model]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        while hours > 0:
            seconds, processor, sizes = 0.0, 0.0, []
            while seconds < 3600 * min(hours, 1):
                pickle.dump(turn := next(turns), child.stdin)
                child.stdin.flush()
                spent, resident, peak = map(float, child.stdout.readline().split())
                seconds, processor = seconds + len(turn[1]) / RATE, processor + spent
                sizes.append(resident)
            hours -= 1
            yield Hour(processor / seconds, statistics.median(sizes), peak)


def _listen(model: Path) -> None:
    settings = VoiceSettings()
    listener = Listener(Recognizer(model), Listen(settings, Expectation(), True), sentence_sample())
    while sys.stdin.buffer.peek(1):
        expectation, samples = pickle.load(sys.stdin.buffer)
        began = time.process_time()
        listener.expect(Listen(settings, expectation, True))
        for frame in samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME):
            listener.feed(frame)
        spent = time.process_time() - began
        print(spent, _megabytes("VmRSS"), _megabytes("VmHWM"), flush=True)


def _megabytes(name: str) -> float:
    return int(Path("/proc/self/status").read_text().partition(f"{name}:")[2].split()[0]) * 1024e-6


if __name__ == "__main__":
    _listen(Path(sys.argv[1]))
