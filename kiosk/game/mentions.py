"""Finding the campaign's names in a player's own words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from kiosk.common.english import word_list
from kiosk.game.events import Ref

Names = tuple[tuple[str, int, bool], ...]  # each with its id, and True if it has a short form
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff])+")


def find(text: str, names: Names) -> Iterator[Ref]:
    """Each name as it was written. The longest wins, so Oda 2 is not Oda."""
    index, longest = _index(names)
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
    return [" ".join(words) for words, each in _index(names)[0].items() if each == number]


def _is_everyday(text: str, word: re.Match[str], words: list[str]) -> bool:
    """As "will" is in "I will go", and in "Will you come?"."""
    if words[0] not in word_list("names", "everyday"):
        return False
    opens = not re.search(r"[\w,]\s*$", text[max(word.start() - 4, 0) : word.start()])
    followed = words[-1] in word_list("names", "not_after_a_name") and len(words) > 1
    return not word[0][0].isupper() or (opens and followed and text[word.end()] == " ")


@lru_cache(maxsize=2)
def _index(names: Names) -> tuple[dict[tuple[str, ...], int], dict[str, int]]:
    """The first of two namesakes has the name. Mara Quill is Mara too, unless another is."""
    parts = [(tuple(map(_plain, _WORD.findall(name))), n, short) for name, n, short in names]
    index = {words: number for words, number, _ in reversed(parts) if words}
    held = {(word, number) for words, number, short in parts if short for word in words}
    holders, titles = Counter(word for word, _ in held), word_list("names", "titles")
    for (words, number, short), (name, _, _) in zip(parts, names, strict=True):
        first = next((word for word in _WORD.findall(name) if _plain(word) not in titles), "")
        if short and first[2:] and first[0].isupper() and holders[_plain(first)] == 1:
            index.setdefault((_plain(first),), number)
        if words[:1] == ("the",) and words[2:]:
            index.setdefault(words[1:], number)
    longest: dict[str, int] = {}
    for words in index:
        longest[words[0]] = max(longest.get(words[0], 0), len(words))
    return index, longest


@lru_cache(maxsize=8192)
def _plain(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word).casefold())
