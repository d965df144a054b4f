"""Reading and checking the settings file, and applying changes to the settings."""

import difflib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
from msgspec import inspect, structs

from kiosk.common.config import Settings
from kiosk.common.config.printer_settings import check_target
from kiosk.common.errors import KioskError
from kiosk.common.textfile import parse_toml, read_text


def load_settings(path: Path) -> Settings:
    text = read_text(path)
    try:
        return overlay(Settings(), _flatten(parse_toml(text)))
    except KioskError as error:
        raise KioskError(f"{path}: {error}") from error


def fallback_settings(path: Path) -> Settings:
    """The settings to use if the file is invalid: the defaults, and guest mode if in doubt.

    Otherwise a typing mistake would let guests into other campaigns.
    """
    try:
        lines = [line.partition("#")[0] for line in read_text(path).lower().split("\n")]
        guest = any("guest" in line and "false" not in line for line in lines)
    except KioskError as error:
        guest = not isinstance(error.__cause__, FileNotFoundError)
    return overlay(Settings(), {"kiosk.guest": guest})


def overlay(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """The settings with `changes` checked and applied. Its keys are such as "speech.volume"."""
    sections: dict[str, dict[str, object]] = {}
    known = setting_types()
    for name, value in changes.items():
        if name not in known:
            raise KioskError(_unknown(name, known))
        section, key = name.split(".")
        sections.setdefault(section, {})[key] = checked(name, value, known[name])
    if (target := sections.get("printer", {}).get("target")) is not None:
        try:
            check_target(str(target))
        except KioskError as error:
            raise KioskError(f"printer.target: {error}") from error
    for section, values in sections.items():
        # A section checks its keys together, as when two buttons share a pin.
        before = getattr(settings, section)
        try:
            after = msgspec.convert(structs.asdict(before) | values, type(before))
        except msgspec.ValidationError as error:
            raise KioskError(f"[{section}]: {error}") from error
        settings = structs.replace(settings, **{section: after})
    return settings


def setting_types() -> dict[str, object]:
    return {
        f"{section.name}.{field.name}": field.type
        for section in structs.fields(Settings)
        for field in structs.fields(section.type)
    }


def _flatten(document: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    flat: dict[str, object] = {}
    for key, value in document.items():
        name = prefix + re.sub(r"[-\s]", "_", key.strip().lower())
        found = _flatten(value, name + ".") if isinstance(value, dict) else {name: value}
        for twice in flat.keys() & found.keys():
            raise KioskError(f"{twice} is set twice.")
        flat |= found
    return flat


def _unknown(name: str, known: Iterable[str]) -> str:
    by_key = {each.split(".")[1]: each for each in known}
    nearest = difflib.get_close_matches(name, list(known), 1, 0.8) or [
        by_key[key] for key in difflib.get_close_matches(name.split(".")[-1], by_key, 1)
    ]
    hint = f"Did you mean {nearest[0]}?" if nearest else "docs/settings.md lists them all."
    return f"there is no setting {name}. {hint}"


def checked(name: str, value: object, kind: object) -> object:
    """A word from a fixed list may come in any case, and a number may come in quotes."""
    lowered = [_lower(each) for each in value] if isinstance(value, list) else _lower(value)
    for attempt in (value, lowered):
        try:
            return msgspec.convert(attempt, kind, strict=False)
        except msgspec.ValidationError:
            continue
    given = json.dumps(value, ensure_ascii=False, default=str)[:80]
    raise KioskError(f"{name} must be {_wanted(inspect.type_info(kind))}, not {given}.")


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(msgspec.json.encode(each).decode() for each in values)
        case inspect.EnumType(cls=names):
            return "one of " + ", ".join(f'"{each.value}"' for each in names)
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            low = "" if kind.ge is None else f" from {kind.ge}"
            return number + low + ("" if kind.le is None else f" to {kind.le}")
        case inspect.CollectionType(item_type=item):
            return f"a list, with each item {_wanted(item)}"
        case inspect.UnionType(types=types):
            return " or ".join(_wanted(t) for t in types if not isinstance(t, inspect.NoneType))
        case _:
            return "text in quotes"
