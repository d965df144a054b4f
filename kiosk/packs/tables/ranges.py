"""The numbers beside an entry, and the dice that they are for."""

import math
import re
from collections import Counter
from dataclasses import dataclass

Span = tuple[float, float]  # an open end is infinite
Numbers = tuple[tuple[Span, ...], ...]  # the spans of each digit; most tables have one digit

_N, _DASH = r"[0-9]{1,6}(?:\.0+)?", "[-‐‑‒–—−]"
_UP = r"\+|\s+(?:or|and)\s+(?:more|higher|greater|above|over|up)\b"
_DOWN = rf"{_DASH}(?![0-9])|\s+(?:or|and)\s+(?:less|lower|fewer|below|under)\b"
_PART = rf"(?:(?:[<>]=?|[≤≥])\s*{_N}|{_N}(?:\s*(?:->|→|{_DASH}|\.\.|to)\s*{_N}|{_UP}|{_DOWN})?)"
NUMBERS = rf"(?i:{_PART}(?:\s*(?:[,;]|or)\s*{_PART}){{0,40}})"
_TERM = r"[0-9]{0,2}d(?:[0-9]{1,6}|%)"
_SUM = rf"{_TERM}(?:\s*\+\s*{_TERM}){{0,5}}(?:\s*[-+]\s*[0-9]{{1,3}}\b)?"
_DICE = re.compile(rf"(?i)(?<![\w.]){_SUM}(?:\s*;\s*{_SUM}){{0,3}}(?!\w)")
_MOST_SUMS = 2000  # of the sides of dice that are added together


def read_numbers(cell: str) -> Numbers | None:
    # Spreadsheet users write '1-2 or ="1-2" to stop a range becoming a date.
    text = cell.strip("'=\" ").rstrip(".):").lower()
    if not re.fullmatch(NUMBERS, text):
        return None
    parts = (re.findall(f"(?i){_PART}", digit) for digit in text.split(";"))
    return tuple(tuple(map(_span, each)) for each in parts)


def _span(text: str) -> Span:
    first, last = (*re.findall(r"([0-9]+)(?:\.0+)?", text), "")[:2]
    low = int(first)
    if last:
        # On dice with ten sides, the zero is the highest face.
        return low, 10 ** len(last) if low and not int(last) else int(last)
    if text[0] in "<≤" or re.search(_DOWN, text):
        return -math.inf, low - bool(re.match(r"<(?!=)", text))
    if text[0] in ">≥" or re.search(_UP, text):
        return low + bool(re.match(r">(?!=)", text)), math.inf
    return low, low


@dataclass(frozen=True)
class Sum:
    """Dice that are added together."""

    sides: tuple[int, ...]
    plus: int = 0

    @property
    def low(self) -> int:
        return len(self.sides) + self.plus

    @property
    def high(self) -> int:
        return sum(self.sides) + self.plus

    def ways(self) -> Counter[int]:
        """In how many ways each total can fall."""
        totals = Counter({self.plus: 1})
        for die in self.sides:
            before, totals = totals, Counter()
            for total, ways in before.items():
                totals.update({total + face: ways for face in range(1, die + 1)})
        return totals


Dice = tuple[Sum, ...]  # one for each digit


def read_dice(words: str) -> Dice | None:
    """The first dice named: 2d6, d%, d8+d12, 1d6+1, 1d6;1d6, or d66 and its kin."""
    if not (found := _DICE.search(words[:200])):
        return None
    text = found[0].lower().replace("%", "100").replace(" ", "")
    if digits := re.fullmatch(r"1?d(([468])\2{1,2})", text):
        return tuple(Sum((int(digit),)) for digit in digits[1])
    dice = []
    for part in text.split(";"):
        terms = re.findall(r"([0-9]*)d([0-9]+)", part)
        plus = re.search(r"[-+][0-9]+$", part)
        sides = tuple(int(size) for count, size in terms for _ in range(int(count or 1)))
        many = len(sides) > 1 or ";" in text
        if not 0 < len(sides) <= 10 or 0 in sides or (many and sum(sides) > _MOST_SUMS):
            return None
        dice.append(Sum(sides, int(plus[0]) if plus else 0))
    return tuple(dice)


def is_only_dice(cell: str) -> bool:
    return not _DICE.sub("", re.sub(r"(?i)\b(dice|roll)\b|[:()`]", "", cell[:200])).strip()
