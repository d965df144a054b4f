"""What `undo` can take back, and `redo` can bring again."""

import sqlite3
from typing import Any, Literal

import msgspec
from msgspec import Struct

from kiosk.store.journal import JournalRow

DEPTH = 50
# `undo` erases a "free" step and strikes out a "roll". It steps over a "lasting" one, such as
# setting the lock, and goes no further back than a "final" one.
StepKind = Literal["free", "roll", "lasting", "final"]


class Extras(Struct, frozen=True, omit_defaults=True):
    """What a step changed outside the campaign's snapshot and journal, as it was before."""

    name: str = ""  # the campaign's
    preferences: dict[str, Any] = {}  # None for one that had not been set
    form: Any = None  # an open form, whose words the step dropped


class UndoStep(Struct, frozen=True):
    """What is needed to reverse one command."""

    label: str
    kind: StepKind
    snapshot: bytes | None = None  # the campaign before, if the step changed it
    entries: list[int] = []  # those that it added
    rewritten: list[JournalRow] = []  # as they were, before the step changed or deleted them
    extras: Extras = Extras()
    id: int = 0


class UndoStack:
    """The `steps` table: each campaign's latest steps, and those that have just been undone."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def record(self, campaign: int, step: UndoStep) -> None:
        """Something new was done, so what was undone before it can no longer be redone."""
        self.forget_undone(campaign)
        self.push(campaign, step)
        self._db.execute(
            "DELETE FROM steps WHERE campaign = :campaign AND id <= (SELECT id FROM steps"
            " WHERE campaign = :campaign ORDER BY id DESC LIMIT 1 OFFSET :kept)",
            {"campaign": campaign, "kept": 1 if step.kind == "final" else DEPTH},
        )

    def push(self, campaign: int, step: UndoStep, undone: bool = False) -> None:
        encoded = map(msgspec.json.encode, (step.entries, step.rewritten, step.extras))
        self._db.execute(
            "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (campaign, step.label, step.kind, step.snapshot, *encoded, undone),
        )

    def last(self, campaign: int, undone: bool = False) -> UndoStep | None:
        return self._newest(campaign, "undone" if undone else "NOT undone")

    def last_in_story(self, campaign: int) -> UndoStep | None:
        """Past any that changed only a setting or the like."""
        return self._newest(campaign, "NOT undone AND (snapshot NOT NULL OR length(entries) > 2)")

    def remove(self, step: UndoStep) -> None:
        self._db.execute("DELETE FROM steps WHERE id = ?", (step.id,))

    def forget_undone(self, campaign: int) -> None:
        self._db.execute("DELETE FROM steps WHERE campaign = ? AND undone", (campaign,))

    def _newest(self, campaign: int, where: str) -> UndoStep | None:
        row = self._db.execute(
            "SELECT label, kind, snapshot, entries, rewritten, extras, id FROM steps"
            f" WHERE campaign = ? AND {where} ORDER BY id DESC LIMIT 1",
            (campaign,),
        ).fetchone()
        if row is None:
            return None
        entries = msgspec.json.decode(row[3], type=list[int])
        rewritten = msgspec.json.decode(row[4], type=list[JournalRow])
        extras = msgspec.json.decode(row[5], type=Extras)
        return UndoStep(row[0], row[1], row[2], entries, rewritten, extras, row[6])
