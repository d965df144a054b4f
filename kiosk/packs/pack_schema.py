"""Reading TOML into the classes of a pack, so that a mistake is named with its place."""

import difflib
import re
import typing
from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union

from msgspec import Meta, Struct, structs

from kiosk.common.config.load import checked
from kiosk.common.errors import KioskError
from kiosk.common.text import clean
from kiosk.common.wording import listing, shorten

Read = TypeVar("Read", bound=Struct)


class Mistake(KioskError):
    """What is wrong at one place in a pack. It quotes no text, since some of that is secret."""

    def __init__(self, place: str, cause: str, key: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.key = key  # an unknown one, whose line can be looked for


def place_of(within: str, name: str, number: int, title: object = "") -> str:
    """Such as "track 1 (Thirst), at 2"."""
    called = f" ({shorten(clean(title))})" if title and isinstance(title, str) else ""
    return ", ".join(filter(None, (within, f"{name} {number}{called}")))


def nearest(word: str, known: Iterable[str]) -> str:
    by_case = {each.casefold(): each for each in known}
    if close := difflib.get_close_matches(word.casefold()[:80], by_case, 1):
        return f"Did you mean {by_case[close[0]]}?"
    return f"It could be {listing([*by_case.values()][:16], 'or')}." if by_case else ""


def read_part(given: object, kind: type[Read], place: str = "") -> Read:
    if not isinstance(given, dict):
        raise Mistake(place, "this must be a table of keys, such as { key = value }.")
    fields, values = {each.name: each for each in structs.fields(kind)}, {}
    for written, value in given.items():
        name = re.sub(r"[-\s]", "_", written.strip().lower())
        if name not in fields:
            shown = shorten(clean(written))
            raise Mistake(place, f"there is no key {shown}. {nearest(name, fields)}", written)
        if name in values:
            raise Mistake(place, f"{name} is set twice.")
        values[name] = _read(value, fields[name].type, place, name)
    for name in (name for name, each in fields.items() if each.required and name not in values):
        raise Mistake(place, f"{name} is missing.")
    return kind(**values)


def _read(value: Any, kind: Any, place: str, name: str) -> Any:
    if typing.get_origin(kind) in (Union, UnionType):
        kind = next(each for each in typing.get_args(kind) if each is not NoneType)
    bare, limits = typing.get_args(kind) if typing.get_origin(kind) is Annotated else (kind, Meta())
    origin, inner = typing.get_origin(bare), typing.get_args(bare)
    if bare is Any:
        return value
    if bare is str:
        return _text(value, limits, place, name)
    if origin is list:
        # One item is often written without its brackets, or as [track] for [[track]].
        items = value if isinstance(value, list) else [value]
        if len(items) > (most := limits.max_length or 40):
            raise Mistake(place, f"there may be {most} of {name} at most, not {len(items)}.")
        return [_item(each, inner[0], place, name, n) for n, each in enumerate(items, 1)]
    if origin is dict:
        if not isinstance(value, dict):
            raise Mistake(place, f"{name} must give tracks and numbers, as in {{ Thirst = 1 }}.")
        return {
            clean(key): _read(each, inner[1], place, f"{name}.{shorten(clean(key))}")
            for key, each in value.items()
        }
    if _is_part(bare):
        return read_part(value, bare, ", ".join(filter(None, (place, name))))
    try:
        return checked(name, value, kind)
    except KioskError as error:
        raise Mistake(place, str(error)) from None


def _item(value: Any, kind: Any, place: str, name: str, number: int) -> Any:
    if not _is_part(kind):
        return _read(value, kind, place, name)
    title = value.get("name", value.get("entity")) if isinstance(value, dict) else ""
    return read_part(value, kind, place_of(place, name, number, title))


def _is_part(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _text(value: object, limits: Meta, place: str, name: str) -> str:
    if not isinstance(value, str):
        raise Mistake(place, f"{name} must be text in quotes.")
    words = clean(value)
    if limits.min_length and not words:
        raise Mistake(place, f"{name} is empty.")
    if limits.max_length and len(words) > limits.max_length:
        raise Mistake(
            place, f"{name} has {len(words)} characters; the limit is {limits.max_length}."
        )
    return words
