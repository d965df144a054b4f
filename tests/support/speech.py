"""The test model, and synthetic speech for it to hear."""

import functools
import hashlib
import os
import subprocess
import tempfile
from pathlib import Path

from scripts.tools.fetch_test_model import fetch


@functools.cache
def model_path():
    return fetch()


def recording(text, voice="slt"):
    """A 16 kHz WAV file of flite saying the text."""
    folder = Path(tempfile.gettempdir(), f"bound-kiosk-speech-{os.getuid()}")
    folder.mkdir(exist_ok=True)
    path = folder / f"{voice}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.wav"
    if not path.exists():
        partial = path.with_suffix(f".{os.getpid()}")
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", partial], check=True)
        partial.rename(path)
    return path
