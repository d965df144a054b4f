"""The lock that keeps a second kiosk out of a data folder."""

import fcntl
import os
import struct
from pathlib import Path

from kiosk.common.errors import KioskError

_RECORD = struct.Struct("hhqqi4x")  # the system's struct flock


class Lock:
    """A lock on the data folder itself. It needs no write, and a crash frees it."""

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

    def flag_unsaved(self, unsaved: bool) -> None:
        """Tell other processes of unsaved turns, by a second lock, as no file can be written."""
        assert self._handle is not None
        kind = fcntl.F_RDLCK if unsaved else fcntl.F_UNLCK
        fcntl.fcntl(self._handle, fcntl.F_OFD_SETLK, _RECORD.pack(kind, 0, 0, 1, 0))

    def close(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None


def has_unsaved_turns(folder: Path) -> bool:
    """Whether a kiosk is playing in this folder, with turns that are only in its memory."""
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        held = fcntl.fcntl(handle, fcntl.F_OFD_GETLK, _RECORD.pack(fcntl.F_WRLCK, 0, 0, 1, 0))
    finally:
        os.close(handle)
    return bool(_RECORD.unpack(held)[0] != fcntl.F_UNLCK)
