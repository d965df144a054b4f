"""Telling namesakes apart."""

from collections.abc import Iterable
from itertools import count

from kiosk.common.text import key


def same_name(first: str, second: str) -> bool:
    """Whatever their case and punctuation, and with or without "The"."""
    return key(first).removeprefix("the ") == key(second).removeprefix("the ")


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number added if it is taken: Guard, Guard 2, Guard 3."""
    used = {each.casefold() for each in taken}
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if each.casefold() not in used)
