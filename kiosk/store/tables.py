"""The folder of the players' own tables."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kiosk.config.textfile import read_text
from kiosk.errors import KioskError
from kiosk.game.tables import Table
from kiosk.store.table_formats import READERS, TableError
from kiosk.store.table_shape import build

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf")


@dataclass(frozen=True)
class TableFile:
    file: str
    name: str
    table: Table | None = None
    problem: str = ""


def shelf(folder: Path) -> list[TableFile]:
    """Every table in name order, each one read again only when its file has changed."""
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
    except OSError:
        return []
    known = (*READERS, *_SPREADSHEETS)
    # Hidden files include the shadows and locks that macOS and office programs leave.
    paths = [p for p in paths if p.suffix.lower() in known and not p.name.startswith((".", "~$"))]
    return [_read(path, _stamp(path)) for path in paths]


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        facts = path.stat()
    except OSError:
        return ()
    return facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size


@lru_cache(maxsize=256)
def _read(path: Path, stamp: tuple[int, ...]) -> TableFile:
    file = "".join(
        c if c.isprintable() else "\ufffd" for c in unicodedata.normalize("NFC", path.name)
    )
    name = " ".join(re.split(r"[\s_-]+", Path(file).stem)).strip() or file
    name = name[:1].upper() + name[1:]
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        return TableFile(file, name, problem=f"{file} must be saved as CSV or plain text.")
    try:
        return TableFile(file, name, build(reader(read_text(path, file)), name))
    except TableError as error:
        return TableFile(file, name, problem=f"{file}, line {error.line}: {error.cause}")
    except KioskError as error:
        return TableFile(file, name, problem=str(error))
