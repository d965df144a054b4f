"""Making a sound database from the rows of a damaged one, with a good copy to fill the gaps."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from kiosk.game.campaign import Campaign
from kiosk.game.events import Teller
from kiosk.game.journal import Entry
from kiosk.store import format_4, images, phones
from kiosk.store.campaigns import decode, is_blank
from kiosk.store.carry_over import carry_over
from kiosk.store.database import Store
from kiosk.store.faults import UNREADABLE, is_sound
from kiosk.store.schema import FORMAT, MIGRATIONS
from kiosk.store.vault import LOST, Secret

Row = tuple[Any, ...]
Rows = dict[Any, Row]  # by primary key

_LEAF_PAGE = 0x0D  # the first byte of a page that holds a table's rows
_SCHEMA = (
    "SELECT name, replace(sql, ' ', '') FROM sqlite_master"
    " WHERE name IN ('kiosk', 'campaigns', 'journal', 'vault', 'vault_drafts', 'jobs')"
)
_NO_TIME = "2000-01-01T12:00:00+00:00"


def _text(cell: bytes) -> str:
    return cell.decode()


def _time(cell: bytes) -> str:
    datetime.fromisoformat(cell.decode()).astimezone()
    return cell.decode()


def _json(kind: Any = Any) -> Callable[[bytes], bytes]:
    def checked(cell: bytes) -> bytes:
        msgspec.json.decode(cell.decode(), type=kind)
        return cell

    return checked


def _entry(cell: bytes) -> bytes:
    """Damage may have kept a row of an older format from being migrated."""
    if "event" not in (stored := msgspec.json.decode(cell.decode(), type=dict)):
        cell = msgspec.json.encode(format_4.in_its_own_words(stored))
    return _json(Entry)(cell)


# For each table, a reader for each column, which raises if the cell is damaged.
# The steps for `undo` are left out: they could not be trusted to match the rest.
_TABLES: dict[str, tuple[Callable[[Any], Any], ...]] = {
    "kiosk": (_text, lambda cell: cell),
    "campaigns": (int, _text, int, _json(Campaign)),
    "journal": (int, int, _time, int, _text, int, _entry),
    "vault": (int, _json(Secret)),
    "vault_drafts": (int, _text),
    "jobs": (int, _text, _json(), _text),
}


@dataclass(frozen=True)
class Salvage:
    """A rescued database in memory, and what the players should know of it."""

    store: Store
    report: str


def salvage(damaged: Path, copies: Iterable[Store]) -> Salvage | None:
    """`copies` are sound, and newest first. None if there is nothing at all to rescue."""
    with closing(_open_leniently(damaged)) as db:
        found = {table: _read(db, table) for table in _TABLES}
        highest = {name.decode(errors="replace"): n for name, n in _sequences(db)}
    lossy = {table for table, (_, whole) in found.items() if not whole}
    cells = {table: rows for table, (rows, _) in found.items()}
    readable = _mended("campaigns", cells["campaigns"], {})
    if not (lossy or cells["journal"]) and all(is_blank(decode(r[3])) for r in readable.values()):
        readable = {}  # a new database, made where the real one was lost
        lossy, cells = set(_TABLES), {table: {} for table in _TABLES}
    if "journal" in lossy:
        cells["journal"] = _orphaned_entries(damaged) | cells["journal"]
    copy = next((each for each in copies if _same_story(each, cells["journal"])), None)
    if not (copy or cells["campaigns"] or cells["journal"]):
        return None
    tables = {}
    for table, rows in cells.items():
        spare = {r[0]: r for r in copy.db.execute(f"SELECT * FROM {table}")} if copy else {}
        spare.pop(phones.KEY, None)  # an older list may have a phone that was dropped since
        tables[table] = _mended(table, rows, spare)
        # Refill only tables that lost rows, and never jobs: an old one might print twice.
        if table in lossy and table != "jobs":
            tables[table] = spare | tables[table]
    if copy:
        highest["vault"] = max(highest.get("vault", 0), copy.vault.last)
    if lossy - {"journal", "jobs"}:
        tables["kiosk"].pop("dialog", None)  # the open forms, which may refer to lost rows
    notes = [_count_entries(len(tables["journal"]), "journal" in lossy)]
    if tables["campaigns"].keys() - readable.keys():
        notes.append("Characters, Contracts, foes and secrets are as in the last backup.")
    if copy and phones.paired(copy) and phones.KEY not in tables["kiosk"]:
        notes.append("Phones must be paired again.")
    store = _build(damaged, tables, highest, notes, copy)
    if is_sound(store.db):
        return Salvage(store, " ".join(notes))
    if copy is None:
        return None
    carry_over(None, copy)
    with suppress(*UNREADABLE):
        carry_over(store, copy)
    return Salvage(copy, "Only the newest good backup could be rescued.")


def _count_entries(count: int, lossy: bool) -> str:
    entries = f"The rescue has {count} journal {'entry' if count == 1 else 'entries'}."
    return entries + " Some that were written since the last backup may be missing." * lossy


def _open_leniently(path: Path) -> sqlite3.Connection:
    """A copy in memory, with text read as bytes so that a bad one spoils only its cell."""
    blank = sqlite3.connect(":memory:", isolation_level=None)
    MIGRATIONS[0](blank)  # the tables that are rescued, each where it has always started
    image = path.read_bytes() if path.is_file() else b""
    try:
        db = images.read_still(path)
        image = images.to_bytes(db)  # with the turns that were still in the log
        if db.execute(_SCHEMA).fetchall() != blank.execute(_SCHEMA).fetchall():
            raise ValueError("the list of tables is damaged")
    except UNREADABLE:
        db = images.from_bytes(_with_first_page(image, blank.serialize()))
    with suppress(*UNREADABLE, KeyError):
        if 0 < (version := db.execute("PRAGMA user_version").fetchone()[0]) < FORMAT:
            for step in MIGRATIONS[version:]:
                step(db)
    db.text_factory = bytes
    return db


def _with_first_page(image: bytes, blank: bytes) -> bytes:
    """Replace the first page, which lists the tables, with that of a blank database."""
    size = int.from_bytes(blank[16:18])
    pages = max(len(image) // size + 1, len(blank) // size)
    header = blank[:28] + pages.to_bytes(4) + blank[32:size]
    return (header + image[size:]).ljust(pages * size, b"\0")


def _read(db: sqlite3.Connection, table: str) -> tuple[Rows, bool]:
    """The rows that can be reached from either end, and whether that is all of them."""
    key = "key" if table == "kiosk" else "rowid"
    keys, whole = set(), True
    for order in ("", "DESC"):
        try:
            # One at a time, so that the keys before a bad page are kept.
            for (each,) in db.execute(f"SELECT {key} FROM {table} ORDER BY {key} {order}"):
                keys.add(each)
        except UNREADABLE:
            whole = False
    rows: Rows = {}
    wanted = "CAST(key AS BLOB)" if table == "kiosk" else "rowid"
    for each in keys:
        with suppress(*UNREADABLE):
            row = db.execute(f"SELECT * FROM {table} WHERE {wanted} = ?", (each,)).fetchone()
            rows[row[0]] = row
    return rows, whole and len(rows) == len(keys)


def _sequences(db: sqlite3.Connection) -> Iterator[tuple[bytes, int]]:
    with suppress(*UNREADABLE):
        yield from db.execute("SELECT name, seq FROM sqlite_sequence WHERE typeof(seq) = 'integer'")


def _orphaned_entries(path: Path) -> Rows:
    """Journal rows on pages that are whole, but that the damaged table no longer leads to.

    Any leaf page is a small table by itself, so SQLite can read it once it is given a name.
    """
    rows: Rows = {}
    with suppress(*UNREADABLE, OSError), closing(sqlite3.connect(":memory:")) as db:
        with closing(_open_leniently(path)) as source:
            image = images.to_bytes(source)
        size = int.from_bytes(image[16:18])
        leaves = [at // size + 1 for at in range(size, len(image), size) if image[at] == _LEAF_PAGE]
        db.deserialize(image)
        db.text_factory = bytes
        db.execute("PRAGMA writable_schema = ON")
        db.execute("DELETE FROM sqlite_master")
        db.executemany(
            "INSERT INTO sqlite_master VALUES ('table', :name, :name, :page, 'CREATE TABLE '"
            " || :name || ' (id INTEGER PRIMARY KEY, a, b, c, d, e, entry)')",
            [{"name": f"page{page}", "page": page} for page in leaves],
        )
        db.commit()
        db.execute("PRAGMA writable_schema = RESET")
        for page in leaves:
            rows |= {key: row for key, row in _read(db, f"page{page}")[0].items() if _is_entry(row)}
    return rows


def _is_entry(row: Row) -> bool:
    """Other tables' rows are on such pages too. Only the journal's have numbers just here."""
    return isinstance(row[3], int) and isinstance(row[5], int) and bool(row[6])


def _same_story(copy: Store, journal: Rows) -> bool:
    """Whether a backup's journal matches this one's.

    After a restore, older backups may hold another story, whose seals must not be mixed in.
    """
    theirs = copy.db.execute("SELECT id, CAST(time AS BLOB), entry FROM journal")
    agree = [
        (time, _words(entry)) == (journal[n][2], _words(journal[n][6]))
        for n, time, entry in theirs
        if n in journal
    ]
    # A cell or two may differ because of the damage itself.
    return agree.count(False) <= max(1, len(agree) // 50) and (len(agree) < 2 or any(agree))


def _words(entry: bytes) -> str:
    """Its ids and links may differ between two copies of one story."""
    with suppress(*UNREADABLE, AttributeError, KeyError):
        return msgspec.json.decode(_entry(entry), type=Entry).told(Teller()).in_full
    return ""


def _mended(table: str, rows: Rows, spare: Rows) -> Rows:
    """Each row with its damaged cells repaired, or taken from the same row of a good copy."""
    mended: Rows = {}
    for key, row in rows.items():
        readers = _TABLES[table]
        other = spare.get(key) or (None,) * len(readers)
        with suppress(*UNREADABLE):
            cells = tuple(_cell(table, *each) for each in zip(readers, row, other, strict=True))
            if cells[0] in ("dialog", "preferences"):
                msgspec.json.decode(cells[1])
            mended[cells[0]] = cells
    return mended


def _cell(table: str, read: Callable[[Any], Any], cell: Any, spare: Any) -> Any:
    with suppress(*UNREADABLE, AttributeError, KeyError):
        return read(cell)
    # Prefer a campaign's latest state, with a letter lost, to the backup's older one.
    if spare is None or (table == "campaigns" and read is not _text):
        with suppress(*UNREADABLE, AttributeError, KeyError):
            # Never repair a secret: a wrong one would be taken for the true one.
            return read(cell if table == "vault" else cell.decode(errors="replace").encode())
    if spare is None and read is not _time:
        raise ValueError("the cell is lost")
    return _NO_TIME if spare is None else spare


def _build(
    path: Path,
    tables: dict[str, Rows],
    highest: dict[str, int],
    notes: list[str],
    copy: Store | None,
) -> Store:
    store = Store(path, sqlite3.connect(":memory:", isolation_level=None))
    db, campaigns = store.db, tables["campaigns"]
    for number in {row[1] for row in tables["journal"].values()} - campaigns.keys():
        campaigns[number] = (number, f"Rescued {number}", 0, msgspec.json.encode(Campaign()))
        notes.append(f"Of the campaign Rescued {number}, only the journal is left.")
    with store.transaction():
        for table, rows in tables.items():
            marks = ", ".join("?" * len(_TABLES[table]))
            db.executemany(f"REPLACE INTO {table} VALUES ({marks})", rows.values())
        if tables["kiosk"].get("campaign", (0, 0))[1] not in campaigns:
            played = [tables["journal"][n][1] for n in sorted(tables["journal"])[-1:]]
            store.campaigns.select(max(played or campaigns))
        for number in campaigns:
            if not store.campaigns.identity(number):
                store.campaigns.identify(number, copy.campaigns.identity(number) if copy else "")
            say = Teller(store.campaigns.load(number).subjects())
            for row in store.journal.all(number):
                store.journal.index.add(row.id, number, row.entry, say)
        loaded = map(store.campaigns.load, campaigns)
        seals = {each.vault_row(seal): seal for each in loaded for seal in each.seals()}
        if lost := sorted(seals[row] for row in seals.keys() - tables["vault"].keys()):
            notes.append(f"Only the printed slip now holds Seal {', '.join(map(str, lost))}.")
        # Later words must not land in a row that a secret still points to.
        for number in campaigns:
            campaign = store.campaigns.load(number)
            for held in filter(None, (campaign.pack.row, *(s.row for s in campaign.secrets))):
                db.execute("INSERT OR IGNORE INTO vault_drafts VALUES (?, ?)", (held, LOST))
            if gone := [s.number for s in campaign.secrets if s.row not in tables["vault_drafts"]]:
                notes.append(f"The words of Secret {', '.join(map(str, gone))} are lost.")
        # A number that is printed on a slip must never be given to another seal.
        highest["vault"] = max([highest.get("vault", 0), *seals, *seals.values()])
        for table in ("vault", "journal"):
            db.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            last = max([highest.get(table, 0), *tables[table]])
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))
    return store
