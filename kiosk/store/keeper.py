"""Holding the data folder for one kiosk: its lock, its backups, and rescue from damage."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from kiosk.config.folders import Folders
from kiosk.errors import KioskError
from kiosk.store.backup import reason, set_aside, unused
from kiosk.store.database import Store
from kiosk.store.faults import Damaged
from kiosk.store.lock import Lock
from kiosk.store.rolling import Rolling, copies, newest_good

RETRY_SECONDS = 5.0


@dataclass(frozen=True)
class Rescue:
    """A damaged database was set aside in `folder`, beside the newest good backup, if any."""

    folder: Path
    backup: Path | None


class Keeper:
    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._lock = Lock(folders.data)
        self._rolling = Rolling(folders)
        self._tried = -RETRY_SECONDS
        self.rescue: Rescue | None = None
        try:
            self.store = self._open()
        except BaseException:
            self._lock.close()
            raise

    def close(self) -> None:
        with closing(self._lock), closing(self.store):
            self._rolling.wait()
            with suppress(sqlite3.Error):
                if self.store.unsaved:
                    self.store.return_to_disk()
                self.after_turn(milestone=True)
            self._rolling.wait()

    def after_turn(self, milestone: bool) -> None:
        if not self.store.unsaved:
            self._rolling.consider(self.store.journal.written(), milestone)

    def leave_disk(self, why: str) -> None:
        self._rolling.wait()
        self.store.leave_disk(why)

    def regain_disk(self) -> bool:
        """True when saving has just become possible again."""
        if not self.store.unsaved or time.monotonic() - self._tried < RETRY_SECONDS:
            return False
        self._tried = time.monotonic()
        return self.store.return_to_disk()

    def start_afresh(self) -> None:
        """After damage found in the middle of play."""
        self._rolling.wait()
        self.store.close()
        self._set_aside()
        self.store.reopen()

    def restore(self, backup: Path) -> None:
        """Whatever has been played since the damage is kept beside the backup."""
        self._rolling.wait()
        if self.store.journal.written():
            self.store.copy_to(unused(backup.with_name("played-since.sqlite")))
        self.store.load_from(backup)

    def _open(self) -> Store:
        path = self._folders.database
        # SQLite would take a file that has lost all its bytes for a new one.
        emptied = path.is_file() and not path.stat().st_size and copies(self._folders)
        if not emptied:
            with suppress(Damaged):
                return Store.open(path)
        self._set_aside()
        return Store.open(path)

    def _set_aside(self) -> None:
        good = newest_good(self._folders)
        try:
            folder = set_aside(self._folders, "damaged")
            assert folder
            # Among the rolling ten, new copies would in time push it out.
            kept = Path(shutil.copy2(good, folder / "backup.sqlite")) if good else None
        except OSError as error:
            raise KioskError(
                f"{self._folders.database} is damaged and cannot be set aside: {reason(error)}."
            ) from error
        self.rescue = Rescue(folder, kept)
