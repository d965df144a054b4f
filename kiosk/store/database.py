"""Opening the SQLite file, and writing to it all at once or not at all."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from kiosk.errors import KioskError
from kiosk.store.campaigns import FIRST_NAME, Campaigns
from kiosk.store.faults import Damaged, in_memory, is_damage, read_only, unwritable
from kiosk.store.jobs import Jobs
from kiosk.store.journal import Journal
from kiosk.store.schema import APPLICATION_ID, FORMAT, MIGRATIONS
from kiosk.store.steps import Steps
from kiosk.store.vault import Vault


class Store:
    """For the main thread alone. Its parts are made anew when it moves, so keep none of them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unsaved = ""
        """Why play is going on in memory, when it is."""
        self.reopen()

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            message = f"The data folder {path.parent} cannot be used: {error.strerror}."
            raise KioskError(message) from error
        return cls(path)

    def reopen(self) -> None:
        try:
            try:
                self._use(_connect(self.path))
                self.unsaved = ""
            except sqlite3.Error as error:
                if not (reason := unwritable(error)):
                    raise
                self._use(in_memory(self.path))
                self.unsaved = reason
        except (sqlite3.Error, OSError) as error:
            if is_damage(error):
                raise Damaged(self.path) from error
            raise KioskError(f"{self.path} cannot be opened: {error}.") from error

    def close(self) -> None:
        self.db.close()

    def leave_disk(self, reason: str) -> None:
        """Go on with a copy in memory."""
        self.close()
        self._use(in_memory(self.path))
        self.unsaved = reason

    def return_to_disk(self) -> bool:
        """Write all that was played in memory, if the disk will now take it."""
        with suppress(sqlite3.Error):
            with closing(_connect(self.path, wait=0)) as disk:
                # A backup would wait for ever on a lock, so make sure that there is none.
                disk.execute("BEGIN IMMEDIATE")
                disk.rollback()
                self.db.backup(disk)
            memory = self.db
            self._use(_connect(self.path))
            memory.close()
            self.unsaved = ""
        return not self.unsaved

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """These nest, and the outermost commits."""
        outermost = not self.db.in_transaction
        self.db.execute("BEGIN IMMEDIATE" if outermost else "SAVEPOINT part")
        try:
            yield
            self.db.execute("COMMIT" if outermost else "RELEASE part")
        except BaseException:
            # SQLite has already rolled back after some errors, such as a full disk.
            if self.db.in_transaction:
                self.db.execute("ROLLBACK" if outermost else "ROLLBACK TO part")
                if not outermost:
                    self.db.execute("RELEASE part")
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One steady view, while a running kiosk goes on writing."""
        self.db.execute("BEGIN")
        try:
            yield
        except Exception as error:
            if is_damage(error):
                raise Damaged(self.path) from error
            raise
        finally:
            self.db.rollback()

    def copy_to(self, path: Path) -> None:
        copy_database(self.db, path)

    def load_from(self, path: Path) -> None:
        """Replace everything with another database, in one transaction."""
        with closing(read_only(path)) as source:
            format_of(source, path)
            source.backup(self.db)
        self._use(self.db)

    def touch(self) -> None:
        """A write that changes nothing, so that a disk which takes none is known at once."""
        self.db.execute(f"PRAGMA user_version = {FORMAT}")

    def recall(self, key: str) -> bytes | None:
        row = self.db.execute("SELECT value FROM kiosk WHERE key = ?", (key,)).fetchone()
        return bytes(row[0]) if row else None

    def remember(self, key: str, value: bytes) -> None:
        if value != self.recall(key):
            self.db.execute("REPLACE INTO kiosk VALUES (?, ?)", (key, value))

    def _use(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.campaigns, self.journal, self.steps = Campaigns(db), Journal(db), Steps(db)
        self.vault, self.jobs = Vault(db), Jobs(db)
        try:
            self._migrate()
        except BaseException:
            db.close()
            raise

    def _migrate(self) -> None:
        if format_of(self.db, self.path) == FORMAT:
            return
        with self.transaction():
            # Read again under the write lock: another command may just have done this.
            version = format_of(self.db, self.path)
            for step in MIGRATIONS[version:]:
                for statement in step.split(";"):
                    self.db.execute(statement)
            if version == 0:
                self.campaigns.create(FIRST_NAME)
            self.db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self.db.execute(f"PRAGMA user_version = {FORMAT}")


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


def copy_database(db: sqlite3.Connection, path: Path) -> None:
    """To one file that needs no log beside it."""
    with closing(sqlite3.connect(path)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def is_sound(path: Path, name: Path | None = None) -> bool:
    """Whether a copy is whole. Raises KioskError, calling it `name`, if it is not ours to read."""
    try:
        with closing(read_only(path)) as db:
            whole = format_of(db, name or path) and db.execute("PRAGMA quick_check").fetchone()[0]
            campaigns = Campaigns(db)
            return whole == "ok" and all(campaigns.load(each.id) for each in campaigns.all())
    except (sqlite3.Error, OSError, msgspec.DecodeError):
        return False


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """The format version, 0 for an empty file. Refuses what this release must not touch."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        raise KioskError(f"{path} is not a Bound Kiosk database. It was left untouched.")
    if version > FORMAT:
        raise KioskError(
            f"{path} is in format {version}, from a newer Bound Kiosk; this one reads up to "
            f"format {FORMAT}. It was left untouched. Upgrade the kiosk to open it."
        )
    return version
