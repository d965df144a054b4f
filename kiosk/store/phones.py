"""The paired phones."""

import sqlite3
from contextlib import suppress
from datetime import date, timedelta

import msgspec
from msgspec.structs import replace

from kiosk.common.errors import KioskError
from kiosk.messages.phones import Pair, Phone, Role
from kiosk.store.database import Store

MOST = 24
LIFETIME = timedelta(days=365)  # of a pass, after its last use
KEY, _LAST = "phones", "last phone"
_DECODER = msgspec.json.Decoder(list[Phone])


def paired(store: Store) -> list[Phone]:
    """Without those whose passes have expired."""
    try:
        phones = _DECODER.decode(store.recall(KEY) or b"[]")
    except msgspec.DecodeError:
        return []  # damaged, so each must pair again
    oldest = (date.today() - LIFETIME).isoformat()
    return [each for each in phones if (each.used or oldest) >= oldest]


def check_room(store: Store) -> None:
    if sum(not each.guest for each in paired(store)) >= MOST:
        raise KioskError(f"{MOST} phones are paired already. Say drop phone.")


def add(store: Store, role: Role, pair: Pair, guest: bool) -> Phone:
    """A phone that is paired already keeps its seat, and the higher role."""
    today, phones = date.today().isoformat(), paired(store)
    if known := next((each for each in phones if each.digest == pair.present), None):
        phone = replace(known, role="gm" if role == "gm" else known.role, used=today)
        store.db.execute(
            "UPDATE kiosk SET key = replace(key, ?1, ?2) WHERE key GLOB 'dialog * ' || ?1",
            (known.seat, phone.seat),
        )
    else:
        if not guest:
            check_room(store)
        # Guests have places of their own, and the longest there makes way.
        drop(store, *[each.id for each in phones if each.guest][: 1 - MOST])
        # A number is never used again, or a new phone would inherit a dropped one's open forms.
        store.remember(_LAST, str(number := _last(store) + 1).encode())
        phone = Phone(number, role, pair.digest, today, guest, today, pair.device)
    return _put(store, phone)


def note_use(store: Store, phone: Phone) -> None:
    if phone.used != (today := date.today().isoformat()) and not store.unsaved:
        with suppress(sqlite3.Error), store.transaction():
            _put(store, replace(phone, used=today))


def end_guests(store: Store) -> None:
    if guests := [each.id for each in paired(store) if each.guest]:
        drop(store, *guests)


def _put(store: Store, phone: Phone) -> Phone:
    phones = {each.id: each for each in (*paired(store), phone)}
    store.remember(KEY, msgspec.json.encode([*phones.values()]))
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
