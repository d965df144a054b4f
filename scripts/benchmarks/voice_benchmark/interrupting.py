"""Telling the kiosk to stop while the microphone hears its own voice."""

import contextlib
import functools
import io
import itertools

import numpy as np
import soundfile
import soxr

from kiosk.voice.frames import FRAME, RATE, Samples
from kiosk.voice.hearing.listener import Listener
from kiosk.voice.messages import Synthesise
from kiosk.voice.speaking.synthesis import Synthesiser
from scripts.benchmarks.voice_benchmark import corpus

LINES = (
    "The die shows a six, and so a Reckoning follows at the harbour when the tide has turned "
    "again.",
    "Yes, and an opportunity: choose a cost, or ask the Oracle for a Spark before the scene is "
    "over.",
    "Your Binding says that you may never stop on a bridge, nor pause to thank anyone who helps "
    "you.",
)
BEFORE = 1.5  # seconds for which the kiosk has spoken before the player's clip starts


def obeyed(listener: Listener, part: corpus.Part, decibels: int) -> tuple[int, int]:
    """How many calls were heard rightly, of how many. `decibels` is the player over the kiosk."""
    calls = list(itertools.product(part.voices, ("stop", "pause"), LINES))
    heard = 0
    for voice, word, line in calls:
        wav, dry = _own_voice(line)
        call = corpus.command(part, voice, corpus.spoken(word, voice), "clean").samples
        call = np.pad(call, (round(BEFORE * RATE), 0))
        own = corpus.through_a_speaker(dry, call, decibels, voice, word, line)
        listener.reset()
        listener.speaking(line, wav)
        frames = (call + own)[: len(call) // FRAME * FRAME].reshape(-1, FRAME)
        heard += [said.words for frame in frames for said in listener.feed(frame)] == [word]
    return heard, len(calls)


@functools.cache
def _own_voice(line: str) -> tuple[bytes, Samples]:
    with contextlib.redirect_stdout(None):  # pyttsx3 reports each save
        wav = Synthesiser().say(Synthesise(line, 170)).wav
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return wav, soxr.resample(samples, rate, RATE)
