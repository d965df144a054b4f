"""The only place that holds a secret. Everything else carries a seal number."""

import sqlite3

import msgspec
from msgspec import Struct

from kiosk.common.errors import KioskError
from kiosk.rules import hidden_candidate

LOST = "(Lost to damage.)"


class Secret(Struct, frozen=True):
    """What lies under a seal: three candidates and the die, or a GM's one text."""

    candidates: tuple[str, ...]
    die: int | None = None

    @property
    def index(self) -> int:
        return 0 if self.die is None else hidden_candidate(self.die)

    @property
    def text(self) -> str:
        return self.candidates[self.index]

    def __repr__(self) -> str:
        # A traceback or a log line must not spoil it.
        return "Secret(sealed)"


class Vault:
    """The tables of secrets: sealed ones by number, and a GM's private words by row."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def seal(self, secret: Secret) -> int:
        """Keep a secret, and return its seal number."""
        row = self._db.execute(
            "INSERT INTO vault (secret) VALUES (?) RETURNING number", (msgspec.json.encode(secret),)
        ).fetchone()
        return int(row[0])

    def find(self, number: int) -> Secret | None:
        row = self._db.execute("SELECT secret FROM vault WHERE number = ?", (number,)).fetchone()
        return msgspec.json.decode(row[0], type=Secret) if row else None

    def open(self, number: int) -> Secret:
        if (secret := self.find(number)) is None:
            raise KioskError("That seal was lost to damage. Only its printed slip holds it.")
        return secret

    @property
    def last(self) -> int:
        """The highest seal number that has been given."""
        query = "SELECT total(seq) FROM sqlite_sequence WHERE name = 'vault'"
        return int(self._db.execute(query).fetchone()[0])

    def count_from(self, number: int) -> None:
        """Give later seals only numbers above this one."""
        if self._db.execute("INSERT OR IGNORE INTO vault VALUES (?, x'')", (number,)).rowcount:
            self._db.execute("DELETE FROM vault WHERE number = ?", (number,))

    def keep_words(self, words: str) -> int:
        """Hold a GM's private answer, or GM-only words. A row never changes."""
        row = self._db.execute(
            "INSERT INTO vault_drafts (words) VALUES (?) RETURNING id", (words,)
        ).fetchone()
        return int(row[0])

    def find_words(self, number: int) -> str:
        """For reading only: lost words are marked as such."""
        row = self._db.execute("SELECT words FROM vault_drafts WHERE id = ?", (number,)).fetchone()
        return str(row[0]) if row else LOST

    def words(self, number: int) -> str:
        if (words := self.find_words(number)) == LOST:
            raise KioskError("The GM's words were lost to damage, and must be written again.")
        return words
