"""A table as its file gave it: rows of cells, before their meaning is worked out."""

import re
from dataclasses import dataclass

from kiosk.common.textfile import LineError


@dataclass(frozen=True)
class Cells:
    """One row, with its line number for messages."""

    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class TableDraft:
    """The rows of one table, and what its file says of them."""

    rows: list[Cells]
    name: str = ""  # its own, where a file names its tables
    headed: bool = False  # the first row is surely the columns' headings
    bare: bool = False  # every row is surely an entry, and nothing but that
    remark: str = ""  # words above it, which may name its dice
    parent: str = ""  # the collection that it is in
    id: str = ""  # by which a link may name it
    mistake: LineError | None = None


def tidy(cell: str) -> str:
    return " ".join(re.sub("[\x00-\x1f\x7f-\x9f\u200b]", " ", cell).split())
