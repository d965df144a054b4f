"""The folder of the players' own tables."""

import logging
import os
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources
from pathlib import Path

from kiosk.content.table_formats import READERS
from kiosk.content.table_shape import build
from kiosk.errors import KioskError
from kiosk.game.random_tables import Table
from kiosk.textfile import LineError, read_text

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf")
_KNOWN = (*READERS, *_SPREADSHEETS)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TableFile:
    """A file in the tables folder. It is read only when its table is wanted."""

    path: Path
    file: str
    name: str

    def read(self) -> Table:
        """Raises KioskError, with the file, line and cause, if it is no table."""
        try:
            facts = self.path.stat()
        except OSError as error:
            raise KioskError(f"{self.file} cannot be read: {error.strerror}.") from error
        return _read(self, (facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size))

    def try_read(self) -> tuple[Table | None, str]:
        """The table, or else what is wrong with it."""
        try:
            return self.read(), ""
        except KioskError as error:
            return None, str(error)


# The kiosk's own. A file's name cannot hold a slash, so no player's table is taken for one.
BUILT_IN = tuple(
    TableFile(
        Path(str(resources.files("kiosk.assets")), "tables", f"{name}.txt"),
        f"/{name}",
        name.title(),
    )
    for name in ("names", "places", "patrons", "wants", "complications", "tithes")
)


def table_files(folder: Path) -> tuple[TableFile, ...]:
    """Every table's file, in name order."""
    try:
        return _named(folder, tuple(os.listdir(folder)))  # noqa: PTH208 - Paths are slow to make
    except OSError:
        return ()


@lru_cache(maxsize=1)
def _named(folder: Path, names: tuple[str, ...]) -> tuple[TableFile, ...]:
    files = []
    for path in (folder / name for name in sorted(names, key=str.casefold)):
        # Hidden files include the metadata and lock files of macOS and office programs.
        if path.suffix.lower() in _KNOWN and not path.name.startswith((".", "~$")):
            letters = unicodedata.normalize("NFC", path.name)
            file = "".join(c if c.isprintable() else "\ufffd" for c in letters)
            name = " ".join(re.split(r"[\s_-]+", Path(file).stem)).strip() or file
            files.append(TableFile(path, file, name[:1].upper() + name[1:]))
    return tuple(files)


@lru_cache(maxsize=16)
def _read(source: TableFile, stamp: tuple[int, ...]) -> Table:
    """`stamp` changes with the file, so that an edited table is read again."""
    reader = READERS.get(source.path.suffix.lower())
    if reader is None:
        raise KioskError(f"{source.file} must be saved as CSV or plain text.")
    text = read_text(source.path, source.file)
    try:
        return build(reader(text), source.name)
    except LineError as error:
        raise KioskError(f"{source.file}, line {error.line}: {error.cause}") from error
    except Exception as error:
        # One malformed file must not stop the kiosk, or the other tables.
        log.exception("a table could not be read")
        raise KioskError(f"{source.file} cannot be read as a table.") from error


def describe_file(path: Path) -> str:
    found = [each for each in table_files(path.parent) if each.path == path]
    if not found:
        raise KioskError(f"{path.name} is not a table.")
    return f"{found[0].name}: {len(found[0].read().bands)} entries."
