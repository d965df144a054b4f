"""Plain text, CSV and TOML, each read as rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from kiosk.common.textfile import LineError, parse_toml
from kiosk.packs.tables.draft import Cells, TableDraft, tidy
from kiosk.packs.tables.ranges import NUMBERS, read_numbers

_NUMBERED_LINE = re.compile(rf"({NUMBERS})(\s*[.):;,=|](?![0-9])\s*|\s+(?:[-–—]\s+)?|$)(.*)")
_BULLET = re.compile(r"^\s*[-*•]\s+")
_DELIMITERS = "\t;|,"
_SENTENCE_END = re.compile(r"[.!?][\"”’)]?(?:\s+[A-Z“\"]|$)")
PROSE = "this reads as prose, and not as a table. Put a dash or a number before each entry."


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
        return tuple(map(tidy, re.split(r"\t" if "\t" in line else r"\|", line)))
    line = _BULLET.sub("", line).strip()
    # Wide gaps before further numbers part columns that are set side by side.
    cells: list[str] = []
    for part in map(tidy, re.split(r" {3,}(?=[0-9][-–0-9]*[.):]? +\S)", line)):
        numbered = _NUMBERED_LINE.fullmatch(part)
        cells += (numbered[1], numbered[3]) if numbered else (part,)
    return tuple(cells) if read_numbers(cells[0]) else (tidy(line),)


def from_lines(lines: Sequence[tuple[int, str]], listed: bool = False) -> TableDraft:
    """`listed` means that each line is known to be an item of a list."""
    texts = dict(lines)
    split = _kept([Cells(at, _split(line)) for at, line in lines])
    whole = _kept([Cells(at, (tidy(_BULLET.sub("", line)),)) for at, line in lines])
    listed = listed or 2 * sum(bool(_BULLET.match(texts[r.line])) for r in whole) > len(whole)
    rows = _without_numbered_title(split)
    numbered = [row for row in rows if len(row.cells) > 1 and read_numbers(row.cells[0])]
    all_ones = len(numbered) == len(rows) > 1 and {row.cells[0] for row in rows} == {"1"}
    if all_ones and not _are_counts(rows, texts):  # a list that was left for Markdown to number
        return TableDraft([replace(row, cells=row.cells[1:]) for row in rows])
    in_order = _follow_on([row.cells[0] for row in numbered])
    if _are_counts(numbered, texts) and not in_order and 2 * len(numbered) > len(rows):
        if listed:
            return TableDraft(whole)
        if not _follow_on([row.cells[0] for row in numbered][::-1]) and _is_jumbled(numbered):
            cause = "these numbers may be counts or rolls. For counts, put a dash before each line."
            raise LineError(numbered[0].line, f"{cause} For rolls, put them in order.")
    # "3 wolves" among other words is one entry, but a run from 1 is a table with wrapped lines.
    runs_on = in_order and len(numbered) > 2 and numbered[0].cells[0][0] in "012" and not listed
    if runs_on or 2 * sum(len(row.cells) > 1 for row in split) >= len(split):
        return TableDraft(rows)
    if not listed:
        _refuse_prose(whole)
    return TableDraft(whole)


def _without_numbered_title(rows: list[Cells]) -> list[Cells]:
    """As "20 things in a ditch" is, above a table from 1 to 20."""
    firsts = [row.cells[0] for row in rows]
    if len(rows) > 2 and firsts[1] == "1" != firsts[0] == firsts[-1]:
        return rows[1:]
    return rows


def _are_counts(rows: list[Cells], texts: dict[int, str]) -> bool:
    """Whether each is one number and a space, as in "3 stray hounds"."""
    return all(re.match(r"\s*[0-9]+ +\w", _BULLET.sub("", texts[row.line])) for row in rows)


def _follow_on(cells: list[str]) -> bool:
    spans = [numbers[0] for cell in cells if (numbers := read_numbers(cell))]
    # A d66 goes from 16 to 21.
    return all(
        b[0][0] - a[-1][1] in (1, 5 if a[-1][1] % 10 == 6 else 1) for a, b in pairwise(spans)
    )


def _is_jumbled(rows: list[Cells]) -> bool:
    """Rising numbers from 1 that leave a gap are a table with a mistake, which is named later."""
    numbers = [int(row.cells[0]) for row in rows if row.cells[0].isdecimal()]
    tens = numbers[:-1] if numbers[-1:] == [0] else numbers
    return tens != sorted(tens) or tens[:1] != [1]


def _refuse_prose(rows: list[Cells]) -> None:
    lines = [row.cells[0] for row in rows]
    pairs = pairwise(lines)
    wrapped = [len(a) > 30 and a[-1] not in ".!?…" and b[:1].islower() for a, b in pairs]
    if (
        any(wrapped)
        and any(line[:1].isupper() for line in lines)
        and any(map(_SENTENCE_END.search, lines))
    ):
        cause = "this seems to go on from the line before. Keep each entry on one line."
        raise LineError(rows[1 + wrapped.index(True)].line, f"{cause} Put a dash before each.")
    long = [
        row for row in rows if len(row.cells[0]) > 90 and _SENTENCE_END.findall(row.cells[0])[1:]
    ]
    if 2 * len(long) > len(rows):
        raise LineError(long[0].line, PROSE)


def read_plain(text: str) -> list[TableDraft]:
    lines = list(enumerate(text.split("\n"), 1))
    filled = [(at, line) for at, line in lines if line.strip()]
    flush = [at for at, line in filled if not line[0].isspace()]
    nested = (
        len(flush) > 1 and len(filled) > 2 * len(flush) and not re.search(r"(?m)^\s*[0-9]", text)
    )
    signs = (at for at, line in filled if re.search(r"^\s*//|\S ?\^[0-9]+\s*$", line))
    if at := next(signs, flush[1] if nested else 0):
        cause = "this looks like a Perchance generator. Keep one list, and give weights in a CSV"
        raise LineError(at, f"{cause} file, under the headings Result and Weight.")
    if (
        len(flush) == 1 < len(filled) - 1
        and flush[0] == filled[0][0]
        and not filled[0][1][0].isdecimal()
    ):
        lines = [(at, f"{line}:" if at == flush[0] else line) for at, line in lines]  # a title
    return [from_lines(lines)]


def read_csv(text: str) -> list[TableDraft]:
    declared = re.match(r'"?sep=(.)"?[^\n]*', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    bare = re.sub(r'"[^"]*"', "", text).split("\n")
    lines = [line for line in bare if line.strip()]
    # The delimiter is the one on most lines. A comma is last, since entries hold commas too.
    # csv.Sniffer takes a title or an apostrophe as a sign of the wrong one, and says nothing.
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
            rows.append(Cells(start, tuple(map(tidy, cells))))
            start = reader.line_num + 1
    except csv.Error as error:
        raise LineError(
            start, f"a quotation mark is unclosed or out of place ({error})."
        ) from error
    if all(not any(row.cells[1:]) for row in rows):
        return [from_lines([(row.line, "".join(row.cells)) for row in rows], listed=True)]
    return [TableDraft(_kept(rows))]


def read_toml(text: str) -> list[TableDraft]:
    document = {key.lower(): value for key, value in parse_toml(text).items()}
    lines = text.split("\n")[:2000]

    def line_of(words: object) -> int:
        return next((at for at, line in enumerate(lines, 1) if str(words) in line), 1)

    entries = document.get("entries")
    if not isinstance(entries, list | dict):
        raise LineError(1, 'it needs entries = ["…", "…"], or an [entries] section.')
    return [from_entries(entries, str(document.get("dice", "")), line_of)]


def from_entries(
    entries: list[Any] | dict[str, Any], dice: str, line_of: Callable[[object], int] = lambda _: 1
) -> TableDraft:
    """A list of entries, or entries by their numbers, as TOML holds them."""
    pairs = entries.items() if isinstance(entries, dict) else enumerate(entries, 1)
    rows: list[Cells] = []
    for span, words in pairs:
        at = line_of(words) if len(rows) < 2000 else 1
        if not isinstance(words, str):
            raise LineError(at, f"entry {span} must be text in quotes.")
        if not read_numbers(str(span)):
            raise LineError(at, f"{tidy(str(span))} is not a number, or a range such as 1-2.")
        rows.append(Cells(at, (str(span).strip(), tidy(words))))
    if isinstance(entries, list):
        split = [Cells(row.line, _split(row.cells[1])) for row in rows]
        firsts = [row.cells[0] for row in split if len(row.cells) > 1]
        counts = all(map(str.isdecimal, firsts)) and not _follow_on(firsts)
        if len(firsts) < len(rows) or counts:
            return TableDraft(
                [replace(row, cells=row.cells[1:]) for row in rows], bare=True, remark=dice
            )
        rows = split
    return TableDraft([Cells(1, (dice, "Result")), *rows] if dice else rows)
