"""Telling namesakes apart, and finding names in text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from kiosk.words import key


def same_name(first: str, second: str) -> bool:
    """Whatever their case and punctuation, and with or without "The"."""
    return key(first).removeprefix("the ") == key(second).removeprefix("the ")


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number added if it is taken: Guard, Guard 2, Guard 3."""
    used = {each.casefold() for each in taken}
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if each.casefold() not in used)


_WORD = r"(?:[^\W_]|[\u0900-\u0dff])+"
_TITLES = (
    "the|a|an|old|young|brother|sister|mother|father|captain|lady|lord|sir|doctor|master|mr|mrs"
)


def known_as(name: str, aliases: list[str], everyone: list[str]) -> list[str]:
    """Every name by which the journal may call someone."""
    others = [each for each in everyone if each != name]
    return [each for full in (name, *aliases) for each in (full, *_short_name(full, others))]


def _short_name(name: str, others: list[str]) -> list[str]:
    """What someone is called for short, as Mara Quill is Mara. Empty if another shares it."""
    rest = re.sub(rf"(?i)^(({_TITLES})\.? )+", "", name).split()
    if len(name.split()) < 2 or not rest or not rest[0][0].isupper() or len(rest[0]) < 3:
        return []
    return [] if any(rest[0] in other.split() for other in others) else rest[:1]


def mentions(text: str, names: Iterable[str]) -> bool:
    """Whether any of these names is in the text as whole words, in any case or accents."""
    return any(plain.strip() and plain in _plain(text) for plain in map(_plain, names))


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return f" {' '.join(re.findall(_WORD, letters))} "
