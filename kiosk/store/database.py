"""Opening the SQLite file, and writing to it all at once or not at all."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kiosk.common.errors import KioskError
from kiosk.common.files import reason, unused, write_checked
from kiosk.store import images
from kiosk.store.campaigns import FIRST_NAME, CampaignInfo, Campaigns, is_blank
from kiosk.store.commits import Commits
from kiosk.store.faults import UNREADABLE, Damaged, is_sound, unwritable
from kiosk.store.journal import Journal
from kiosk.store.print_queue import PrintQueue
from kiosk.store.schema import FORMAT, format_of, migrate
from kiosk.store.undo import UndoStack
from kiosk.store.vault import Vault


class Store:
    """A connection to the database, with an object for each table. Use it from one thread.

    Do not hold on to its tables: they are replaced when it reconnects.
    """

    def __init__(self, path: Path, copy: sqlite3.Connection | None = None) -> None:
        """Open the file at `path`, or use `copy` and keep `path` only for messages."""
        self.path = path
        self.unsaved = ""
        """Why play is going on in memory, when it is."""
        self._counted = True
        if copy:
            self._use(copy)
        else:
            self.reopen()

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            message = f"The data folder {path.parent} cannot be used: {error.strerror}."
            raise KioskError(message) from error
        return cls(path)

    @classmethod
    def read(
        cls, path: Path, copy: Callable[[Path], sqlite3.Connection] = images.read_live
    ) -> "Store":
        """A checked copy in memory, in the current format. The disk is left untouched."""
        with _opening(path):
            db = copy(path)
            if not format_of(db, path):
                raise Damaged(path, "empty")
            store = cls(path, db)
            if not is_sound(db):
                raise Damaged(path)
        return store

    def reopen(self) -> None:
        with _opening(self.path):
            try:
                self._use(_connect(self.path), on_disk=True)
                self.unsaved = ""
            except (sqlite3.Error, _NoCopy) as error:
                if not (why := str(error) if isinstance(error, _NoCopy) else unwritable(error)):
                    raise
                self._use(images.read_still(self.path))
                self.unsaved = why

    def close(self) -> None:
        self.db.close()

    def leave_disk(self, why: str) -> None:
        """Switch to a copy in memory, because the disk cannot be written."""
        # If the file was deleted, only this connection can still read it.
        copy = None if self.path.exists() else images.copy_of(self.db)
        self.close()
        self._use(copy or images.read_still(self.path))
        self.unsaved = why

    @property
    def has_unsaved_turns(self) -> bool:
        changed = self.db.total_changes > self._changes_at_start
        return bool(self.unsaved) and (changed or not self.path.exists())

    def return_to_disk(self) -> bool:
        """Write all that was played in memory, if the disk will now take it."""
        with suppress(sqlite3.Error, _NoCopy):
            with closing(_connect(self.path, wait=0)) as disk:
                # A backup would wait for ever on a lock, so make sure that there is none.
                disk.execute("BEGIN IMMEDIATE")
                disk.rollback()
                self._keep_old_format(disk)
                self.db.backup(disk)
            memory = self.db
            self._use(_connect(self.path))
            memory.close()
            self.unsaved = ""
        return not self.unsaved

    @contextmanager
    def transaction(self, counted: bool = True) -> Iterator[None]:
        """A transaction. They may nest, and only the outermost commits.

        It adds to `commits` if it changes anything, unless it is the kiosk's own tidying.
        """
        if outermost := not self.db.in_transaction:
            self._counted = counted
        self.db.execute("BEGIN IMMEDIATE" if outermost else "SAVEPOINT part")
        try:
            yield
            if outermost:
                self.commits.finish(self._counted)
            self.db.execute("COMMIT" if outermost else "RELEASE part")
        except BaseException:
            # SQLite has already rolled back after some errors, such as a full disk.
            if self.db.in_transaction:
                self.db.execute("ROLLBACK" if outermost else "ROLLBACK TO part")
                if not outermost:
                    self.db.execute("RELEASE part")
            raise

    def played(self) -> list[CampaignInfo]:
        """The campaigns that have anything in them."""
        return [
            each
            for each in self.campaigns.all()
            if self.journal.latest(each.id, 1) or not is_blank(self.campaigns.load(each.id))
        ]

    def image(self) -> bytes:
        """The whole database, as the bytes of a file."""
        return images.to_bytes(self.db)

    def load_from(
        self, path: Path, prepare: Callable[["Store", "Store"], None] | None = None
    ) -> None:
        """Replace everything with another database, in one transaction.

        `prepare` is first given this store and the other.
        """
        with closing(Store.read(path, images.read_still)) as source:
            if prepare:
                prepare(self, source)
            source.db.backup(self.db)
        self._use(self.db)
        self._changes_at_start = -1

    def touch(self) -> None:
        """Begin starting up: write, to find out at once if the disk is unwritable.

        Starting is no change, so this transaction is not counted.
        """
        self._counted = False
        self.db.execute(f"PRAGMA user_version = {FORMAT}")

    def recall(self, key: str) -> bytes | None:
        row = self.db.execute("SELECT value FROM kiosk WHERE key = ?", (key,)).fetchone()
        return bytes(row[0]) if row else None

    def remember(self, key: str, value: bytes) -> None:
        if value != self.recall(key):
            self.db.execute("REPLACE INTO kiosk VALUES (?, ?)", (key, value))

    def _use(self, db: sqlite3.Connection, on_disk: bool = False) -> None:
        self.db = db
        self.campaigns, self.journal, self.undo = Campaigns(db), Journal(db), UndoStack(db)
        self.vault, self.jobs = Vault(db), PrintQueue(db)
        try:
            if on_disk:
                self._keep_old_format(db)
            if (version := format_of(db, self.path)) != FORMAT:
                db.execute("BEGIN IMMEDIATE")
                migrate(db, version)
                if version == 0:
                    self.campaigns.create(FIRST_NAME)
                db.execute("COMMIT")
            self.commits = Commits(db)
        except BaseException:
            db.close()
            raise
        self._changes_at_start = db.total_changes

    def _keep_old_format(self, disk: sqlite3.Connection) -> None:
        """Copy a database before it is migrated, so that the older release can still open it."""
        version = format_of(disk, self.path)
        if 0 < version < FORMAT:
            target = self.path.parent / "backups" / f"format-{version}.sqlite"
            try:
                target.parent.mkdir(exist_ok=True)
                image = images.to_bytes(disk)
                if not (target.exists() and target.read_bytes() == image):
                    write_checked(unused(target), image)
            except OSError as error:
                raise _NoCopy(f"The disk has no room for an upgrade: {reason(error)}") from error


class _NoCopy(Exception):
    """The copy that must come before a migration could not be written."""


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    """Turn whatever opening a database raises into a message that names the cause."""
    try:
        yield
    except (*UNREADABLE, KeyError, OSError) as error:
        if isinstance(error, OSError) or unwritable(error):
            raise KioskError(f"{path} cannot be opened: {reason(error)}.") from error
        raise Damaged(path) from error


def _connect(path: Path, wait: float = 3) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=wait, isolation_level=None)
    try:
        format_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
    except BaseException:
        db.close()
        raise
    return db
