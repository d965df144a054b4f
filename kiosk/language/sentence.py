"""A line as a row of plain words, each tied to its place in what was typed."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kiosk.common.english import section, word_list
from kiosk.common.text import key
from kiosk.common.wording import number

Words = tuple[str, ...]

_HESITATIONS = word_list("courtesy", "hesitations")
_SHORT_FORMS = section("short_forms")
_ENDINGS = section("short_endings")
_WORD = re.compile(
    r"""& | (?<=[\w ])\+(?=\ ?\d) | (?:(?<=\ )|(?<=d\d)|(?<=d\d\d))[-−](?=\d)  # signs that are said
    | \d+(?=d\d) | (?<![^\W\d])d(?=\d)  # the parts of 2d6
    | (?<=\dd)\d+(?=[kd][hl]?\d*\b) | (?<=\d)[kd][hl](?=\d*\b) | (?<=\d)k(?=\d)  # and of 3d8kh2
    | (?:\w | [\u0300-\u0dff] | (?<=\w)['’](?=\w))+  # a word, with its marks and apostrophes
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PAUSE = re.compile(r"[,.;:?!…—–(]|\s-+\s")


class Word(NamedTuple):
    """One plain word. "I'm" and "100" each give two, with the same place."""

    text: str
    start: int
    end: int


class Sentence:
    """A line of text, ready for templates and rules. A position is an index into `words`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._places = [
            Word(plain, *found.span())
            for found in _WORD.finditer(text)
            for plain in _plain(found[0])
        ]
        self.words: Words = tuple(word.text for word in self._places)
        self.pauses = {
            at
            for at, (left, right) in enumerate(pairwise(self._places), 1)
            if _PAUSE.search(text, left.end, right.start)
        }
        """The positions that have punctuation before them."""

    def __len__(self) -> int:
        return len(self.words)

    def splits_word(self, at: int) -> bool:
        return 0 < at < len(self) and self._places[at - 1].end == self._places[at].end

    def typed(self, start: int, end: int) -> str:
        """These words as they were typed, with their signs but not the punctuation between."""
        left = self._places[start - 1].end if start else 0
        right = self._places[end].start if end < len(self) else len(self.text)
        text = self.text[min(left, self._places[start].start) : right]
        # A dash before words parts them from the command. One before a number is a minus sign.
        text = re.sub(r"^(?:[\s,;:.?!]|[-–—]+\s(?!\d))+", "", text)
        return text.rstrip(" ,;:-–—") if end < len(self) else text.rstrip(" ,;")

    def part(self, start: int, end: int) -> "Sentence":
        return Sentence(self.typed(start, end) if start < end else "")

    def clauses(self) -> list[tuple[int, int]]:
        return list(pairwise([0, *sorted(self.pauses), len(self)]))


@lru_cache(maxsize=4096)
def plain_words(text: str) -> Words:
    return Sentence(text).words


@lru_cache(maxsize=8192)
def _plain(word: str) -> Words:
    """Lower case, with no accents, short forms written out and numbers spelt."""
    word = unicodedata.normalize("NFKD", word).casefold().replace("’", "'")
    word = re.sub("[\u0300-\u036f]", "", word)
    if word.isdecimal() and len(word) < 5:
        return tuple(_spelt(int(word)).split())
    if long_form := _SHORT_FORMS.get(word.replace("'", "")):
        return tuple(long_form.split())
    for ending, meaning in _ENDINGS.items():
        if word.endswith(ending):
            return (*_plain(word.removesuffix(ending)), meaning)
    return () if word in _HESITATIONS else tuple(key(word).split())


def _spelt(value: int) -> str:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if value >= size:
            rest = _spelt(value % size) if value % size else ""
            return f"{number(value // size)} {name} {rest}"
    return number(value)
