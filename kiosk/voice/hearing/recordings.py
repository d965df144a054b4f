"""The recordings of journal notes, kept because a transcript has errors."""

import errno
import io
import logging
import secrets
from pathlib import Path

import numpy as np
import soundfile

from kiosk.common.files import reason, replacing
from kiosk.voice.frames import RATE, from_pcm

log = logging.getLogger(__name__)

_NOT_KEPT = "I still write your words, but cannot keep their sound."
_MAKE_ROOM = "Move old files out of the recordings folder"


class Recordings:
    """Saves them, and never deletes one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._trouble = ""  # why the last one was not kept
        self._news: list[str] = []

    def keep(self, sound: tuple[bytes, ...], megabytes: int) -> str:
        """Gives the file's name, or "" if there is no room for it within `megabytes`."""
        if not megabytes:
            return ""
        samples, flac = from_pcm(b"".join(sound)), io.BytesIO()
        soundfile.write(flac, 0.8 * samples / max(np.abs(samples).max(), 1e-4), RATE, format="FLAC")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            # Numbered, since a Pi's clock can run backwards. Earlier releases wrote WAV.
            kept = sorted(self._folder.glob("[0-9]" * 6 + "-*"))
            size = len(flac.getvalue()) + sum(each.stat().st_size for each in kept)
            if size > megabytes * 1_000_000:
                remedy = f"{_MAKE_ROOM}, or raise voice.recordings_mb."
                return self._lose(f"The room for recordings, {megabytes} MB, is full. {remedy}")
            number = int(kept[-1].name[:6]) + 1 if kept else 1
            path = self._folder / f"{number:06}-{secrets.token_hex(3)}.flac"
            with replacing(path) as file:
                file.write(flac.getvalue())
        except OSError as error:
            log.warning("A recording was not kept: %s", error)
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                return self._lose(f"The disk is full. {_MAKE_ROOM}.")
            return self._lose(f"The recordings folder cannot be written: {reason(error)}.")
        self._trouble = ""
        return path.name

    def news(self) -> list[str]:
        """Why a recording was not kept. It is told once, until one has been kept again."""
        news, self._news = self._news, []
        return news

    def _lose(self, trouble: str) -> str:
        if trouble != self._trouble:
            self._trouble, self._news = trouble, [f"{_NOT_KEPT} {trouble}"]
        return ""
