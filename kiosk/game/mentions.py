"""Finding the campaign's names in a player's own words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache

from kiosk.common.english import word_list
from kiosk.game.events import Ref

Words = tuple[str, ...]
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff])+")


class Names:
    """Each name with its id, and True if it has a short form."""

    def __init__(self, names: tuple[tuple[str, int, bool], ...]) -> None:
        self._names = names

    @cached_property
    def index(self) -> dict[Words, int]:
        """The first of two namesakes has the name. Mara Quill is Mara too, unless another is."""
        parts = [(_words_of(name), number, short) for name, number, short in self._names]
        index = {words: number for (words, _), number, _ in reversed(parts) if words}
        held = {(word, number) for (words, _), number, short in parts if short for word in words}
        holders = Counter(word for word, _ in held)
        for (words, first), number, short in parts:
            if short and first and holders[first] == 1:
                index.setdefault((first,), number)
            if len(words) > 2 and words[0] == "the":
                index.setdefault(words[1:], number)
        return index

    @cached_property
    def longest(self) -> dict[str, int]:
        """The most words in a name, by its first."""
        return {words[0]: len(words) for words in sorted(self.index, key=len)}


@lru_cache(maxsize=2)
def names_of(names: tuple[tuple[str, int, bool], ...]) -> Names:
    """The same object while they are the same, since most changes to a campaign name nobody."""
    return Names(names)


def find(text: str, names: Names) -> Iterator[Ref]:
    """Each name as it was written. The longest wins, so Oda 2 is not Oda."""
    index, longest = names.index, names.longest
    found = list(_WORD.finditer(text))
    words, at = [_plain(each[0]) for each in found], 0
    while at < len(words):
        most = min(longest.get(words[at], 0), len(words) - at)
        size = next((n for n in range(most, 0, -1) if tuple(words[at : at + n]) in index), 0)
        if size and (size > 1 or not _is_everyday(text, found[at], words[at : at + 2])):
            written = text[found[at].start() : found[at + size - 1].end()]
            yield Ref(index[tuple(words[at : at + size])], written)
        at += size or 1


def ways_to_write(number: int, names: Names) -> list[str]:
    return [" ".join(words) for words, each in names.index.items() if each == number]


def _is_everyday(text: str, word: re.Match[str], words: list[str]) -> bool:
    """As "will" is in "I will go", and in "Will you come?"."""
    if words[0] not in word_list("names", "everyday"):
        return False
    opens = not re.search(r"[\w,]\s*$", text[max(word.start() - 4, 0) : word.start()])
    followed = words[-1] in word_list("names", "not_after_a_name") and len(words) > 1
    return not word[0][0].isupper() or (opens and followed and text[word.end()] == " ")


@lru_cache(maxsize=4096)
def _words_of(name: str) -> tuple[Words, str]:
    """Its words, and the one that it may be cut short to."""
    written, titles = _WORD.findall(name), word_list("names", "titles")
    first = next((word for word in written if _plain(word) not in titles), "")
    return tuple(map(_plain, written)), _plain(first) if first[2:] and first[0].isupper() else ""


@lru_cache(maxsize=8192)
def _plain(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word).casefold())
