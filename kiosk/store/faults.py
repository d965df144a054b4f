"""Telling a failing disk from a damaged file, and reading from a disk that cannot be written."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from kiosk.errors import KioskError

_UNWRITABLE = {
    sqlite3.SQLITE_FULL: "The disk is full",
    sqlite3.SQLITE_READONLY: "The disk is read-only",
    sqlite3.SQLITE_CANTOPEN: "The disk cannot be written",
    sqlite3.SQLITE_IOERR: "The disk is full or failing",
    sqlite3.SQLITE_BUSY: "Another program has locked the database",
}


class Damaged(KioskError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged. Start the kiosk or the console: it sets the file aside "
            "and offers the newest good backup."
        )


def unwritable(error: BaseException) -> str | None:
    """Why nothing can be saved, if that is what this error means."""
    return _UNWRITABLE.get(_code(error))


def is_damage(error: BaseException) -> bool:
    if isinstance(error, Damaged | msgspec.DecodeError):
        return True
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def read_only(path: Path) -> sqlite3.Connection:
    """A connection that makes no file and takes no lock. Nothing else may be writing."""
    log = path.with_name(path.name + "-wal")
    pending = log.exists() and log.stat().st_size
    how = "mode=ro&vfs=unix-none" if pending else "immutable=1"
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)
    # This keeps the log's index in memory, and not in a file beside it.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def in_memory(path: Path) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None)
    if path.exists() and path.stat().st_size:
        with closing(read_only(path)) as source:
            source.backup(copy)
    return copy


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
