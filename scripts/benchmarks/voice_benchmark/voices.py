"""Synthetic speakers and real recordings, as 16 kHz samples. What is slow to make is cached."""

import functools
import hashlib
import io
import os
import random
import subprocess
from pathlib import Path

import numpy as np
import platformdirs
import soundfile
import soxr

from kiosk.common.extra_models import VOICE
from kiosk.voice.frames import RATE, Samples

CACHE = platformdirs.user_cache_path("bound-kiosk") / "benchmark"
PIPER = {
    "ljspeech": "en_US/ljspeech/medium/en_US-ljspeech-medium",
    "john": "en_US/john/medium/en_US-john-medium",
    "kristin": "en_US/kristin/medium/en_US-kristin-medium",
    "norman": "en_US/norman/medium/en_US-norman-medium",
}


def speak(voice: str, text: str) -> Samples:
    """Each text has its own pace, 0.87 to 1.15 of the voice's, and pitch, within 7%."""
    chance = random.Random(f"{voice} {text}")
    stretch, pitch = chance.uniform(0.87, 1.15), chance.uniform(0.93, 1.07)
    path = CACHE / voice / f"{hashlib.sha256(text.encode()).hexdigest()[:20]}.flac"
    if not path.exists():
        # Resampling shifts the pitch and the formants; the extra stretch keeps the pace.
        samples, rate = (_piper if voice in PIPER else _flite)(voice, text, stretch * pitch)
        _save(path, soxr.resample(samples, rate * pitch, RATE))
    return soundfile.read(path, dtype="float32")[0]


def real_speech(path: Path) -> Samples:
    if path.suffix == ".g722":
        from G722 import G722

        return np.asarray(G722(RATE, 64_000).decode(path.read_bytes()), np.float32) / 32768
    return soundfile.read(path, dtype="float32")[0]


def piper_file(voice: str) -> str:
    from huggingface_hub import hf_hub_download

    hf_hub_download(VOICE.repository, f"en/{PIPER[voice]}.onnx.json", revision=VOICE.revision)
    return hf_hub_download(VOICE.repository, f"en/{PIPER[voice]}.onnx", revision=VOICE.revision)


def _save(path: Path, samples: Samples) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    soundfile.write(partial, 0.9 * samples / np.abs(samples).max(), RATE, format="FLAC")
    partial.rename(path)


def _flite(voice: str, text: str, stretch: float) -> tuple[Samples, int]:
    options = ["-voice", voice, "--setf", f"duration_stretch={stretch}", "-o", "/dev/stdout"]
    wav = subprocess.check_output(["flite", *options, "-t", text])
    return soundfile.read(io.BytesIO(wav), dtype="float32")


def _piper(voice: str, text: str, stretch: float) -> tuple[Samples, int]:
    from piper import SynthesisConfig

    chunks = list(_load_piper(voice).synthesize(text, SynthesisConfig(length_scale=stretch)))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


@functools.cache
def _load_piper(voice: str):
    import onnxruntime
    from piper import PiperVoice

    path = piper_file(voice)
    loaded = PiperVoice.load(path)
    # One thread does the same work in less processor time.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    loaded.session = onnxruntime.InferenceSession(path, options)
    return loaded
