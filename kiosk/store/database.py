"""Opening the SQLite file, and writing to it all at once or not at all."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kiosk.errors import KioskError
from kiosk.store.campaigns import FIRST_NAME, Campaigns
from kiosk.store.jobs import Jobs
from kiosk.store.journal import Journal
from kiosk.store.schema import APPLICATION_ID, FORMAT, MIGRATIONS
from kiosk.store.steps import Steps
from kiosk.store.vault import Vault


class Store:
    """One connection, for the main thread alone."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.campaigns = Campaigns(db)
        self.journal = Journal(db)
        self.steps = Steps(db)
        self.vault = Vault(db)
        self.jobs = Jobs(db)

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            store = cls(sqlite3.connect(path, isolation_level=None))
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise KioskError(f"The data folder {path.parent} cannot be used: {reason}.") from error
        try:
            store._prepare(path)
        except sqlite3.Error as error:
            store.close()
            raise KioskError(f"{path} cannot be opened: {error}.") from error
        except KioskError:
            store.close()
            raise
        return store

    def close(self) -> None:
        self.db.close()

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
        finally:
            self.db.rollback()

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self.db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def recall(self, key: str) -> bytes | None:
        row = self.db.execute("SELECT value FROM kiosk WHERE key = ?", (key,)).fetchone()
        return bytes(row[0]) if row else None

    def remember(self, key: str, value: bytes) -> None:
        if value != self.recall(key):
            self.db.execute("REPLACE INTO kiosk VALUES (?, ?)", (key, value))

    def _prepare(self, path: Path) -> None:
        version = format_of(self.db, path)
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("PRAGMA synchronous = FULL")
        if version == FORMAT:
            return
        with self.transaction():
            # Read again under the write lock: another command may just have done this.
            version = format_of(self.db, path)
            for step in MIGRATIONS[version:]:
                for statement in step.split(";"):
                    self.db.execute(statement)
            if version == 0:
                self.campaigns.create(FIRST_NAME)
            self.db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self.db.execute(f"PRAGMA user_version = {FORMAT}")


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
