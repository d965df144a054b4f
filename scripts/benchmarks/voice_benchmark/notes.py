"""Real passages dictated as notes, by the path of `hear --play`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile

from kiosk.app.recorded_play import RecordedPlay
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.messages.request import Line
from kiosk.play import Play
from kiosk.voice.frames import RATE
from scripts.benchmarks.voice_benchmark import corpus, real, voices
from scripts.benchmarks.voice_benchmark.systems import Models


def dictate(
    models: Models, passages: Sequence[tuple[corpus.Clip, str]], one_breath: bool
) -> tuple[object, ...]:
    """How many passages, how many were cut short or never written, and the per cent of errors."""
    opening = _opening() if one_breath else np.zeros(0)
    settings = Settings(voice=VoiceSettings(model=str(models.vosk)))
    cut, pairs = 0, []
    with (
        tempfile.TemporaryDirectory() as scratch,
        Play.open(Folders(Path(scratch), models.extra), settings) as play,
    ):
        recorded, file = RecordedPlay(play), Path(scratch, "passage.wav")
        for clip, text in passages:
            lead = round(corpus.LEAD * RATE)
            sound = np.concatenate([clip.samples[:lead], opening, clip.samples[lead:]])
            soundfile.write(file, sound, RATE)
            play.turn(Line("cancel"))
            if not one_breath:
                play.turn(Line("note"))
            turns = [(each, reply) for each, _, reply in recorded.play(file)]
            noted = [(e.fed, r.card.rows[0].text) for e, r in turns if r.card.verdict == "Noted"]
            at, words = noted[0] if noted else (0.0, "")
            cut += at < clip.end + len(opening) / RATE
            pairs.append((text, words))
    return len(pairs), cut, *real.errors(pairs)


def _opening() -> np.ndarray:
    samples = voices.speak("rms", "Arbiter, note,")
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return samples[: loud[-1]] * 0.4 / np.abs(samples).max()
