"""Everything in one zip file, and back again."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from datetime import datetime
from itertools import count
from pathlib import Path, PurePosixPath

from kiosk.config.folders import Folders
from kiosk.errors import KioskError
from kiosk.store.database import Store, is_sound

_DATABASE = "kiosk.sqlite"
_FOLDERS = ("tables", "prepared", "recordings", "paper")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, RuntimeError)


def write_backup(store: Store, folders: Folders, target: Path) -> None:
    """The target appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
            copy, part = Path(scratch, _DATABASE), Path(scratch, "backup.zip")
            store.copy_to(copy)
            with zipfile.ZipFile(
                part, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as archive:
                archive.write(copy, _DATABASE)
                for name in _FOLDERS:
                    for path in sorted((folders.data / name).glob("*")):
                        if path.is_file():
                            archive.write(
                                path, f"{name}/{os.fsencode(path.name).decode(errors='replace')}"
                            )
            put_in_place(part, target)
    except (OSError, sqlite3.Error) as error:
        raise KioskError(f"{target} cannot be written: {reason(error)}.") from error


def restore_backup(source: Path, folders: Folders) -> Path | None:
    """Replace what the data folder holds, and return where that was set aside, if anywhere.

    The caller holds the folder's lock. Nothing is touched until the whole backup has been checked.
    """
    try:
        with tempfile.TemporaryDirectory(dir=folders.data, prefix=".restore-") as scratch:
            staged = Path(scratch)
            _unpack(source, staged)
            if not is_sound(staged / _DATABASE, source):
                raise KioskError(f"{source} is damaged. Nothing was restored.")
            aside = set_aside(folders, "before-restore", _FOLDERS)
            for path in sorted(staged.iterdir(), key=lambda each: each.name == _DATABASE):
                put_in_place(path, folders.data / path.name)
    except OSError as error:
        raise KioskError(f"{source} cannot be restored: {reason(error)}.") from error
    return aside


def set_aside(folders: Folders, why: str, also: tuple[str, ...] = ()) -> Path | None:
    """Move the database, with its write-ahead log, to a new folder. Nothing is ever deleted."""
    names = (*also, _DATABASE, f"{_DATABASE}-wal", f"{_DATABASE}-shm")
    present = [folders.data / name for name in names if (folders.data / name).exists()]
    if not present:
        return None
    aside = unused(folders.data / f"{why}-{datetime.now():%Y-%m-%d}")
    aside.mkdir()
    for path in present:
        path.rename(aside / path.name)
    return aside


def unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(each for each in names if not each.exists())


def put_in_place(part: Path, target: Path) -> None:
    """A rename that survives a power cut."""
    _sync(part)
    part.replace(target)
    _sync(target.parent)


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _unpack(source: Path, staged: Path) -> None:
    with source.open("rb") as file:
        if file.read(16) == b"SQLite format 3\0":
            shutil.copyfile(source, staged / _DATABASE)
            return
    try:
        with zipfile.ZipFile(source) as archive:
            archive.extract(_DATABASE, staged)
            for name in archive.namelist():
                parts = PurePosixPath(name).parts
                if len(parts) == 2 and parts[0] in _FOLDERS:
                    archive.extract(name, staged)
    except _DAMAGE as error:
        raise KioskError(
            f"{source} is not a whole Bound Kiosk backup. Nothing was restored."
        ) from error
