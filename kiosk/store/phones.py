"""The paired phones."""

from datetime import date

import msgspec

from kiosk.common.errors import KioskError
from kiosk.messages.phones import Phone, Role
from kiosk.store.database import Store

MOST = 24
KEY, _LAST = "phones", "last phone"
_DECODER = msgspec.json.Decoder(list[Phone])


def paired(store: Store) -> list[Phone]:
    try:
        return _DECODER.decode(store.recall(KEY) or b"[]")
    except msgspec.DecodeError:
        return []  # damaged, so each must pair again


def check_room(store: Store) -> None:
    if len(paired(store)) >= MOST:
        raise KioskError(f"{MOST} phones are paired already. Say drop phone.")


def add(store: Store, role: Role, digest: str, guest: bool) -> Phone:
    check_room(store)
    # A number is never used again, or a new phone would inherit a dropped one's open forms.
    number = _last(store) + 1
    store.remember(_LAST, str(number).encode())
    phone = Phone(number, role, digest, date.today().isoformat(), guest)
    store.remember(KEY, msgspec.json.encode([*paired(store), phone]))
    return phone


def keep(present: Store | None, restored: Store) -> None:
    """An older list would let dropped phones back in. With no present one, each pairs again."""
    restored.remember(KEY, msgspec.json.encode(paired(present) if present else []))
    last = max(_last(each) for each in (present, restored) if each)
    restored.remember(_LAST, str(last).encode())


def _last(store: Store) -> int:
    stored = store.recall(_LAST) or b""
    return max([int(stored) if stored.isdigit() else 0, *(each.id for each in paired(store))])


def drop(store: Store, *numbers: int) -> None:
    store.remember(KEY, msgspec.json.encode([p for p in paired(store) if p.id not in numbers]))
