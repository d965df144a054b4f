"""Copying a database into memory, where it can be checked before it is written to any disk."""

import sqlite3
from contextlib import closing
from pathlib import Path

from kiosk.store import page_changes
from kiosk.store.faults import unwritable


def copy_of(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None)
    db.backup(copy)
    return copy


def read_still(path: Path) -> sqlite3.Connection:
    """A copy of a file that nobody is writing. This makes no file and takes no lock."""
    if not (path.exists() and path.stat().st_size):
        return sqlite3.connect(":memory:", isolation_level=None)
    if path.suffix == page_changes.SUFFIX:
        return from_bytes(page_changes.rebuilt(path))
    how = "mode=ro&vfs=unix-none" if _has_log(path) else "immutable=1"
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)) as source:
        # This keeps the log's index in memory, and not in a file beside it.
        source.execute("PRAGMA locking_mode = EXCLUSIVE")
        return copy_of(source)


def read_live(path: Path) -> sqlite3.Connection:
    """A copy of a database that a running kiosk may be writing."""
    # Only a writable connection deletes the -wal and -shm files that it creates.
    mode = "ro" if _has_log(path) else "rw"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)) as db:
            db.execute("BEGIN")
            db.execute("PRAGMA user_version")  # fails on a lock, where a backup would wait for ever
            return copy_of(db)
    except sqlite3.Error as error:
        if not unwritable(error):
            raise
    return read_still(path)


def to_bytes(db: sqlite3.Connection) -> bytes:
    """The database as one file that needs no write-ahead log beside it."""
    return _without_log(db.serialize())


def _without_log(image: bytes) -> bytes:
    return image[:18] + b"\1\1" + image[20:]


def from_bytes(image: bytes) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    db.deserialize(_without_log(image))
    return db


def _has_log(path: Path) -> bool:
    log = path.with_name(path.name + "-wal")
    return log.exists() and log.stat().st_size > 0
