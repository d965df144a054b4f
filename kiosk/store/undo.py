"""What `undo` can take back."""

import sqlite3
from dataclasses import dataclass
from typing import Literal

import msgspec

from kiosk.store.journal import JournalRow

DEPTH = 50

# `undo` erases a "free" step, strikes out a "roll" in the journal, and refuses a "final" one.
StepKind = Literal["free", "roll", "final"]


@dataclass(frozen=True)
class UndoStep:
    """What is needed to undo one command: the earlier snapshot, and its journal entries' ids."""

    label: str
    kind: StepKind
    snapshot: bytes | None  # the campaign before, if the step changed it
    entries: list[int]
    rewritten: list[JournalRow]  # as they were, before the step changed or deleted them


class UndoStack:
    """The `steps` table: each campaign's latest steps."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def push(self, campaign: int, step: UndoStep) -> None:
        lists = step.entries, step.rewritten
        self._db.execute(
            "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            (campaign, step.label, step.kind, step.snapshot, *map(msgspec.json.encode, lists)),
        )
        self._db.execute(
            "DELETE FROM steps WHERE campaign = :campaign AND id <= (SELECT id FROM steps"
            " WHERE campaign = :campaign ORDER BY id DESC LIMIT 1 OFFSET :kept)",
            {"campaign": campaign, "kept": 1 if step.kind == "final" else DEPTH},
        )

    def last(self, campaign: int) -> UndoStep | None:
        row = self._db.execute(
            "SELECT label, kind, snapshot, entries, rewritten FROM steps WHERE campaign = ?"
            " ORDER BY id DESC LIMIT 1",
            (campaign,),
        ).fetchone()
        if row is None:
            return None
        rewritten = msgspec.json.decode(row[4], type=list[JournalRow])
        return UndoStep(row[0], row[1], row[2], msgspec.json.decode(row[3]), rewritten)

    def pop(self, campaign: int) -> None:
        self._db.execute(
            "DELETE FROM steps WHERE id = (SELECT max(id) FROM steps WHERE campaign = ?)",
            (campaign,),
        )
