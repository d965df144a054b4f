"""How long this computer takes over each job. Each runs as a probe, on made-up input."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError

if TYPE_CHECKING:
    from kiosk.voice.frames import Samples

_SENTENCE = "The ferryman would not take our money, and he would not tell us why."
_ENOUGH = 5.0  # seconds of runs, after which a slow machine is spared any more
_TURNS = ("oracle likely", "spark", "roll mundane", "status", "help", "disposition")


class Timing(Struct, frozen=True):
    """What was measured. `load` is processor seconds for each second of speech: over 1 lags."""

    words: str
    load: float = 0.0


def draw(settings: Settings, folders: Folders) -> Timing:
    from kiosk.display.panel import Panel
    from kiosk.display.screen.frame_state import FrameState
    from kiosk.display.screen.window import Window
    from kiosk.messages.request import Line
    from kiosk.play import Play

    os.environ["SDL_VIDEODRIVER"] = "dummy"  # the kiosk may have the screen
    window, turns, frames = Window((800, 480)), [], []
    # In the data folder, so that each turn waits for the real card.
    place = folders.data if os.access(folders.data, os.W_OK) else None
    with (
        tempfile.TemporaryDirectory(dir=place) as scratch,
        Play.open(Folders(Path(scratch), folders.extra_models), Settings()) as play,
    ):
        panel = Panel(play.menu)
        for line in _TURNS * 5:
            began = time.perf_counter()
            panel.show(play.turn(Line(line)))
            turns.append((played := time.perf_counter()) - began)
            window.draw(FrameState(panel.view), 0)
            frames.append(time.perf_counter() - played)
            play.turn(Line("cancel"))
    return Timing(f"A card at 800×480, in memory: {spread(frames)}. A saved turn: {spread(turns)}.")


def hear(settings: Settings, folders: Folders) -> Timing:
    from kiosk.play import home_expectation, sentence_sample
    from kiosk.voice.frames import FRAME, RATE
    from kiosk.voice.hearing.listener import Listener
    from kiosk.voice.hearing.model import model_folder
    from kiosk.voice.hearing.recognizer import Recognizer
    from kiosk.voice.messages import Listen

    speech, began = _speech(), time.perf_counter()
    orders = Listen(settings.voice, home_expectation(), True)
    listener = Listener(Recognizer(model_folder(settings.voice)), orders, sentence_sample())

    def listen() -> float:
        listener.reset()
        listener.talk(True)
        for frame in speech.reshape(-1, FRAME):
            listener.feed(frame)
        listener.talk(False)
        for frame in speech.reshape(-1, FRAME)[:50] * 0:
            listener.feed(frame)
        return len(speech) / RATE

    return _against_speech(listen, began)


def transcribe(settings: Settings, folders: Folders) -> Timing:
    from kiosk.voice.frames import RATE, to_pcm
    from kiosk.voice.hearing.moonshine import Moonshine

    speech, began = _speech(), time.perf_counter()
    model = Moonshine(folders.extra_models)
    # It remembers a sound that it has heard, so each run gets a slightly shorter one.
    starts = iter(range(10))

    def write() -> float:
        model.transcribe(to_pcm(speech[next(starts) :]))
        return len(speech) / RATE

    return _against_speech(write, began)


def speak(settings: Settings, folders: Folders) -> Timing:
    return _speak("")


def speak_naturally(settings: Settings, folders: Folders) -> Timing:
    from msgspec.structs import replace

    from kiosk.voice.speaking.voices import piper_voice

    if not (voice := piper_voice(replace(settings.speech, natural=True), folders.extra_models)):
        raise KioskError("It is not installed.")
    return _speak(voice)


def spread(seconds: list[float] | tuple[float, ...]) -> str:
    median, slowest = statistics.median(seconds) * 1000, max(seconds) * 1000
    return f"median {median:.1f} ms, slowest {slowest:.0f} ms, of {len(seconds)}"


def _speak(voice: str) -> Timing:
    import io

    import soundfile

    began = time.perf_counter()
    say = _synthesiser(voice)
    say("Yes.")
    return _against_speech(lambda: soundfile.info(io.BytesIO(say(_SENTENCE))).duration, began)


def _synthesiser(voice: str) -> Callable[[str], bytes]:
    from kiosk.voice.messages import Synthesise
    from kiosk.voice.speaking.synthesis import Synthesiser

    synthesiser = Synthesiser()

    def say(text: str) -> bytes:
        if not (said := synthesiser.say(Synthesise(text, 170, voice))).wav:
            raise KioskError(said.trouble or "It made no sound.")
        return said.wav

    return say


def _speech() -> "Samples":
    """The sentence, in espeak-ng's voice."""
    import numpy as np

    from kiosk.voice.frames import read_frames

    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(_synthesiser("")(_SENTENCE))
        return np.concatenate([*read_frames(Path(file.name))])


def _against_speech(work: Callable[[], float], began: float) -> Timing:
    """The best of a few runs. `work` gives the length of its speech, and loading `began` then."""
    loaded = time.perf_counter() - began
    runs: list[tuple[float, float, float]] = []
    while len(runs) < 3 and sum(took for _, took, _ in runs) < _ENOUGH:
        wall, processor = time.perf_counter(), time.thread_time()
        length = work()
        # By the processor's time, so that a busy moment is not taken for a slow machine.
        runs.append(((time.thread_time() - processor) / length, time.perf_counter() - wall, length))
    load, took, length = min(runs)
    words = f"{took:.2f} s for {length:.1f} s of synthetic speech."
    return Timing(f"{words} It loads in {loaded:.1f} s.", load)
