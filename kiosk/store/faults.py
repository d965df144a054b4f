"""Telling a failing disk from a damaged file."""

import sqlite3
from datetime import datetime
from pathlib import Path

import msgspec

from kiosk.common.errors import KioskError
from kiosk.game.journal import Entry
from kiosk.store.campaigns import Campaigns
from kiosk.store.vault import Secret

_UNWRITABLE = {
    sqlite3.SQLITE_FULL: "The disk is full",
    sqlite3.SQLITE_READONLY: "The disk is read-only",
    sqlite3.SQLITE_CANTOPEN: "The disk cannot be written",
    sqlite3.SQLITE_IOERR: "The disk is full or failing",
    sqlite3.SQLITE_BUSY: "Another program has locked the database",
}
# What reading damaged rows can raise. msgspec's and Unicode's errors are ValueErrors.
UNREADABLE = (sqlite3.Error, ValueError, TypeError, msgspec.DecodeError)
_ENTRIES = msgspec.json.Decoder(list[Entry])


class Damaged(KioskError):
    """The database cannot be trusted until it has been rescued."""

    def __init__(self, path: Path, how: str = "damaged") -> None:
        super().__init__(
            f"{path} is {how}. Start the kiosk or the console: it offers to rescue all that "
            "can still be read, with the help of the newest good backup."
        )


def unwritable(error: BaseException) -> str | None:
    """Why nothing can be saved, if that is what this error means."""
    return _UNWRITABLE.get(_code(error))


def is_damage(error: BaseException) -> bool:
    if isinstance(error, Damaged):
        return True
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_sound(db: sqlite3.Connection) -> bool:
    """Whether every page and row can be read. It must be in the current format."""
    try:
        if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            return False
        _read_everything(db)
    except UNREADABLE as error:
        if unwritable(error):
            raise
        return False
    return True


def _read_everything(db: sqlite3.Connection) -> None:
    campaigns = Campaigns(db)
    for campaign in (campaigns.current, *campaigns.all()):
        campaigns.load(campaign.id)
    # In batches, so that the main loop seldom has to wait for this thread.
    for first in range(0, db.execute("SELECT max(id) + 1 FROM journal").fetchone()[0] or 0, 500):
        entries, times = db.execute(
            "SELECT group_concat(entry), group_concat(time, ' ') FROM journal"
            " WHERE id BETWEEN :first AND :first + 499",
            {"first": first},
        ).fetchone()
        _ENTRIES.decode(f"[{entries or ''}]")
        for time in set(times.split(" ") if times else ()):
            datetime.fromisoformat(time).astimezone()
    for (secret,) in db.execute("SELECT secret FROM vault"):
        msgspec.json.decode(secret, type=Secret)
    for (document,) in db.execute(
        "SELECT snapshot FROM steps WHERE snapshot NOT NULL UNION ALL SELECT entries FROM steps"
        " UNION ALL SELECT rewritten FROM steps"
        " UNION ALL SELECT value FROM kiosk WHERE key IN ('dialog', 'preferences')"
    ):
        msgspec.json.decode(document)
    db.execute(
        "SELECT label || kind FROM steps UNION ALL SELECT kind || state FROM jobs"
        " UNION ALL SELECT words FROM vault_drafts UNION ALL SELECT run FROM commits"
    ).fetchall()


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
