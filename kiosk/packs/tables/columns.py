"""Finding the table in rows of cells: which are numbers, weights, entries or headings."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from kiosk.common.text import NOTE_LIMIT
from kiosk.common.textfile import LineError
from kiosk.common.wording import shorten
from kiosk.game.random_tables import Band, Table
from kiosk.packs.tables import odds
from kiosk.packs.tables.draft import Cells, TableDraft
from kiosk.packs.tables.odds import Numbered
from kiosk.packs.tables.ranges import Numbers, Sum, is_only_dice, read_dice, read_numbers

_ROLL = re.compile(r"(?i)#|no\.?|(roll|die|dice|range|number)s?")
_ENTRY = re.compile(r"(?i)(result|entry|entries|word|name|text|item|value|description)s?")
_WEIGHT = re.compile(r"(?i)(weight|chance|odd|frequency|probability|percent|%)s?( \(?%\)?)?")
_LOW, _HIGH = (
    re.compile(r"(?i)min(imum)?|from|low|floor"),
    re.compile(r"(?i)max(imum)?|to|high|ceiling"),
)
_TOTAL = re.compile(r"(?i)(grand )?(total|sum)s?:?")
_ASIDE = re.compile(r"(?i)(note|comment|source|page|id)s?")
_DICE_TITLE = re.compile(r"1?d[0-9]+ [A-Z]")  # "d6 Weather", but not "d6 wolves"
_OTHER_DICE = re.compile(r"(?i)[0-9]*d[0-9]+(k[hl]?|d[hl]|[!*×/x])[0-9]*(?![a-z])")
_DATE = re.compile(
    r"\d{1,2}[-. ][a-z]{3}\.?|[a-z]{3}[- ]\d{1,2}|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}( [0:]+)?", re.I
)


def build(draft: TableDraft, name: str) -> Table:
    if draft.mistake:
        raise draft.mistake
    rows = _without_empty_columns(draft.rows)
    if not rows:
        raise LineError(1, "it has no entries.")
    if draft.bare:
        return _list(rows, draft.remark)
    if (
        len(rows) == 2 < len(rows[0].cells)
        and all(map(read_numbers, rows[0].cells[1:]))
        and not any(map(read_numbers, rows[1].cells))
    ):
        # The ranges run across the top.
        rows = [Cells(rows[0].line, pair) for pair in zip(*(e.cells for e in rows), strict=True)]
    for at, row in enumerate(rows[:3]):
        if table := _by_headings(row, rows[at + 1 :]):
            return table
    for at, row in enumerate(rows[:-1]):
        columns = [cell for cell in row.cells[1:] if cell]
        if len(columns) > 1 and all(map(read_numbers, columns)) and not read_numbers(row.cells[0]):
            return _grid(row, rows[at + 1 :])
    if columns_ := _number_columns(rows):
        return _numbered(rows, columns_, draft.remark)
    return _unnumbered(rows, draft, name)


def _without_empty_columns(rows: list[Cells]) -> list[Cells]:
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if len(used) > 64:
        raise LineError(max(rows, key=lambda row: len(row.cells)).line, "it has too many columns.")
    return [
        replace(row, cells=tuple(row.cells[at] if at < len(row.cells) else "" for at in used))
        for row in rows
        if any(row.cells)
    ]


def _words(row: Cells, columns: Iterable[int]) -> str:
    cells = (row.cells[at] for at in columns)
    if not (words := ", ".join(cell for cell in cells if cell.strip("-–—"))):
        raise LineError(row.line, "this number has no entry.")
    return shorten(words, NOTE_LIMIT)


def _entry_columns(heading: tuple[str, ...], among: Iterable[int]) -> list[int]:
    """All of them, but for a column of notes or page numbers beside the entries."""
    among = list(among)
    return [at for at in among if not _ASIDE.fullmatch(heading[at])] or among


def _find(pattern: re.Pattern[str], heading: Cells) -> int | None:
    return next((at for at, cell in enumerate(heading.cells) if pattern.fullmatch(cell)), None)


def _by_headings(heading: Cells, rows: list[Cells]) -> Table | None:
    """A table with columns for the least and the most, or for weights."""
    low, high, weight, roll = (_find(each, heading) for each in (_LOW, _HIGH, _WEIGHT, _ROLL))
    rest = (at for at in range(len(heading.cells)) if at not in (low, high, weight, roll))
    entries = _entry_columns(heading.cells, rest)
    if not (rows and entries):
        return None
    if low is not None and high is not None:
        ranges = ("-".join(filter(None, (row.cells[low], row.cells[high]))) for row in rows)
        pairs = zip(rows, ranges, strict=True)
        found = [Numbered(r.line, _numbers(r, cell), _words(r, entries)) for r, cell in pairs]
        return odds.numbered(found, None)
    ranged = any(is_only_dice(cell) for cell in heading.cells if cell)
    if weight is None or ranged or (roll is not None and heading.cells[roll] != "#"):
        return None  # beside a roll, a weight is more likely what the thing weighs
    weights = [(_weight(row, row.cells[weight]), _words(row, entries)) for row in rows]
    *above, (last, words) = weights
    if _TOTAL.fullmatch(words) and last == sum(each for each, _ in above):
        weights = above
    if not any(each for each, _ in weights):
        raise LineError(heading.line, "every weight is zero.")
    return odds.weighted(weights)


def _weight(row: Cells, cell: str) -> Fraction:
    if not (found := re.fullmatch(r"([0-9]{1,6}([.,][0-9]{1,2}|\.[0-9]{3,4})?) ?%?", cell)):
        raise LineError(row.line, f"the weight “{shorten(cell, 20)}” is not a plain number.")
    return Fraction(found[1].replace(",", "."))


def _number_columns(rows: list[Cells]) -> list[int]:
    full = sum(sum(map(bool, row.cells)) > 1 for row in rows)
    counts = [sum(map(_is_number, column)) for column in zip(*(r.cells for r in rows), strict=True)]
    return [at for at, count in enumerate(counts) if full and count and 2 * count >= full - 1]


def _is_number(cell: str) -> bool:
    return bool(read_numbers(cell) or _DATE.fullmatch(cell))


def _numbers(row: Cells, cell: str) -> Numbers:
    if not (numbers := read_numbers(cell)):
        cause = "this line has no number or range, but the others do. Keep each entry on one line."
        if _DATE.fullmatch(cell):
            cause = f"{cell} looks like a range that a spreadsheet made a date. Write it as 1 to 2."
        raise LineError(row.line, cause)
    if any(low > high for digit in numbers for low, high in digit):
        raise LineError(row.line, f"the range {cell} runs backwards.")
    return numbers


def _numbered(rows: list[Cells], columns: list[int], remark: str) -> Table:
    first, width = columns[0], len(rows[0].cells)
    # Whatever stands above the first number is a title or a heading.
    start = next(at for at, row in enumerate(rows) if _is_number(row.cells[first]))
    above, rows = rows[:start], rows[start:]
    heading = above[-1].cells if above and above[-1].cells[first] else ("",) * width
    if odd := _OTHER_DICE.search(heading[first]):
        cause = f"the kiosk cannot roll {odd[0]}. Give plain dice, or a column headed Weight."
        raise LineError(above[-1].line, cause)
    blocks = _blocks(rows, heading, columns)
    if not heading[first] and first and not _rises([row.cells[first] for row in rows]):
        cause = "these numbers may be rolls or weights. Head their column Roll, or Weight."
        raise LineError(rows[0].line, cause)
    found = [
        Numbered(
            row.line, _numbers(row, row.cells[block]), _words(row, _entry_columns(heading, entries))
        )
        for block, entries in blocks.items()
        for row in rows
        if block == first or any(row.cells[at] for at in (block, *entries))
    ]
    found = _read_as_meant(found)
    if is_only_dice(heading[first]) and (dice := read_dice(heading[first])):
        return odds.numbered(found, dice)
    # A title may name dice for some other reason, so they count only if they fit.
    for words in (*(" ".join(row.cells) for row in reversed(above)), remark):
        with suppress(LineError):
            if dice := read_dice(words):
                return odds.numbered(found, dice)
    return odds.numbered(found, None)


def _rises(cells: list[str]) -> bool:
    lows = [numbers[0][0][0] for cell in cells if (numbers := read_numbers(cell))]
    return lows == sorted(set(lows))


def _blocks(
    rows: list[Cells], heading: tuple[str, ...], columns: list[int]
) -> dict[int, list[int]]:
    """Each column of rolls, with its columns of entries. Long tables are often set side by side."""
    first, width = columns[0], len(heading)
    starts = [first]
    for at in (each for each in range(first + 1, width) if each in columns or not each % 2):
        # Rolls that go on in another column never repeat a number.
        rolls = [read_numbers(row.cells[e]) for e in (*starts, at) for row in rows if row.cells[e]]
        goes_on = not heading[at] and all(rolls) and len(set(rolls)) == len(rolls)
        headed = bool(heading[at]) and heading[at].casefold() == heading[first].casefold()
        if headed and all(rolls) and len(set(rolls)) < len(rolls):
            raise LineError(rows[0].line, "two tables stand side by side. Put one below the other.")
        if starts[-1] + 1 < at < width - 1 and (headed or goes_on):
            starts.append(at)
        elif (
            at in columns
            and at == starts[-1] + 1 < width - 1
            and any("-" in r.cells[at] or "–" in r.cells[at] for r in rows)
        ):
            cause = "it has several columns of rolls for one entry. Keep the one that you want."
            raise LineError(rows[0].line, cause)
    ends = [*starts[1:], width]
    blocks = {at: list(range(at + 1, end)) for at, end in zip(starts, ends, strict=True)}
    blocks[first] = [*range(first), *blocks[first]]
    return blocks


def _read_as_meant(rows: list[Numbered]) -> list[Numbered]:
    """A dash after every number is only punctuation, and a last 0 or 00 is the highest face."""
    if sum(row.numbers[0][0][0] == -math.inf for row in rows) > 1:
        rows = [
            row._replace(
                numbers=(tuple((b if a == -math.inf else a, b) for a, b in row.numbers[0]),)
            )
            for row in rows
        ]
    if len(rows) > 1 and rows[-1].numbers == (((0, 0),),) and rows[-2].numbers[0][-1][1] in (9, 99):
        top = rows[-2].numbers[0][-1][1] + 1
        return [*rows[:-1], rows[-1]._replace(numbers=(((top, top),),))]
    return rows


def _unnumbered(rows: list[Cells], draft: TableDraft, name: str) -> Table:
    def is_heading(row: Cells) -> bool:
        cells = [cell for cell in row.cells if cell]
        words = " ".join(cells)
        named = [bool(_ROLL.fullmatch(c) or _ENTRY.fullmatch(c) or is_only_dice(c)) for c in cells]
        plain = re.sub(r" table$", "", words.casefold())
        titled = words.endswith(":") or plain == name.casefold()
        return titled or any(named) or (len(cells) == 1 and bool(_DICE_TITLE.match(words)))

    above = rows[:1] if draft.headed else []
    while not draft.headed and len(above) < min(2, len(rows)) and is_heading(rows[len(above)]):
        above.append(rows[len(above)])
    if not (rows := rows[len(above) :]):
        raise LineError(1, "it has a heading but no entries.")
    heading = above[-1].cells if above else ("",) * len(rows[0].cells)
    filled = [sum(map(bool, row.cells)) for row in rows]
    columned = min(filled) > 1 and all(cell[:1].isupper() for cell in rows[0].cells if cell)
    if columned and len(rows) > 1 and sum(map(bool, heading)) < 2:
        cause = (
            "this may be an entry or the columns' headings. Number the entries, in a first column."
        )
        raise LineError(rows[0].line, cause)
    columns = _entry_columns(heading, range(len(heading)))
    entries = [replace(row, cells=(_words(row, columns),)) for row in rows]
    title = "" if draft.headed else " ".join(cell for row in above for cell in row.cells if cell)
    return replace(_list(entries, " ".join((*heading, draft.remark))), title=title.rstrip(":"))


def _list(rows: list[Cells], remark: str) -> Table:
    """Even odds, unless dice are named that have just as many totals."""
    entries = [_words(row, [0]) for row in rows]
    (dice, *more) = read_dice(remark) or (Sum((1,)),)
    if not more and len(dice.sides) > 1 and dice.high - dice.low + 1 == len(rows):
        totals = enumerate(entries, dice.low)
        return odds.numbered([Numbered(1, (((n, n),),), words) for n, words in totals], (dice,))
    return odds.weighted([(1, words) for words in entries])


def _grid(header: Cells, rows: list[Cells]) -> Table:
    """As on the Spark table, the first die picks the column and the second the row."""
    columns = {at: cell for at, cell in enumerate(header.cells) if at and cell}
    six = (Sum((6,)),)
    across = [
        Numbered(header.line, _numbers(header, cell), str(at)) for at, cell in columns.items()
    ]
    down = [Numbered(row.line, _numbers(row, row.cells[0]), str(n)) for n, row in enumerate(rows)]
    try:
        lefts, tops = odds.numbered(across, six).bands, odds.numbered(down, six).bands
    except LineError as error:
        cause = f"{error.cause} A grid's rows and columns must each cover 1 to 6."
        raise LineError(error.line, cause) from error
    bands = (
        Band(10 * n + top.low, 10 * n + top.high, _words(rows[int(top.words)], [int(left.words)]))
        for left in lefts
        for n in range(left.low, left.high + 1)
        for top in tops
    )
    return Table(tuple(bands), "d66")
