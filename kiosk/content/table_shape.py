"""Finding the table in rows of cells: a list, a numbered list, or a grid like the Spark's."""

import re
from dataclasses import replace
from typing import Literal

from kiosk.content.table_formats import SPAN, Cells
from kiosk.game.random_tables import Band, Table
from kiosk.rules import FACES
from kiosk.textfile import LineError

ENTRY_LIMIT = 500
_HEADER = re.compile(
    r"#|\d*d\d+|(roll|die|dice|range|number|result|entry|entries|word|name|text|item|value)s?", re.I
)
_DATE = re.compile(
    r"\d{1,2}[-. ][a-z]{3}\.?|[a-z]{3}[- ]\d{1,2}|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}( [0:]+)?", re.I
)
_D66 = [10 * tens + ones for tens in FACES for ones in FACES]


def build(rows: list[Cells], name: str) -> Table:
    rows = _without_empty_columns(rows)
    if not rows:
        raise LineError(1, "it has no entries.")
    for at, row in enumerate(rows[:-1]):
        columns = [cell for cell in row.cells[1:] if cell]
        if len(columns) > 1 and all(map(_span, columns)) and not _span(row.cells[0]):
            return _grid(row, rows[at + 1 :])
    column = _number_column(rows)
    return _listed(rows, name) if column is None else _numbered(rows, column)


def _without_empty_columns(rows: list[Cells]) -> list[Cells]:
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if len(used) > 64:
        raise LineError(max(rows, key=lambda row: len(row.cells)).line, "it has too many columns.")
    return [
        replace(row, cells=tuple(row.cells[at] if at < len(row.cells) else "" for at in used))
        for row in rows
    ]


def _span(cell: str) -> tuple[int, int] | None:
    # Spreadsheet users write '1-2 or ="1-2" to stop a range becoming a date.
    found = re.fullmatch(SPAN, cell.strip("'=\" ").rstrip(".):"))
    if not found:
        return None
    low, high = (
        100 if digits == "00" else int(digits) for digits in (found[1], found[2] or found[1])
    )
    return low, high


def _number_column(rows: list[Cells]) -> int | None:
    if len(rows[0].cells) < 2:
        return None
    counts = [
        sum(bool(_span(cell) or _DATE.fullmatch(cell)) for cell in column)
        for column in zip(*(row.cells for row in rows), strict=True)
    ]
    full = sum(sum(map(bool, row.cells)) > 1 for row in rows)
    return next((at for at, count in enumerate(counts) if count and 2 * count >= full), None)


def _words(row: Cells, cells: list[str]) -> str:
    words = ", ".join(filter(None, cells))
    if not words:
        raise LineError(row.line, "this number has no entry.")
    if len(words) > ENTRY_LIMIT:
        raise LineError(row.line, f"an entry may have {ENTRY_LIMIT} characters at most.")
    return words


def _listed(rows: list[Cells], name: str) -> Table:
    def heading(row: Cells) -> bool:
        words = " ".join(filter(None, row.cells))
        plain = re.sub(r" table$", "", words.casefold())
        named = all(_HEADER.fullmatch(cell) for cell in row.cells if cell)
        return row.title or named or words.endswith(":") or plain == name.casefold()

    for _ in ("title", "header"):
        rows = rows[1:] if rows and heading(rows[0]) else rows
    if not rows:
        raise LineError(1, "it has a heading but no entries.")
    bands = (Band(n, n, _words(row, list(row.cells))) for n, row in enumerate(rows, 1))
    return Table(tuple(bands), "even")


def _read_span(row: Cells, cell: str) -> tuple[int, int]:
    span = _span(cell)
    if span and span[0] > span[1]:
        raise LineError(row.line, f"the range {cell} runs backwards.")
    if span:
        return span
    if _DATE.fullmatch(cell):
        cause = f"{cell} looks like a range that a spreadsheet made a date. Write it as 1 to 2."
        raise LineError(row.line, cause)
    raise LineError(row.line, "this line has no number or range, but the others do.")


def _numbered(rows: list[Cells], column: int) -> Table:
    # Whatever stands above the first number is a title or a header.
    start = next(
        at
        for at, r in enumerate(rows)
        if _span(r.cells[column]) or _DATE.fullmatch(r.cells[column])
    )
    # With a header, one column is the entry. Without, all are joined, in case of a stray comma.
    header = rows[start - 1].cells if start else ()
    named = [at for at, cell in enumerate(header) if cell and at != column and header[column]]
    entry = [at for at in named if _HEADER.fullmatch(header[at])] or named
    ignored = {column, *named} - set(entry[:1])
    bands = []
    for row in rows[start:]:
        others = [cell for at, cell in enumerate(row.cells) if at not in ignored]
        bands.append((Band(*_read_span(row, row.cells[column]), _words(row, others)), row.line))
    bands.sort(key=lambda each: each[0].low)
    low, high = bands[0][0].low, max(band.high for band, _ in bands)
    scheme: Literal["even", "sum", "d66"] = "even"
    if (low, high) == (11, 66):
        scheme = "d66"
    elif 1 < low <= 6 and high == 6 * low:
        scheme = "sum"
    _check_cover(
        [(band.low, band.high, line) for band, line in bands],
        1 if scheme == "even" else low,
        scheme == "d66",
    )
    return Table(tuple(band for band, _ in bands), scheme)


def _check_cover(spans: list[tuple[int, int, int]], first: int, d66: bool = False) -> None:
    expected = first
    for low, high, line in sorted(spans):
        if low < first:
            raise LineError(line, f"the numbers must start at {first}.")
        if low > expected:
            raise LineError(line, f"nothing covers {expected}.")
        if low <= high < expected or low < expected - 4 * (d66 and expected % 10 == 1):
            raise LineError(line, f"{low} is covered twice.")
        expected = next((n for n in _D66 if n > high), high + 1) if d66 else high + 1


def _grid(header: Cells, rows: list[Cells]) -> Table:
    """As on the Spark table, the first die picks the column and the second the row."""
    columns = {at: _read_span(header, cell) for at, cell in enumerate(header.cells) if at and cell}
    lines = [(row, _read_span(row, row.cells[0])) for row in rows]
    for spans in (
        [(*span, header.line) for span in columns.values()],
        [(*span, row.line) for row, span in lines],
    ):
        _check_cover(spans, 1)
        if max(spans)[1] != 6:
            raise LineError(max(spans)[2], "a grid's rows and columns must each cover 1 to 6.")
    bands = [
        Band(10 * first + top, 10 * first + bottom, _words(row, [row.cells[at]]))
        for at, (left, right) in columns.items()
        for first in range(left, right + 1)
        for row, (top, bottom) in lines
    ]
    return Table(tuple(sorted(bands, key=lambda band: band.low)), "d66")
