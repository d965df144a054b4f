"""The print queue."""

import sqlite3


class Jobs:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, kind: str, slip: bytes) -> None:
        """Queue a slip, encoded as JSON, inside the turn's transaction."""
        self._db.execute(
            "INSERT INTO jobs (kind, slip, state) VALUES (?, ?, 'waiting')", (kind, slip)
        )
