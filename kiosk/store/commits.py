"""Counting the commits that change something worth keeping."""

import secrets
import sqlite3

ALL = 0  # in place of a campaign's id: the whole database

# The writes that count, and the campaign that each changes. Open questions, steps for `undo` and
# the print queue do not count.
_WATCHED = (
    ("INSERT ON journal", "NEW.campaign"),
    ("UPDATE ON journal", "NEW.campaign"),
    ("DELETE ON journal", "OLD.campaign"),
    ("UPDATE ON campaigns WHEN NEW.snapshot != OLD.snapshot", "NEW.id"),
    ("UPDATE ON campaigns WHEN NEW.name != OLD.name OR NEW.archived != OLD.archived", ALL),
    ("INSERT ON campaigns", ALL),
    ("INSERT ON vault", ALL),
    ("INSERT ON vault_drafts", ALL),
    ("INSERT ON kiosk WHEN NEW.key IN ('preferences', 'phones', 'gm lock')", ALL),
)


class Commits:
    """The `commits` table. Each connection counts each campaign under a random name, its run.

    So one campaign has all of another's counts only if it was played on from that one.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._run = db, secrets.token_hex(8)
        # These belong to the connection. The file itself has no triggers.
        db.execute("PRAGMA temp_store = MEMORY")
        db.execute("CREATE TEMP TABLE IF NOT EXISTS changed (campaign)")
        for number, (write, campaign) in enumerate(_WATCHED):
            db.execute(
                f"CREATE TEMP TRIGGER IF NOT EXISTS watch{number} AFTER {write}"
                f" BEGIN INSERT INTO changed VALUES ({campaign}); END"
            )

    @property
    def total(self) -> int:
        query = "SELECT total(count) FROM commits WHERE campaign = ?"
        return int(self._db.execute(query, (ALL,)).fetchone()[0])

    def of(self, campaign: int) -> dict[str, int]:
        """How often each run changed it."""
        query = "SELECT run, count FROM commits WHERE campaign = ?"
        return dict(self._db.execute(query, (campaign,)))

    def adopt(self, campaign: int, counts: dict[str, int]) -> None:
        """A campaign that was copied here keeps its counts. Copying it did not change it."""
        self._db.execute("DELETE FROM changed WHERE campaign = ?", (campaign,))
        rows = [(campaign, *each) for each in counts.items()]
        self._db.executemany("REPLACE INTO commits VALUES (?, ?, ?)", rows)

    def finish(self, counted: bool) -> None:
        """The last write of each transaction."""
        changed = {each for (each,) in self._db.execute("DELETE FROM changed RETURNING campaign")}
        if changed and counted:
            self._db.executemany(
                "INSERT INTO commits VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
                [(campaign, f"{self._run}/{campaign}") for campaign in changed | {ALL}],
            )
