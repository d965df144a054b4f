"""The stored campaigns, each a JSON snapshot."""

import secrets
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


def is_blank(campaign: Campaign) -> bool:
    """Whether it holds nothing but a choice of mode, or the offer of a rescue."""
    matters = [each for each in campaign.matters if "file" not in each.answers]
    rest = msgspec.structs.replace(
        campaign, table=False, physical=False, matters=matters, last_id=0
    )
    return rest == Campaign()


def origin(identity: str) -> str:
    """What a campaign has in common with its branches."""
    return identity.partition("/")[0]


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

    def add(self, name: str, snapshot: bytes, archived: bool = False, identity: str = "") -> int:
        query = "INSERT INTO campaigns VALUES (NULL, ?, ?, ?) RETURNING id"
        number = int(self._db.execute(query, (name, archived, snapshot)).fetchone()[0])
        self.identify(number, identity)
        return number

    def identity(self, number: int) -> str:
        """What the campaign is known by on any kiosk, under any id or name."""
        query = "SELECT CAST(value AS BLOB) FROM kiosk WHERE key = ?"
        row = self._db.execute(query, (f"identity {number}",)).fetchone()
        return str(row[0].decode(errors="replace")) if row else ""

    def identify(self, number: int, identity: str = "") -> None:
        """With no identity it gets a new one. Beside its own original, it becomes a branch."""
        fresh = secrets.token_hex(8)
        if identity in (self.identity(each.id) for each in self.all() if each.id != number):
            identity = identity and f"{origin(identity)}/{fresh}"
        row = f"identity {number}", (identity or fresh).encode()
        self._db.execute("REPLACE INTO kiosk VALUES (?, ?)", row)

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
