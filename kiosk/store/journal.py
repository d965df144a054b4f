"""The journal: rows in the order they were written, whatever the clock says."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec

from kiosk.game.events import Teller
from kiosk.game.journal import Entry
from kiosk.store.search import SearchIndex

_DECODER = msgspec.json.Decoder(Entry)


@dataclass(frozen=True)
class JournalRow:
    """A stored entry, with its id, its time, and whether `undo` has struck it out."""

    id: int
    time: str
    struck: bool
    entry: Entry

    @property
    def date(self) -> str:
        """The local day."""
        return datetime.fromisoformat(self.time).astimezone().date().isoformat()


class Journal:
    """The `journal` table, which holds every campaign's entries."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.edits = 0
        """Counts all that is written, struck or erased."""
        self._db = db
        self.index = SearchIndex(db)

    def add(self, campaign: int, entry: Entry, say: Teller) -> int:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        return self.put(campaign, JournalRow(0, now, False, entry), say)

    def put(self, campaign: int, row: JournalRow, say: Teller) -> int:
        """Write a row under its own id, in place of any that has it. With no id, it goes last."""
        entry = row.entry
        self.erase([row.id] if row.id else [])
        self.edits += 1
        (number,) = self._db.execute(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (
                row.id or None,
                campaign,
                row.time,
                row.struck,
                entry.kind,
                entry.session,
                msgspec.json.encode(entry),
            ),
        ).fetchone()
        self.index.add(number, campaign, entry, say)
        return int(number)

    def reindex(self, campaign: int, ids: Sequence[int], say: Teller) -> None:
        """After a change of name, so that a search finds the entries about these by the new one."""
        for row in self.rows(self.index.about(campaign, ids)):
            self.index.remove([row.id])
            self.index.add(row.id, campaign, row.entry, say)

    def strike(self, ids: Sequence[int]) -> None:
        self.edits += len(ids)
        self._db.executemany("UPDATE journal SET struck = 1 WHERE id = ?", [(i,) for i in ids])

    def erase(self, ids: Sequence[int]) -> None:
        self.edits += len(ids)
        self._db.executemany("DELETE FROM journal WHERE id = ?", [(i,) for i in ids])
        self.index.remove(ids)

    def rows(self, ids: Sequence[int]) -> list[JournalRow]:
        return list(self._lines("id IN (SELECT value FROM json_each(?))", json.dumps(ids)))

    def standing(self, ids: Sequence[int]) -> list[JournalRow]:
        """These rows in this order, without those that are struck out."""
        found = {row.id: row for row in self.rows(ids) if not row.struck}
        return [found[each] for each in ids if each in found]

    def own(self, campaign: int, number: int) -> JournalRow | None:
        return next(self._lines("campaign = ? AND id = ? AND NOT struck", campaign, number), None)

    def all(self, campaign: int) -> Iterator[JournalRow]:
        return self._lines("campaign = ? ORDER BY id", campaign)

    def session(self, campaign: int, number: int) -> Iterator[JournalRow]:
        return self._lines("campaign = ? AND session = ? ORDER BY id", campaign, number)

    def latest(self, campaign: int, count: int, skip: int = 0) -> list[JournalRow]:
        """The last `count` entries before the newest `skip`, oldest first."""
        query = "campaign = ? ORDER BY id DESC LIMIT ? OFFSET ?"
        return list(self._lines(query, campaign, count, skip))[::-1]

    def latest_of(self, campaign: int, kind: str, count: int) -> list[JournalRow]:
        """The last entries of one kind that are not struck out, oldest first."""
        query = "campaign = ? AND kind = ? AND NOT struck ORDER BY id DESC LIMIT ?"
        return list(self._lines(query, campaign, kind, count))[::-1]

    def _lines(self, where: str, *values: object) -> Iterator[JournalRow]:
        rows = self._db.execute(
            f"SELECT id, time, struck, entry FROM journal WHERE {where}", values
        )
        for number, time, struck, entry in rows:
            yield JournalRow(number, time, bool(struck), _DECODER.decode(entry))
