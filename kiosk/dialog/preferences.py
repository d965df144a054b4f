"""The settings that players change at the kiosk, kept in the store and laid over the file's."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from kiosk.common.config import Settings
from kiosk.common.config.load import overlay
from kiosk.common.errors import KioskError
from kiosk.store.database import Store

_KEY = "preferences"


def applied(store: Store, settings: Settings, pinned: frozenset[str] = frozenset()) -> Settings:
    """`pinned` names what was given on the command line, which outranks an older choice."""
    return _applied(settings, store.recall(_KEY) or b"{}", pinned)


def chosen(store: Store) -> dict[str, Any]:
    return msgspec.json.decode(store.recall(_KEY) or b"{}", type=dict[str, Any])


def change(store: Store, settings: Settings, name: str, value: object) -> None:
    overlay(applied(store, settings), {name: value})
    put(store, {name: value})


def put(store: Store, changes: dict[str, Any]) -> None:
    """None takes a choice away."""
    kept = {name: each for name, each in (chosen(store) | changes).items() if each is not None}
    store.remember(_KEY, msgspec.json.encode(kept))


def forget(store: Store) -> None:
    store.remember(_KEY, b"{}")


@lru_cache(maxsize=4)
def _applied(settings: Settings, stored: bytes, pinned: frozenset[str]) -> Settings:
    for name, value in msgspec.json.decode(stored).items():
        # One that no longer fits the settings file must not stop the kiosk.
        with suppress(KioskError):
            settings = settings if name in pinned else overlay(settings, {name: value})
    return settings
