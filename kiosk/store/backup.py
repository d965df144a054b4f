"""Everything in one zip file, and back again."""

import os
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path, PurePosixPath

from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.files import put_in_place, reason, replacing, rewind, unused, write_checked
from kiosk.store import page_changes
from kiosk.store.auto_backup import add_copy, sound_copies
from kiosk.store.carry_over import carry_over
from kiosk.store.database import Store
from kiosk.store.faults import Damaged
from kiosk.store.images import read_still
from kiosk.store.salvage import salvage

DATABASE = "kiosk.sqlite"
OWN_FILES = ("tables", "packs", "prepared")  # the folders that the players fill
_FOLDERS = (*OWN_FILES, "recordings", "paper")
_ZIP_TIMES = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)  # a Pi's clock may say 1970
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, RuntimeError)


def write_backup(
    store: Store, folders: Folders, target: Path, only: set[str] | None = None
) -> None:
    """Zip a checked `store` and the folders. `target` is replaced only after a read-back."""
    try:
        with replacing(target) as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zip_:
                _, now, _ = sorted([*_ZIP_TIMES, time.localtime()[:6]])
                zip_.writestr(zipfile.ZipInfo(DATABASE, now), store.image(), zip_.compression)
                for name in _FOLDERS:
                    for path in sorted((folders.data / name).rglob("*")):
                        if path.is_file() and _is_wanted(name, path, only):
                            inside = os.fsencode(path.relative_to(folders.data))
                            zip_.write(path, inside.decode(errors="replace"))
            rewind(file)
            if zipfile.ZipFile(file).testzip():
                raise OSError("the disk gave back something other than what was written")
    except (OSError, *ZIP_DAMAGE) as error:
        raise KioskError(f"{target} cannot be written: {reason(error)}.") from error


def _is_wanted(folder: str, path: Path, only: set[str] | None) -> bool:
    """One campaign's backup has `only` its recordings, and no slips, which hold other secrets."""
    return only is None or folder in OWN_FILES or (folder == "recordings" and path.name in only)


def restore_backup(source: Path, folders: Folders) -> Path | None:
    """Replace the database, and each folder that the backup holds. Other folders stay in play.

    Returns where the old ones were set aside, if there were any. The caller holds the data
    folder's lock. Nothing is touched until the whole backup has been checked.
    """
    for left in folders.data.glob(".restore-*"):
        shutil.rmtree(left, ignore_errors=True)
    staged = folders.data / ".restore-in-progress"
    try:
        staged.mkdir()
        with closing(_unpack(source, staged)) as store:
            carry_over(_present(folders), store)
            write_checked(staged / DATABASE, store.image())
            held = [name for name in _FOLDERS if (staged / name).exists()]
            aside = set_aside(folders, aside_folder(folders, "before-restore"), held)
            for name in (*held, DATABASE):
                put_in_place(staged / name, folders.data / name)
            # The newest automatic copy must be of this story, and not of the one set aside.
            with suppress(OSError):
                add_copy(folders, store)
    except OSError as error:
        raise KioskError(f"{source} cannot be restored: {reason(error)}.") from error
    finally:
        shutil.rmtree(staged, ignore_errors=True)
    return aside


def _present(folders: Folders) -> Store | None:
    """The database that is about to be replaced, or as much as can be known of it."""
    with suppress(KioskError):
        if folders.database.exists():
            return Store.read(folders.database)
    found = salvage(folders.database, sound_copies(folders))
    return found.store if found else None


def aside_folder(folders: Folders, why: str) -> Path:
    return unused(folders.data / f"{why}-{datetime.now():%Y-%m-%d}")


def set_aside(folders: Folders, aside: Path, also: Iterable[str] = ()) -> Path | None:
    """Move the database, with its write-ahead log, to a folder. Nothing is ever deleted."""
    names = (*also, DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm")
    present = [folders.data / name for name in names if (folders.data / name).exists()]
    for path in present:
        aside.mkdir(exist_ok=True)
        path.rename(aside / path.name)
    return aside if present else None


def _unpack(source: Path, staged: Path) -> Store:
    with source.open("rb") as file:
        zipped = file.read(16) != b"SQLite format 3\0" and source.suffix != page_changes.SUFFIX
    try:
        if zipped:
            with zipfile.ZipFile(source) as archive:
                archive.extract(DATABASE, staged)
                for name in archive.namelist():
                    parts = PurePosixPath(name).parts
                    if len(parts) > 1 and parts[0] in _FOLDERS and ".." not in parts:
                        archive.extract(name, staged)
        return Store.read(source, lambda _: read_still(staged / DATABASE if zipped else source))
    except Damaged as error:
        raise KioskError(f"{source} is damaged. Nothing was restored.") from error
    except ZIP_DAMAGE as error:
        raise KioskError(
            f"{source} is not a whole Bound Kiosk backup. Nothing was restored."
        ) from error
