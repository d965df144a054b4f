"""The stored campaigns, each a JSON snapshot."""

import sqlite3
from dataclasses import dataclass

import msgspec

from kiosk.game.campaign import Campaign

FIRST_NAME = "First campaign"
_DECODER = msgspec.json.Decoder(Campaign)


@dataclass(frozen=True)
class CampaignInfo:
    """A campaign's id, name and archived flag, without its snapshot."""

    id: int
    name: str
    archived: bool


def decode(snapshot: bytes) -> Campaign:
    return _DECODER.decode(snapshot)


class Campaigns:
    """The `campaigns` table, and which campaign is the current one."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self) -> list[CampaignInfo]:
        rows = self._db.execute("SELECT id, name, archived FROM campaigns ORDER BY id")
        return [CampaignInfo(number, name, bool(archived)) for number, name, archived in rows]

    @property
    def current(self) -> CampaignInfo:
        number, name, archived = self._db.execute(
            "SELECT id, name, archived FROM campaigns"
            " WHERE id = (SELECT value FROM kiosk WHERE key = 'campaign')"
        ).fetchone()
        return CampaignInfo(number, name, bool(archived))

    def create(self, name: str) -> None:
        """Begin a campaign and make it the current one."""
        self.select(self.add(name, msgspec.json.encode(Campaign())))

    def add(self, name: str, snapshot: bytes, archived: bool = False) -> int:
        query = "INSERT INTO campaigns VALUES (NULL, ?, ?, ?) RETURNING id"
        return int(self._db.execute(query, (name, archived, snapshot)).fetchone()[0])

    def select(self, number: int) -> None:
        self._db.execute("REPLACE INTO kiosk VALUES ('campaign', ?)", (number,))
        self._db.execute("UPDATE campaigns SET archived = 0 WHERE id = ?", (number,))

    def rename(self, number: int, name: str) -> None:
        self._db.execute("UPDATE campaigns SET name = ? WHERE id = ?", (name, number))

    def archive(self, number: int) -> None:
        self._db.execute("UPDATE campaigns SET archived = 1 WHERE id = ?", (number,))

    def snapshot(self, number: int) -> bytes:
        row = self._db.execute("SELECT snapshot FROM campaigns WHERE id = ?", (number,)).fetchone()
        return bytes(row[0])

    def load(self, number: int) -> Campaign:
        return decode(self.snapshot(number))

    def save(self, number: int, snapshot: bytes) -> None:
        self._db.execute("UPDATE campaigns SET snapshot = ? WHERE id = ?", (snapshot, number))
