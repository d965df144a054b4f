"""Plain text, CSV and TOML, each read as rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, product
from typing import Any

from kiosk.common.textfile import LineError, parse_toml
from kiosk.packs.tables.draft import Cells, TableDraft, tidy
from kiosk.packs.tables.ranges import NUMBERS, read_numbers

# Slow to compile, and no start needs it.
_NUMBERED_LINE = rf"({NUMBERS})(\s*[.):;,=|](?![0-9])\s*|\s+(?:[-–—]\s+)?|$)(.*)"
_BULLET = re.compile(r"^\s*[-*•]\s+")
_COMMENT = re.compile(r"#(?![0-9])|```")
_PERCHANCE = "this looks like a Perchance generator. Keep one list, and give weights in a CSV file."
_FOREIGN = {
    r"^\s*//|\S ?\^[0-9]+\s*$": _PERCHANCE,
    r"^\s*\.\. [\w-]+::": "this is reStructuredText. Copy its entries to a plain list.",
}
_DELIMITERS = "\t;|,"
_SENTENCE_END = re.compile(r"[.!?][\"”’)]?(?:\s+[A-Z“\"]|$)")
PROSE = "this reads as prose, and not as a table. Put a dash or a number before each entry."


def _kept(rows: list[Cells]) -> list[Cells]:
    """Without blank rows, ruled lines and comments. "#1 fan" is none, nor a column headed "#"."""
    filled = (row for row in rows if re.search(r"[^\s|:=_-]", "".join(row.cells)))
    return [
        e for e in filled if not _COMMENT.match(e.cells[0]) or (e.cells[0] == "#" and e.cells[1:])
    ]


def _split(line: str) -> tuple[str, ...]:
    if "\t" in line.strip() or line.lstrip().startswith("|"):
        return tuple(map(tidy, re.split(r"\|" if line.lstrip().startswith("|") else r"\t", line)))
    line = _BULLET.sub("", line).strip()
    # Wide gaps before further numbers part columns that are set side by side.
    cells: list[str] = []
    for part in map(tidy, re.split(r" {3,}(?=[0-9][-–0-9]*[.):]? +\S)", line)):
        numbered = re.fullmatch(_NUMBERED_LINE, part)
        cells += (numbered[1], numbered[3]) if numbered else (part,)
    return tuple(cells) if read_numbers(cells[0]) else (tidy(line),)


def from_lines(lines: Sequence[tuple[int, str]], listed: bool = False) -> TableDraft:
    """`listed` means that each line is known to be an item of a list."""
    texts = dict(lines)
    split = _kept([Cells(at, _split(line)) for at, line in lines])
    whole = _kept([Cells(at, (tidy(_BULLET.sub("", line)),)) for at, line in lines])
    if 2 * sum(bool(_BULLET.match(texts[row.line])) for row in whole) > len(whole):
        listed, first = True, whole[0]
        if not _BULLET.match(texts[first.line]):  # so it is the list's title
            whole[0] = replace(first, cells=(first.cells[0].rstrip(":") + ":",))
    shares = [re.fullmatch(r"([0-9.]+ ?%)[-–: ]+(.+)", row.cells[0]) for row in whole]
    if len(shares) > 1 and all(shares):
        rows = [Cells(row.line, e.groups()) for row, e in zip(whole, shares, strict=True) if e]
        return TableDraft([Cells(1, ("Weight", "Result")), *rows])
    alone = [row for row in split if row.cells[1:] == ("",)]
    if 1 < len(alone) <= sum(len(row.cells) == 1 for row in split):
        raise LineError(alone[0].line, "put each entry on the same line as its number.")
    rows = _without_numbered_title(split)
    numbered = [row for row in rows if len(row.cells) > 1 and read_numbers(row.cells[0])]
    all_ones = len(numbered) == len(rows) > 1 and {row.cells[0] for row in rows} == {"1"}
    if all_ones and not _are_counts(rows, texts):  # a list that was left for Markdown to number
        return TableDraft([replace(row, cells=row.cells[1:]) for row in rows])
    in_order = _follow_on([row.cells[0] for row in numbered])
    # After 1, a count is of things in the plural: "1 wolf", "2 bandits", "3 crows".
    plural = len(numbered) == len(rows) > 1 and all(
        re.match(r"[a-z]" if row.cells[0] == "1" else r"[a-z](.*\w)?(s|men)\b", row.cells[1])
        for row in rows
    )
    if _are_counts(numbered, texts) and (plural or not in_order) and 2 * len(numbered) > len(rows):
        if listed:
            return TableDraft(whole)
        backwards = _follow_on([row.cells[0] for row in numbered][::-1])
        if plural or (_is_jumbled(numbered) and not backwards):
            cause = "these numbers may be counts or rolls. For counts, put a dash before each line."
            raise LineError(numbered[0].line, f"{cause} For rolls, write 1. and 2. and so on.")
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
    # Paragraphs are set apart, and do not open with names as cards do.
    apart = all(b.line > a.line + 1 for a, b in pairwise(rows))
    long = [e for e in lines if len(e) > 90 and _SENTENCE_END.findall(e)[1:] and ":" not in e[:40]]
    if apart and 2 * len(long) > len(rows):
        raise LineError(rows[lines.index(long[0])].line, PROSE)


def read_plain(text: str) -> list[TableDraft]:
    lines = list(enumerate(text.split("\n"), 1))
    filled = [(at, line) for at, line in lines if line.strip()]
    for (at, line), (sign, cause) in product(filled, _FOREIGN.items()):
        if re.search(sign, line):
            raise LineError(at, cause)
    flush = [at for at, line in filled if not line[0].isspace()]
    if 1 < len(flush) < len(filled) / 2 and not re.search(r"(?m)^\s*[0-9]", text):
        raise LineError(flush[1], _PERCHANCE)
    blocks = [[*each] for full, each in groupby(lines, lambda e: bool(e[1].strip())) if full]
    titled = [e for e in blocks if len(e) > 2 and not re.match(r"\s*[-*•|0-9]", e[0][1])]
    if len(titled) > 1:
        cause = "another list seems to start here. Give each a file, or a # heading in a .md file."
        raise LineError(titled[1][0][0], f"{cause} If it is one list, take out the blank lines.")
    if len(filled) > 2 and flush == [filled[0][0]] and not filled[0][1][0].isdecimal():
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
