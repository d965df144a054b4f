"""Making a table with exactly the odds that its numbers or weights give."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate, product
from typing import NamedTuple

from kiosk.common.textfile import LineError
from kiosk.game.random_tables import Band, Table
from kiosk.packs.tables.ranges import Dice, Numbers, Sum

_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_MOST_OUTCOMES = 10_000  # of dice that are read as digits


class Numbered(NamedTuple):
    """An entry and its numbers."""

    line: int
    numbers: Numbers
    words: str


class _Run(NamedTuple):
    """Outcomes in a row that give one entry."""

    low: int
    high: int
    line: int
    words: str


def weighted(entries: Sequence[tuple[Fraction | int, str]]) -> Table:
    scale = math.lcm(*(weight.denominator for weight, _ in entries))
    whole = [(int(weight * scale), words) for weight, words in entries if weight]
    ends = accumulate(weight for weight, _ in whole)
    bands = (Band(end - n + 1, end, words) for end, (n, words) in zip(ends, whole, strict=True))
    return Table(tuple(bands), "even")


def numbered(rows: list[Numbered], dice: Dice | None) -> Table:
    """With no `dice`, the numbers say which they are."""
    guessed = _likely_dice(rows, dice)
    # A d66 is two digits, which cannot make 2. A table that has a 2 has one die of 66 sides.
    if len(guessed) > 1 and any(len(r.numbers) == 1 and 0 < r.numbers[0][0][0] < 10 for r in rows):
        guessed = (Sum((int("".join(str(each.high) for each in guessed)),)),)
    if len(guessed) > 1:
        return _by_digits(rows, guessed)
    (added,) = guessed
    runs = [run for row in rows for run in _within(row, added)]
    _check_cover(runs, added.low, added.high, str)
    bands = [Band(run.low, run.high, run.words) for run in sorted(runs)]
    if len(added.sides) == 1:
        shift = 1 - added.low
        return Table(tuple(Band(b.low + shift, b.high + shift, b.words) for b in bands), "even")
    if set(added.sides) == {6} and not added.plus:
        return Table(tuple(bands), "sum")
    ways = added.ways()
    return weighted([(sum(ways[n] for n in range(b.low, b.high + 1)), b.words) for b in bands])


def _likely_dice(rows: list[Numbered], named: Dice | None) -> Dice:
    ends = [end for row in rows for span in row.numbers[0] for end in span]
    low, high, digits = min(ends), max(ends), len(rows[0].numbers)
    if (low, high) == (11, 66) and named in (None, (Sum((6, 6)),)):
        return (Sum((6,)),) * 2
    if named:
        from_zero = len(named) == len(named[0].sides) == 1 and (low, high) == (0, named[0].high - 1)
        return (Sum(named[0].sides, -1),) if from_zero else named
    for row in rows:
        if any(math.isinf(end) for digit in row.numbers for span in digit for end in span):
            raise LineError(
                row.line, "a range is open, so write the dice above the table, as in 2d6."
            )
    if digits > 1:
        tops = (
            max(s[1] for r in rows for d in r.numbers[n : n + 1] for s in d) for n in range(digits)
        )
        return tuple(Sum((int(top),)) for top in tops)
    low, high = int(low), int(high)
    if (low, high) in ((11, 44), (11, 88), (111, 666)):
        return tuple(Sum((int(digit),)) for digit in str(high))
    if 1 < low <= 6 and high / low in _USUAL_SIDES:
        return (Sum((high // low,) * low),)
    return (Sum((high + 1,), -1),) if low == 0 else (Sum((high,)),)


def _within(row: Numbered, dice: Sum, digit: int = 0, digits: int = 1) -> list[_Run]:
    if len(row.numbers) != digits:
        raise LineError(
            row.line, f"the dice give {digits} of these numbers, and not {len(row.numbers)}."
        )
    cut = ((max(low, dice.low), min(high, dice.high)) for low, high in row.numbers[digit])
    runs = [_Run(int(low), int(high), row.line, row.words) for low, high in cut if low <= high]
    if not runs:
        cause = f"the dice give {dice.low} to {dice.high}, so this entry could never come up."
        raise LineError(row.line, cause)
    return runs


def _by_digits(rows: list[Numbered], dice: Dice) -> Table:
    """Each die is read apart, as in 34 or 3;4."""
    if math.prod(each.high - each.low + 1 for each in dice) > _MOST_OUTCOMES:
        raise LineError(rows[0].line, f"the dice have over {_MOST_OUTCOMES:,} outcomes.")
    throws = list(product(*(range(each.low, each.high + 1) for each in dice)))
    places = {throw: place for place, throw in enumerate(throws)}
    values = [int("".join(str(abs(digit)) for digit in throw)) for throw in throws]
    runs = []
    for row in rows:
        if len(row.numbers) == 1:
            found = [[n for n, v in enumerate(values) if a <= v <= b] for a, b in row.numbers[0]]
            if not all(found):
                raise LineError(row.line, "these dice could never give this number.")
            runs += [_Run(each[0], each[-1], row.line, row.words) for each in found]
            continue
        spans = (_within(row, each, n, len(dice)) for n, each in enumerate(dice))
        faces = ([n for run in each for n in range(run.low, run.high + 1)] for each in spans)
        runs += [_Run(places[t], places[t], row.line, row.words) for t in product(*faces)]
    _check_cover(runs, 0, len(throws) - 1, lambda place: str(values[place]))
    if dice == (Sum((6,)),) * 2 and len(rows[0].numbers) == 1:
        return Table(
            tuple(Band(values[r.low], values[r.high], r.words) for r in sorted(runs)), "d66"
        )
    ways, totals = (
        [each.ways() for each in dice],
        dict.fromkeys(((r.line, r.words) for r in runs), 0),
    )
    for run in runs:
        for throw in throws[run.low : run.high + 1]:
            totals[run.line, run.words] += math.prod(w[n] for w, n in zip(ways, throw, strict=True))
    return weighted([(total, words) for (_, words), total in totals.items()])


def _check_cover(runs: list[_Run], first: int, last: int, name: Callable[[int], str]) -> None:
    expected = first
    for run in sorted(runs):
        if run.low > expected:
            raise LineError(run.line, f"nothing covers {name(expected)}.")
        if run.low < expected:
            raise LineError(run.line, f"{name(run.low)} is covered twice.")
        expected = run.high + 1
    if expected <= last:
        raise LineError(max(runs).line, f"nothing covers {name(expected)}.")
