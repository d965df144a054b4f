"""One kiosk to a data folder."""

import fcntl
import os
from pathlib import Path

from kiosk.errors import KioskError


class Lock:
    """Held on the folder itself, so it needs no write, and the system frees it after a crash."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._handle: int | None = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        except OSError as error:
            raise KioskError(
                f"The data folder {folder} cannot be used: {error.strerror}."
            ) from error
        try:
            fcntl.flock(self._handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise KioskError(
                f"Another Bound Kiosk is already using {folder}. "
                "Close it first, or choose another folder with --data."
            ) from None

    def close(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None
