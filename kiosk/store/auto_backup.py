"""Copies of the database, made and checked in the background as play goes on."""

import logging
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.files import reason, write_checked
from kiosk.store import page_changes
from kiosk.store.database import Store
from kiosk.store.faults import Damaged
from kiosk.store.images import read_still

log = logging.getLogger(__name__)

EVERY = 100  # commits between copies
RECENT = 10  # copies that are never thinned out
ALWAYS_KEPT = 3  # even if they alone exceed MOST_BYTES
MOST_BYTES = 200_000_000
WHOLE_UP_TO = 4_000_000  # bytes; of a larger database, mostly only the changes are written
MOST_CHANGED = 0.2  # the share of it past which a whole copy is made again


def copies(folders: Folders) -> list[Path]:
    """The automatic copies, newest first. They are numbered, as the clock cannot be trusted."""
    found = (
        path
        for path in folders.backups.glob("*-*")
        if re.fullmatch(rf"\d{{8}}-\d+(\.sqlite|{page_changes.SUFFIX})", path.name)
    )
    return sorted(found, key=lambda p: (_serial(p), p.suffix != ".sqlite", _commits(p)))[::-1]


def sound_copies(folders: Folders) -> Iterator[Store]:
    for path in copies(folders):
        with suppress(KioskError):
            yield Store.read(path, read_still)


def add_copy(folders: Folders, store: Store) -> None:
    """Save a checked `store` as a new copy, and only then thin out the older ones."""
    folders.backups.mkdir(exist_ok=True)
    before, data = copies(folders), store.image()
    whole = [path for path in before if path.suffix == ".sqlite"]
    serial, suffix = max(map(_serial, before), default=0) + 1, ".sqlite"
    if whole and len(data) > WHOLE_UP_TO:
        with suppress(OSError):  # a copy that cannot be read is nothing to build on
            if len(changes := page_changes.changes_from(whole[0], data)) < MOST_CHANGED * len(data):
                serial, suffix, data = _serial(whole[0]), page_changes.SUFFIX, changes
    write_checked(new := folders.backups / f"{serial:08}-{store.commits.total}{suffix}", data)
    outdated = [path for path in before if path not in (*whole, new)]
    for path in outdated + (_surplus([new, *whole]) if suffix == ".sqlite" else []):
        path.unlink()


def _serial(path: Path) -> int:
    return int(path.stem.split("-")[0])


def _commits(path: Path) -> int:
    return int(path.stem.split("-")[1])


def _surplus(paths: list[Path]) -> list[Path]:
    """The copies to delete. Past the recent ones, two are kept for each doubling of age."""
    newest, older = _serial(paths[0]), paths[RECENT:-1]
    spacing = {path: 1 << (newest - _serial(path)).bit_length() - 2 for path in older}
    surplus = [path for path in older if (_serial(path) - 1) % spacing[path]]
    size = sum(path.stat().st_size for path in paths if path not in surplus)
    # Recent copies are much alike, so they are deleted first.
    for path in paths[ALWAYS_KEPT:RECENT] + paths[: RECENT - 1 : -1]:
        if size > MOST_BYTES and path not in surplus:
            surplus.append(path)
            size -= path.stat().st_size
    return surplus


class AutoBackup:
    """Checks and copies the database on a thread, so that no turn waits for either."""

    def __init__(self, folders: Folders) -> None:
        self.damaged = False
        """True once a check has found damage. Whoever deals with it clears this."""
        self.failure = ""
        """Why the last copy could not be made, if it could not."""
        self._folders = folders
        self._thread: threading.Thread | None = None
        self._owed = False  # a milestone came while the thread was busy
        self._copied = next(map(_commits, copies(folders)), 0)

    def check(self) -> None:
        self._start(lambda store: None)

    def consider(self, commits: int, milestone: bool) -> None:
        """Start a copy if one is due. `commits` is how many the database has had."""
        self._owed |= milestone
        if self._thread and self._thread.is_alive():
            return
        due = abs(commits - self._copied) >= (1 if self._owed or not self._copied else EVERY)
        if commits and (due or (self._owed and self.failure)):
            self._copied = commits
            self._start(lambda store: add_copy(self._folders, store))
        self._owed = False

    def forget(self) -> None:
        """Another database has been loaded, so the count at the last copy means nothing."""
        self._copied = 0

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _start(self, use: Callable[[Store], None]) -> None:
        def work() -> None:
            try:
                with closing(Store.read(self._folders.database)) as store:
                    use(store)
                self.failure = ""
            except Damaged:
                self.damaged = self._folders.database.exists()
            except (OSError, KioskError) as error:
                log.warning("no automatic backup was made: %s", error)
                self.failure = reason(error).rstrip(".")

        self._thread = threading.Thread(target=work, name="backup")
        self._thread.start()
