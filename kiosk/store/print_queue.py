"""The print queue."""

import sqlite3
from typing import Literal, NamedTuple, get_args

AGAIN, RELEASE = (
    "print again",
    "print sealed slip",
)  # what to say for a doubtful job, and a held one

# waiting: no byte of it has left. sending: marked before its first byte leaves, so that a power
# cut is noticed. doubtful: part of it may be on paper. held: sealed, and too late to print
# without a fresh warning. A job that has printed is deleted.
JobState = Literal["waiting", "sending", "doubtful", "held"]


class Job(NamedTuple):
    """A queued slip, as JSON, and how far it has got."""

    id: int
    kind: str
    slip: bytes
    state: JobState

    @property
    def sealed(self) -> bool:
        return self.kind.startswith("sealed-")


class PrintQueue:
    """The `jobs` table: slips that have yet to be printed."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, kind: str, slip: bytes) -> None:
        """Queue a slip, encoded as JSON, inside the turn's transaction."""
        self._db.execute(
            "INSERT INTO jobs (kind, slip, state) VALUES (?, ?, 'waiting')", (kind, slip)
        )

    def all(self) -> list[Job]:
        return self.in_state(*get_args(JobState))

    def in_state(self, *states: JobState) -> list[Job]:
        """Oldest first."""
        marks = ", ".join("?" * len(states))
        query = f"SELECT id, kind, slip, state FROM jobs WHERE state IN ({marks}) ORDER BY id"
        return [Job(*row) for row in self._db.execute(query, states)]

    def move(self, job: int, old: JobState, new: JobState) -> bool:
        """False if the job has been cleared or moved since it was read."""
        query = "UPDATE jobs SET state = ? WHERE id = ? AND state = ?"
        return self._db.execute(query, (new, job, old)).rowcount == 1

    def remove(self, job: int) -> None:
        self._db.execute("DELETE FROM jobs WHERE id = ?", (job,))
