"""Plain text, CSV and TOML, each read as rows of cells."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass

from kiosk.textfile import LineError, parse_toml

SPAN = r"([0-9]{1,6})(?:\.0+)?(?:\s*(?:[-‐‑‒–—−]|\.\.|to)\s*([0-9]{1,6}))?"
_NUMBERED_LINE = re.compile(rf"({SPAN})(?:\s*[.):;,=|](?![0-9])\s*|\s+(?:[-–—]\s+)?|$)(.*)")
_DELIMITERS = "\t;|,"


@dataclass(frozen=True)
class Cells:
    """One row of a table file, with its line number for error messages."""

    line: int
    cells: tuple[str, ...]
    title: bool = False  # set apart at the top, as a title would be


def _tidy(cell: str) -> str:
    return " ".join(re.sub("[\x00-\x1f\x7f-\x9f\u200b]", " ", cell).split())


def _kept(rows: list[Cells]) -> list[Cells]:
    """Drop blank rows, comments and ruled lines. A first row set apart is marked as a title."""
    rows = [row for row in rows if not _is_comment(row)]
    blank = [not re.search(r"[^\s|:=_-]", "".join(row.cells)) for row in rows]
    filled = [at for at, empty in enumerate(blank) if not empty]
    kept = [rows[at] for at in filled]
    if len(filled) > 2 and filled[1] > filled[0] + 1 and filled[2] == filled[1] + 1:
        kept[0] = Cells(kept[0].line, kept[0].cells, title=True)
    return kept


def _is_comment(row: Cells) -> bool:
    """Whether a row is a comment. A lone "#" with cells beside it is a column heading."""
    first = row.cells[0] if row.cells else ""
    return first.startswith(("#", "```")) and not (first == "#" and len(row.cells) > 1)


def _split(line: str) -> tuple[str, ...]:
    if "\t" in line.strip() or line.lstrip().startswith("|"):
        return tuple(map(_tidy, re.split(r"\t" if "\t" in line else r"\|", line)))
    line = re.sub(r"^[-*•]\s+", "", _tidy(line))
    numbered = _NUMBERED_LINE.fullmatch(line)
    return (numbered[1], numbered[4]) if numbered else (line,)


def _lines(rows: list[tuple[int, str]]) -> list[Cells]:
    """Split lines into cells, unless most are unnumbered: then "3 wolves" is one entry."""
    split = _kept([Cells(at, _split(line)) for at, line in rows])
    if 2 * sum(len(row.cells) > 1 for row in split) >= len(split):
        return split
    return _kept([Cells(at, (re.sub(r"^[-*•]\s+", "", _tidy(line)),)) for at, line in rows])


def read_plain(text: str) -> list[Cells]:
    return _lines(list(enumerate(text.split("\n"), 1)))


def read_csv(text: str) -> list[Cells]:
    declared = re.match(r'"?sep=(.)"?[^\n]*', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    bare = re.sub(r'"[^"]*"', "", text).split("\n")
    lines = [line for line in bare if line.strip()]
    # The delimiter is the one on most lines. A comma is last, since entries hold commas too.
    common = max(_DELIMITERS, key=lambda each: sum(each in line for line in lines))
    reader = csv.reader(
        io.StringIO(text),
        delimiter=declared[1] if declared else common,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[Cells] = []
    start = 1
    try:
        for cells in reader:
            rows.append(Cells(start, tuple(map(_tidy, cells))))
            start = reader.line_num + 1
    except csv.Error as error:
        raise LineError(
            start, f"a quotation mark is unclosed or out of place ({error})."
        ) from error
    if all(not any(row.cells[1:]) for row in rows):
        return _lines([(row.line, "".join(row.cells)) for row in rows])
    return _kept(rows)


def read_toml(text: str) -> list[Cells]:
    document = {key.lower(): value for key, value in parse_toml(text).items()}
    lines = text.split("\n")

    def line_of(words: object) -> int:
        return next((at for at, line in enumerate(lines[:2000], 1) if str(words) in line), 1)

    entries = document.get("entries")
    if not isinstance(entries, list | dict):
        raise LineError(1, 'it needs entries = ["…", "…"], or an [entries] section.')
    pairs = entries.items() if isinstance(entries, dict) else enumerate(entries, 1)
    rows: list[Cells] = []
    for span, words in pairs:
        at = line_of(words) if len(rows) < 2000 else 1
        if not isinstance(words, str):
            raise LineError(at, f"entry {span} must be text in quotes.")
        if not re.fullmatch(SPAN, str(span).strip()):
            raise LineError(at, f"{_tidy(str(span))} is not a number, or a range such as 1-2.")
        rows.append(Cells(at, (str(span).strip(), _tidy(words))))
    if isinstance(entries, list) and all(_NUMBERED_LINE.fullmatch(row.cells[1]) for row in rows):
        return [Cells(row.line, _split(row.cells[1])) for row in rows]
    return rows


READERS: dict[str, Callable[[str], list[Cells]]] = {
    ".txt": read_plain,
    ".text": read_plain,
    ".md": read_plain,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".toml": read_toml,
}
