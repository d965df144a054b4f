"""The recordings of journal notes, kept because a transcript has errors."""

import logging
import secrets
from pathlib import Path

import numpy as np
import soundfile

from kiosk.sound.frames import RATE, from_pcm

log = logging.getLogger(__name__)


def keep(sound: tuple[bytes, ...], folder: Path, megabytes: int) -> str:
    """Saves a recording and deletes the oldest beyond the quota. Gives its name, or "" if lost."""
    if not megabytes:
        return ""
    samples = from_pcm(b"".join(sound))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Numbered, since a Pi's clock can run backwards; and never the name of a deleted one.
        kept = sorted(folder.glob("[0-9]" * 6 + "-*.wav"))
        number = int(kept[-1].name[:6]) + 1 if kept else 1
        path = folder / f"{number:06}-{secrets.token_hex(3)}.wav"
        with path.open("wb") as file:
            soundfile.write(file, 0.8 * samples / np.abs(samples).max(), RATE, format="WAV")
        size = sum(each.stat().st_size for each in (*kept, path))
        for oldest in (*kept, path):
            if size > megabytes * 1_000_000:
                size -= oldest.stat().st_size
                oldest.unlink()
    except (OSError, soundfile.LibsndfileError) as error:
        log.warning("A recording was not kept: %s", error)
        return ""
    return path.name if path.exists() else ""
