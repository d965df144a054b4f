"""The folder of the players' own tables."""

import logging
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module, resources
from pathlib import Path
from typing import NamedTuple

from kiosk.common.errors import KioskError
from kiosk.common.text import NAME_LIMIT
from kiosk.common.textfile import MOST_BYTES, LineError, read_text
from kiosk.common.wording import capital, count, shorten
from kiosk.game.names import free_name
from kiosk.game.random_tables import Table
from kiosk.packs.tables.draft import TableDraft

log = logging.getLogger(__name__)

MOST_JSON_BYTES = 8_000_000  # a whole game's oracles come in one file
DEEPEST = 4  # folders within folders
# Each is imported when a file needs it, since Markdown's library is slow to load.
_READERS = {
    **dict.fromkeys((".txt", ".text"), "text_formats.read_plain"),
    **dict.fromkeys((".csv", ".tsv"), "text_formats.read_csv"),
    ".toml": "text_formats.read_toml",
    **dict.fromkeys((".md", ".markdown"), "markdown.read_markdown"),
    ".json": "json_formats.read_json",
}
_MAY_HOLD_SEVERAL = (".md", ".markdown", ".json")
_OFFICE = (".xlsx", ".xls", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".heic")
_ABOUT = re.compile(r"(?i)(read ?me|licen[cs]e|changelog|credits)\b")

Stamp = tuple[int, ...]  # changes with a file


@dataclass(frozen=True)
class TableFile:
    """One table in one file. It is read only when it is wanted."""

    path: Path
    file: str  # within the folder
    name: str
    part: int = 0  # its place among the file's tables
    id: str = ""  # by which a link may name it

    @property
    def key(self) -> str:
        return self.file + f"/{self.part}" * bool(self.part)

    def read(self) -> Table:
        """Raises KioskError, with the file, line and cause, if it is no table."""
        return _table(self, _stamp(self.path, self.file))


class Listing(NamedTuple):
    """A folder's tables, and why each of its other files is passed over."""

    tables: tuple[TableFile, ...] = ()
    passed_over: tuple[str, ...] = ()


# The kiosk's own. No file's place in a folder starts with a slash, so none is taken for one.
BUILT_IN = tuple(
    TableFile(
        Path(str(resources.files("kiosk.assets")), "tables", f"{name}.txt"),
        f"/{name}",
        name.title(),
    )
    for name in ("names", "places", "patrons", "wants", "complications", "tithes", "costs")
)


def table_files(folder: Path) -> tuple[TableFile, ...]:
    return listing(folder).tables


def listing(folder: Path, depth: int = DEEPEST) -> Listing:
    """In name order, subfolders last. Every turn asks, so it is kept until a change."""
    return _listing(folder, tuple(_walk(str(folder), "", depth)))


def _walk(folder: str, prefix: str, depth: int) -> Iterator[tuple[str, Stamp]]:
    with suppress(OSError), os.scandir(folder) as found:
        # Hidden files include the metadata and lock files of macOS and office programs.
        for each in (each for each in found if not each.name.startswith((".", "~$", "__MACOSX"))):
            stamp: Stamp = ()
            with suppress(OSError):
                if depth and each.is_dir():
                    yield from _walk(each.path, f"{prefix}{each.name}/", depth - 1)
                    continue
                if each.name.lower().endswith(_MAY_HOLD_SEVERAL):
                    stamp = each.stat().st_mtime_ns, each.stat().st_ctime_ns, each.stat().st_size
            yield prefix + each.name, stamp


@lru_cache(maxsize=2)
def _listing(folder: Path, found: tuple[tuple[str, Stamp], ...]) -> Listing:
    tables: list[tuple[TableFile, str]] = []  # each with what tells it from a namesake
    passed_over = []
    for place, stamp in sorted(found, key=lambda each: ("/" in each[0], each[0].casefold())):
        path, letters = folder / place, unicodedata.normalize("NFC", place)
        file = "".join(c if c.isprintable() else "\ufffd" for c in letters)
        if why := _why_not(path):
            passed_over.append(f"{file} {why}")
            continue
        own, parent = _title(Path(file).stem) or file, _title(Path(file).parent.name)
        parts = _parts(path, file, stamp) if stamp else ()
        for part, (name, within, own_id) in enumerate(parts or [("", "", "")]):
            table = TableFile(path, file, capital(shorten(name, NAME_LIMIT)) or own, part, own_id)
            tables.append((table, within or (own if name else parent)))
    return Listing(tuple(_told_apart(tables)), tuple(passed_over))


def _title(stem: str) -> str:
    return capital(" ".join(re.split(r"[\s_-]+", stem)).strip())


def _why_not(path: Path) -> str:
    ending = path.suffix.lower()
    if path.is_dir():
        return f"lies more than {DEEPEST} folders deep."
    if ending in _PICTURES:
        return "is a picture. Type its entries into a text file."
    if ending not in (*_READERS, *_OFFICE):
        return "does not end in .txt, .md, .csv, .tsv, .toml or .json."
    return "is about the tables, by its name." if _ABOUT.fullmatch(path.stem) else ""


def _told_apart(tables: list[tuple[TableFile, str]]) -> Iterator[TableFile]:
    """A file at the top keeps its name. Other namesakes take that of their file or folder too."""
    times = Counter(table.name.casefold() for table, _ in tables)
    taken: set[str] = set()
    for table, within in tables:
        name = table.name
        if within and times[name.casefold()] > 1:
            name = f"{within} {name}" if within != name else name
            name = free_name(name, taken) if name.casefold() in taken else name
        taken.add(name.casefold())
        yield replace(table, name=name)


@lru_cache(maxsize=4096)
def _parts(path: Path, file: str, stamp: Stamp) -> tuple[tuple[str, str, str], ...]:
    """Each table's name, collection and id. A lone one has the file's name."""
    with suppress(KioskError):
        drafts = _drafts(path, file, stamp)
        if len(drafts) > 1 or path.suffix.lower() == ".json":
            bare = (re.sub(r"\s*[(\[]\w*d[0-9%]+[)\]]|^\w?d[0-9%]+\W+", "", e.name) for e in drafts)
            return tuple((name, e.parent, e.id) for name, e in zip(bare, drafts, strict=True))
        return (("", "", drafts[0].id),)
    return ()


def _stamp(path: Path, file: str) -> Stamp:
    try:
        facts = path.stat()
    except OSError as error:
        raise KioskError(f"{file} cannot be read: {error.strerror}.") from error
    return facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size


@lru_cache(maxsize=1)
def _drafts(path: Path, file: str, stamp: Stamp) -> list[TableDraft]:
    ending = path.suffix.lower()
    if ending not in _READERS:
        raise KioskError(f"{file} must be saved as CSV or plain text.")
    module, reader = _READERS[ending].split(".")
    text = read_text(path, file, MOST_JSON_BYTES if ending == ".json" else MOST_BYTES)
    with _naming(file):
        drafts: list[TableDraft] = getattr(import_module(f"{__package__}.{module}"), reader)(text)
        return _joined(drafts) if ending != ".json" else drafts


def _joined(drafts: list[TableDraft]) -> list[TableDraft]:
    """One long table may go on under several headings, each part with the next numbers."""
    from kiosk.packs.tables.columns import build  # late, as the readers are
    from kiosk.packs.tables.ranges import read_numbers

    if len(drafts) > 1 and not any(each.bare or each.mistake for each in drafts):
        rows = [row for n, each in enumerate(drafts) for row in each.rows[n and each.headed :]]
        with suppress(LineError):
            if all(read_numbers(row.cells[0]) for row in rows[drafts[0].headed :]):
                build(whole := replace(drafts[0], rows=rows), "")
                return [whole]
    return drafts or [TableDraft([])]


@lru_cache(maxsize=16)
def _table(source: TableFile, stamp: Stamp) -> Table:
    from kiosk.packs.tables.columns import build

    drafts = _drafts(source.path, source.file, stamp)
    with _naming(source.file + f" ({source.name})" * (len(drafts) > 1)):
        return build(drafts[source.part], source.name)


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except LineError as error:
        place = f", line {error.line}" if error.line else ""
        raise KioskError(f"{file}{place}: {error.cause}") from error
    except KioskError as error:
        raise KioskError(f"{file}: {error}") from error
    except Exception as error:
        # One malformed file must not stop the kiosk, or the other tables.
        log.exception("a table could not be read")
        raise KioskError(f"{file} cannot be read as a table.") from error


def describe_file(path: Path) -> tuple[str, list[str]]:
    """What a file alone in a folder holds, and its faults. Raises KioskError if nothing."""
    found, told, problems = listing(path.parent), [], []
    for each in found.tables:
        try:
            bands = each.read().bands
        except KioskError as error:
            problems.append(str(error))
        else:
            first = ", ".join(shorten(band.words, 24) for band in bands[:3])
            told.append(f"{each.name}: {count(len(bands), 'entry', 'entries')}, from {first}.")
    if not told:
        raise KioskError(" ".join((*problems[:3], *found.passed_over)))
    more = [f"And {len(told) - 8} more tables."] * (len(told) > 8)
    return "\n".join((*told[:8], *more, *problems[:8])), problems[:8]
