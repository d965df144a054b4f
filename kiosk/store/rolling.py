"""Copies of the database, made as play goes on."""

import logging
import re
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from kiosk.config.folders import Folders
from kiosk.errors import KioskError
from kiosk.store.backup import put_in_place
from kiosk.store.database import copy_database, is_sound

log = logging.getLogger(__name__)

KEPT = 10
EVERY = 100  # journal entries


def copies(folders: Folders) -> list[Path]:
    """Newest first. They are numbered, since the clock cannot be trusted."""
    found = folders.backups.glob("*.sqlite")
    return sorted((p for p in found if re.fullmatch(r"\d{8}-\d+", p.stem)), reverse=True)


def newest_good(folders: Folders) -> Path | None:
    for path in copies(folders):
        with suppress(KioskError):
            if is_sound(path):
                return path
    return None


class Rolling:
    """A thread makes each copy, so that no turn waits for one."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._thread: threading.Thread | None = None
        newest = copies(folders)[:1]
        self._copied = int(newest[0].stem.split("-")[1]) if newest else 0

    def consider(self, entries: int, milestone: bool) -> None:
        """`entries` counts all that the journal has ever been given."""
        due = abs(entries - self._copied) >= (1 if milestone or not self._copied else EVERY)
        if entries and due and not (self._thread and self._thread.is_alive()):
            self._copied = entries
            self._thread = threading.Thread(target=self._copy, args=(entries,), name="backup")
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _copy(self, entries: int) -> None:
        folder = self._folders.backups
        part = folder / "unfinished"
        try:
            folder.mkdir(exist_ok=True)
            self._discard(part)
            with closing(sqlite3.connect(self._folders.database)) as db:
                copy_database(db, part)
            # A damaged copy must never push out a good one.
            if not is_sound(part):
                raise KioskError("the database is damaged")
            older = copies(self._folders)
            serial = int(older[0].stem.split("-")[0]) + 1 if older else 1
            put_in_place(part, folder / f"{serial:08}-{entries}.sqlite")
            for path in older[KEPT - 1 :]:
                path.unlink()
        except (OSError, sqlite3.Error, KioskError) as error:
            log.warning("no rolling backup was made: %s", error)
            with suppress(OSError):
                self._discard(part)

    @staticmethod
    def _discard(part: Path) -> None:
        for path in part.parent.glob(f"{part.name}*"):
            path.unlink()
