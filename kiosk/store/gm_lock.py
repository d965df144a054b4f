"""The GM's lock: a short sequence of buttons, kept as a hash. It guards against spoilers only."""

import hashlib
import hmac
import time

import msgspec

from kiosk.common.errors import KioskError
from kiosk.store.database import Store

SHORTEST, LONGEST = 3, 8  # presses
TRIES, WAIT = 5, 60  # after this many misses, a try is allowed once in this many seconds
_KEY, _MISSES = "gm lock", "gm lock misses"


def digest(buttons: list[str]) -> str:
    return hashlib.sha256(f"Bound Kiosk lock: {' '.join(buttons)}".encode()).hexdigest()


def stored(store: Store) -> bytes | None:
    """It is empty once the lock has been removed, and None if there never was one."""
    return store.recall(_KEY)


def is_set(store: Store) -> bool:
    return bool(stored(store))


def keep(present: Store, restored: Store) -> None:
    """A kiosk that never had a lock takes the backup's, which guards the backup's secrets."""
    if (lock := stored(present)) is not None:
        restored.remember(_KEY, lock)
        restored.remember(_MISSES, present.recall(_MISSES) or b"")


def change(store: Store, new: str) -> None:
    """`new` is a digest, or empty for no lock."""
    store.remember(_KEY, new.encode())
    store.remember(_MISSES, b"")


def opens(store: Store, tried: str) -> bool:
    return hmac.compare_digest(store.recall(_KEY) or b"", tried.encode())


def check(store: Store, tried: str) -> None:
    """Raises unless this digest opens it. Each miss is counted."""
    misses, last = msgspec.json.decode(store.recall(_MISSES) or b"[0, 0]")
    # A Pi has no clock of its own, so the time can also go backwards.
    if misses >= TRIES and abs(time.time() - last) < WAIT:
        raise KioskError("Too many wrong tries. Wait a minute.")
    if not opens(store, tried):
        store.remember(_MISSES, msgspec.json.encode([misses + 1, time.time()]))
        raise KioskError("That is not the sequence.")
    store.remember(_MISSES, b"")
