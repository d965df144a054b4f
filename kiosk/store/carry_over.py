"""What does not go back in time when an older database takes the present one's place."""

from contextlib import suppress

import msgspec

from kiosk.store import gm_lock, phones
from kiosk.store.campaigns import origin
from kiosk.store.database import Store

_GIVEN = "numbers given"
_COUNTERS = ("last_thread", "last_person", "last_secret")


def carry_over(present: Store | None, restored: Store) -> None:
    """Keep the present phones and lock, and give no number again that may be on paper."""
    with restored.transaction(counted=False):
        phones.keep(present, restored)
        if present is None:
            return
        gm_lock.keep(present, restored)
        restored.vault.count_from(present.vault.last)
        given = _numbers_given(present, restored)
        # Also for the campaigns that are not here now, since another restore may bring them back.
        restored.remember(_GIVEN, msgspec.json.encode(given))
        for info in restored.campaigns.all():
            campaign = restored.campaigns.load(info.id)
            for counter, last in given[origin(restored.campaigns.identity(info.id))].items():
                setattr(campaign, counter, last)
            restored.campaigns.save(info.id, msgspec.json.encode(campaign))


def _numbers_given(*stores: Store) -> dict[str, dict[str, int]]:
    """The highest of each counter, by the campaign's origin."""
    known: list[tuple[str, dict[str, int]]] = []
    for store in stores:
        with suppress(msgspec.DecodeError, UnicodeError):  # none yet, or damaged
            stored = store.recall(_GIVEN) or b""
            known += msgspec.json.decode(stored, type=dict[str, dict[str, int]]).items()
        for info in store.campaigns.all():
            campaign = store.campaigns.load(info.id)
            counters = {each: getattr(campaign, each) for each in _COUNTERS}
            known.append((origin(store.campaigns.identity(info.id)), counters))
    given: dict[str, dict[str, int]] = {}
    for name, counters in known:
        was = given.get(name, {})
        given[name] = {each: max(was.get(each, 0), counters.get(each, 0)) for each in _COUNTERS}
    return given
