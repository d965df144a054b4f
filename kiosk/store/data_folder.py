"""Holding the data folder for one kiosk: its lock, its backups, and rescue from damage."""

import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.files import reason, unused, write_checked
from kiosk.store import gm_lock
from kiosk.store.auto_backup import AutoBackup, add_copy, copies, sound_copies
from kiosk.store.backup import aside_folder, set_aside
from kiosk.store.carry_over import carry_over
from kiosk.store.database import Store
from kiosk.store.faults import Damaged, is_sound
from kiosk.store.lock import Lock
from kiosk.store.salvage import salvage

RETRY_SECONDS = 5.0
# A database up to this size is checked before play starts, and a larger one as play begins.
CHECKED_FIRST = 2_000_000


@dataclass(frozen=True)
class Rescue:
    """What became of a damaged or missing database."""

    news: str
    file: Path | None  # all that could be rescued, if anything could
    report: str = ""  # what is in that file


def is_lost(folders: Folders) -> bool:
    """Whether the database is missing or empty, although there are automatic copies of one."""
    path = folders.database
    return not (path.exists() and path.stat().st_size) and bool(copies(folders))


def _carry_into_new(rescued: Store | None, new: Store) -> None:
    """The phones, the lock and the numbers hold while the offer of a rescue waits."""
    with suppress(sqlite3.OperationalError):  # a full disk; the first turn deals with that
        carry_over(rescued, new)


class DataFolder:
    """The data folder, locked and open for play."""

    def __init__(self, folders: Folders) -> None:
        self.rescue: Rescue | None = None
        self._folders = folders
        self._lock = Lock(folders.data)
        self._backups = AutoBackup(folders)
        self._tried = -RETRY_SECONDS
        self._closed = False
        self._gm_lock: bytes | None = None
        try:
            self.store = self._open()
        except BaseException:
            self._lock.close()
            raise

    @property
    def damaged(self) -> bool:
        """True if a check in the background has found damage."""
        return self._backups.damaged

    @property
    def backup_failure(self) -> str:
        return self._backups.failure

    def close(self) -> str:
        """Returns a last warning, if not everything is safe on the disk."""
        if self._closed:
            return ""
        self._closed = True
        with closing(self._lock), closing(self.store):
            self._backups.wait()
            self._tried = -RETRY_SECONDS
            with suppress(sqlite3.Error):
                self.regain_disk()
                self.after_turn(milestone=True)
            self._backups.wait()
            if self.store.has_unsaved_turns:
                where = self._save_elsewhere()
                return f"{self.store.unsaved}, so the last turns were NOT saved. {where}"
        if not self.damaged:
            return ""
        # Or a short sitting might always end before the check did.
        with suppress(OSError):
            self._folders.damage_found.touch()
        return str(Damaged(self._folders.database))

    def after_turn(self, milestone: bool) -> None:
        self._lock.flag_unsaved(self.store.has_unsaved_turns)
        if not self.store.unsaved:
            # A rescue must not come back without a lock that has just been set.
            was, self._gm_lock = self._gm_lock, gm_lock.stored(self.store)
            self._backups.consider(self.store.commits.total, milestone or was != self._gm_lock)

    def leave_disk(self, why: str) -> None:
        self._backups.wait()
        self.store.leave_disk(why)

    def regain_disk(self) -> bool:
        """True when saving has just become possible again."""
        if not (self.store.unsaved or self._folders.database.exists()):
            # SQLite would go on writing to the deleted file, and all would vanish at the end.
            self.leave_disk("The database was deleted")
            self._tried = -RETRY_SECONDS
        if not self.store.unsaved or time.monotonic() - self._tried < RETRY_SECONDS:
            return False
        self._tried = time.monotonic()
        return self.store.return_to_disk()

    def check(self) -> bool:
        """Whether the database is sound. This reads all of it."""
        return is_sound(self.store.db)

    def start_afresh(self) -> None:
        """Set a database that was damaged during play aside, and open a new one."""
        self._backups.wait()
        self.store.close()
        rescued = self._rescue()
        self.store.reopen()
        _carry_into_new(rescued, self.store)

    def restore(self, rescued: Path) -> None:
        """Load the rescued file. What was played since the damage is first saved beside it."""
        self._backups.wait()
        try:
            if self.store.played():
                write_checked(unused(rescued.with_name("played-since.sqlite")), self.store.image())
        except OSError as error:
            raise KioskError(f"What was played since cannot be kept: {reason(error)}.") from error
        self.store.load_from(rescued, carry_over)
        self._backups.forget()

    def _open(self) -> Store:
        path = self._folders.database
        if path.exists() and path.stat().st_size:
            self._backups.check()
            if path.stat().st_size <= CHECKED_FIRST or self._folders.damage_found.exists():
                self._backups.wait()
        if not (self.damaged or is_lost(self._folders)):
            with suppress(Damaged):
                store = Store.open(path)
                with suppress(sqlite3.DatabaseError):
                    # If it is unplayed but backups exist, the real database was lost.
                    # "dialog" is the key under which the table's open forms are stored.
                    played = store.recall("dialog") or store.commits.total
                    if played or not copies(self._folders):
                        return store
                store.close()
        self._backups.wait()
        rescued = self._rescue()
        _carry_into_new(rescued, store := Store.open(path))
        return store

    def _rescue(self) -> Store | None:
        """Salvage what can be read, save it, and only then move the damaged file aside."""
        folders, file = self._folders, None
        news = "The database was damaged" if folders.database.exists() else "The database is gone"
        aside = aside_folder(folders, "damaged")
        try:
            found = salvage(folders.database, sound_copies(folders))
            aside.mkdir()
            if found:
                write_checked(file := aside / "rescued.sqlite", found.store.image())
                with suppress(OSError):
                    add_copy(folders, found.store)
            if set_aside(folders, aside):
                news += f". It is set aside in the folder {aside.name}"
        except OSError as error:
            with suppress(OSError):
                aside.rmdir()
            raise KioskError(
                f"{folders.database} is damaged and cannot be set aside: {reason(error)}. "
                "Make room on the disk, and start again."
            ) from error
        self._backups.damaged = False
        folders.damage_found.unlink(missing_ok=True)
        self.rescue = Rescue(f"{news}.", file, found.report if found else "")
        return found.store if found else None

    def _save_elsewhere(self) -> str:
        """Try to save unsaved turns in the temporary folder, and say what became of them."""
        with suppress(OSError):
            folder = Path(tempfile.mkdtemp(prefix="bound-kiosk-"))
            try:
                write_checked(file := folder / "unsaved.sqlite", self.store.image())
                return f"They are in {file} until the computer restarts. Restore that file."
            except OSError:
                folder.rmdir()
        return "They are lost."
