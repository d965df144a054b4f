"""The format of the database, and the steps that bring an older one up to date."""

import hashlib
import json
import sqlite3
from collections.abc import Callable
from pathlib import Path

from kiosk.common.errors import KioskError
from kiosk.store import format_4

APPLICATION_ID = 0x424E444B  # "BNDK"

_FIRST_TABLES = (
    "CREATE TABLE kiosk (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
    """CREATE TABLE campaigns (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        archived INTEGER NOT NULL DEFAULT 0,
        snapshot BLOB NOT NULL
    )""",
    """CREATE TABLE journal (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        campaign INTEGER NOT NULL REFERENCES campaigns,
        time TEXT NOT NULL,
        struck INTEGER NOT NULL DEFAULT 0,
        kind TEXT NOT NULL,
        session INTEGER NOT NULL,
        entry BLOB NOT NULL
    )""",
    "CREATE INDEX journal_order ON journal (campaign, id)",
    "CREATE INDEX journal_kinds ON journal (campaign, kind, id)",
    "CREATE INDEX journal_sessions ON journal (campaign, session, id)",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        campaign INTEGER NOT NULL REFERENCES campaigns,
        label TEXT NOT NULL,
        kind TEXT NOT NULL,
        snapshot BLOB,
        entries BLOB NOT NULL
    )""",
    "CREATE INDEX steps_order ON steps (campaign, id)",
    "CREATE TABLE vault (number INTEGER PRIMARY KEY AUTOINCREMENT, secret BLOB NOT NULL)",
    "CREATE TABLE vault_drafts (id INTEGER PRIMARY KEY, words TEXT NOT NULL)",
    """CREATE TABLE jobs (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        slip BLOB NOT NULL,
        state TEXT NOT NULL
    )""",
)


def _make_tables(db: sqlite3.Connection) -> None:
    for statement in _FIRST_TABLES:
        db.execute(statement)


def _number_threads_and_people(db: sqlite3.Connection) -> None:
    """Give threads and people the numbers that format 1 last showed, and new fields."""
    for campaign, snapshot in db.execute("SELECT id, snapshot FROM campaigns").fetchall():
        steps = db.execute(
            "SELECT 'steps', id, snapshot FROM steps WHERE campaign = ? AND snapshot NOT NULL",
            (campaign,),
        ).fetchall()
        numbers: dict[str, dict[int, int]] = {"threads": {}, "people": {}}
        for table, row, stored in [("campaigns", campaign, snapshot), *steps]:
            state = json.loads(stored)
            for kind, given in numbers.items():
                for each in sorted(state[kind], key=lambda each: each.get("closed", False)):
                    each["number"] = given.setdefault(each["id"], len(given) + 1)
            for person in state["people"]:
                person |= {"role": "", "aliases": [], "fate": ""}
            state["last_thread"], state["last_person"] = map(len, numbers.values())
            state["vault_rows"] = {}
            # Byte for byte as a turn writes it, so that the first turn sees no change.
            text = json.dumps(state, ensure_ascii=False, separators=(",", ":"))
            db.execute(f"UPDATE {table} SET snapshot = ? WHERE id = ?", (text.encode(), row))


def _index_the_journal(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE steps ADD COLUMN rewritten BLOB NOT NULL DEFAULT x'5b5d'")
    db.execute(
        "CREATE VIRTUAL TABLE journal_words"
        " USING fts5(tags, words, tokenize = 'porter unicode61 remove_diacritics 2')"
    )
    for row, campaign, stored in db.execute("SELECT id, campaign, entry FROM journal").fetchall():
        entry = json.loads(stored)
        first = 0 if entry["kind"] in ("fight", "outcome") else 1
        words = [entry["text"], *(each for pair in entry["details"] for each in pair[first:])]
        db.execute(
            "INSERT INTO journal_words (rowid, tags, words) VALUES (?, ?, ?)",
            (row, f"c{campaign} {entry['kind']}", " ".join(words)),
        )


def _to_format_2(db: sqlite3.Connection) -> None:
    _number_threads_and_people(db)
    _index_the_journal(db)


def _to_format_3(db: sqlite3.Connection) -> None:
    """Add the fields of the GM and of packs. Older snapshots for `undo` take the defaults."""
    for campaign, snapshot in db.execute("SELECT id, snapshot FROM campaigns").fetchall():
        state = json.loads(snapshot) | {"foes": [], "secrets": [], "last_secret": 0}
        state |= {"setting": {}, "boxes": {}, "boons": [], "used": {}}
        if state["fight"]:
            state["fight"]["holding"] = {}
        text = json.dumps(state, ensure_ascii=False, separators=(",", ":"))
        db.execute("UPDATE campaigns SET snapshot = ? WHERE id = ?", (text.encode(), campaign))


def _count_commits(db: sqlite3.Connection) -> None:
    db.execute(
        """CREATE TABLE commits (
            campaign INTEGER NOT NULL,
            run TEXT NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (campaign, run)
        ) WITHOUT ROWID"""
    )
    # More than the journal's entries, by which the automatic copies were counted until now.
    db.execute(
        "INSERT INTO commits SELECT 0, '', count(*)"
        " + (SELECT total(seq) FROM sqlite_sequence WHERE name = 'journal') FROM campaigns"
    )


def _identify_campaigns(db: sqlite3.Connection) -> None:
    """By how each began, so that a campaign and its old backups come out the same."""
    taken = set()
    for campaign, snapshot in db.execute("SELECT id, snapshot FROM campaigns").fetchall():
        # A rescue takes this step too, and its index may be what is damaged.
        first = db.execute(
            "SELECT time, entry FROM journal NOT INDEXED WHERE campaign = ? ORDER BY id LIMIT 1",
            (campaign,),
        ).fetchone()
        start = (first[0], json.loads(first[1])["text"]) if first else json.loads(snapshot)
        identity = hashlib.sha256(json.dumps(start).encode()).hexdigest()[:16]
        identity += f"/{campaign}" * (identity in taken)
        taken.add(identity)
        db.execute("REPLACE INTO kiosk VALUES (?, ?)", (f"identity {campaign}", identity.encode()))


def _to_format_4(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE steps ADD COLUMN extras BLOB NOT NULL DEFAULT x'7b7d'")
    db.execute("ALTER TABLE steps ADD COLUMN undone INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE kiosk SET key = 'dialog' || substr(key, 5) WHERE key GLOB 'desk*'")
    _count_commits(db)
    _identify_campaigns(db)
    format_4.type_the_journal(db)
    format_4.name_the_roller(db)


# Step n takes a database from format n to format n + 1. A released step never changes, so
# it must not use the game's classes, which may.
MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (
    _make_tables,
    _to_format_2,
    _to_format_3,
    _to_format_4,
)

FORMAT = len(MIGRATIONS)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """The caller holds a transaction, so that all steps are taken or none."""
    for step in MIGRATIONS[version:]:
        step(db)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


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
    # The kiosk makes neither, and a stranger's file could hang it with them.
    if db.execute("SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')").fetchone():
        raise KioskError(f"{path} has been altered by another program. It was left untouched.")
    return version
