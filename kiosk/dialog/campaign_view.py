"""Looking at the open campaign without taking a turn."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

import msgspec

from kiosk.dialog.context import Context, Seat, stored_state
from kiosk.dialog.seats import powers
from kiosk.game.campaign import Campaign
from kiosk.game.events import Teller
from kiosk.game.journal import Told
from kiosk.game.pack import Pack
from kiosk.store import phones
from kiosk.store.campaigns import decode
from kiosk.store.journal import JournalRow
from kiosk.store.vault import LOST

T = TypeVar("T")


@lru_cache(maxsize=1)
def _shared(snapshot: bytes) -> tuple[Campaign, dict[object, Any]]:
    """The campaign, and all that has been derived from it. A change to it drops both."""
    return decode(snapshot), {}


class CampaignView:
    """The campaign as last committed. Views share one copy of it, which they must not change."""

    def __init__(
        self, context: Context, seat: Seat | None = None, named: str = "", *, own: bool = False
    ) -> None:
        """Its hero is the character that is `named`, such as "#7", or else the seat's.

        With `own`, the campaign is a copy that may be changed.
        """
        store = context.store
        self.info = store.campaigns.current
        self.snapshot = store.campaigns.snapshot(self.info.id)
        self.stored, self._derived = _shared(self.snapshot)
        self.campaign = campaign = decode(self.snapshot) if own else copy(self.stored)
        self.own_only = bool(seat and not powers(seat.role, campaign).others)
        """True if the seat may act only for its own character."""
        if seat and self.own_only:
            campaign.act_as(seat.state.character)
        for character in (each for each in campaign.characters if f"#{each.id}" == named):
            campaign.act_as(character.id)
        self.settings = context.settings
        self.help = context.help
        self.folders = context.folders
        self.unsaved = bool(store.unsaved)
        self._context, self._own = context, own

    @property
    def pack(self) -> Pack:
        """The campaign's own copy, which must not be changed. It is empty if there is none."""
        row = self.campaign.pack.row
        return _decoded(self._context.store.vault.find_words(row) if row else LOST)

    def derived(self, derive: Callable[[Campaign], T]) -> T:
        """`derive(self.stored)`, worked out once for all views. It must depend on nothing else.

        `stored` is the campaign before any change to this view's own copy.
        """
        if derive not in self._derived:
            self._derived[derive] = derive(self.stored)
        return cast(T, self._derived[derive])

    def latest(self, count: int, skip: int = 0) -> list[JournalRow]:
        """The last `count` journal entries before the newest `skip`, oldest first."""
        return self._context.store.journal.latest(self.info.id, count, skip)

    def latest_of(self, kind: str, count: int) -> list[JournalRow]:
        """The last entries of one kind that are not struck out, oldest first."""
        return self._context.store.journal.latest_of(self.info.id, kind, count)

    def search(self, words: str, kinds: Sequence[str] = ()) -> list[JournalRow]:
        """The entries that hold a player's words, the best first."""
        journal = self._context.store.journal
        return journal.standing(journal.index.best(self.info.id, words, kinds))

    def matches(
        self, words: str, kinds: Sequence[str], page: slice, ranked: bool = True
    ) -> tuple[list[JournalRow], int]:
        """One page of all that a search finds, and how many there are."""
        found = self._context.store.journal.index.every(self.info.id, words, kinds, ranked)
        return self.standing(found[page]), len(found)

    @property
    def players(self) -> dict[str, int]:
        """The character that each player's phone has chosen, by its seat."""
        store = self._context.store
        seats = (each.seat for each in phones.paired(store) if each.role == "player")
        return {seat: stored_state(store, seat).character for seat in seats}

    def about(
        self, ids: Sequence[int], but: Sequence[str] = (), most: int = -1, only: str = ""
    ) -> list[JournalRow]:
        """The entries that name or mention any of these, or lie within them. Newest first."""
        journal = self._context.store.journal
        return journal.standing(journal.index.about(self.info.id, ids, but, most, only))

    def holding(self, groups: Sequence[Sequence[str]], most: int) -> set[int]:
        """The ids of the newest entries that have a word of each group."""
        return {*self._context.store.journal.index.holding(self.info.id, groups, most)}

    def standing(self, ids: list[int]) -> list[JournalRow]:
        return self._context.store.journal.standing(ids)

    @cached_property
    def say(self) -> Teller:
        return Teller(self.campaign.subjects() if self._own else self.derived(Campaign.subjects))

    def told(self, row: JournalRow) -> Told:
        return row.entry.told(self.say)


@lru_cache(maxsize=2)
def _decoded(stored: str) -> Pack:
    return Pack() if stored == LOST else msgspec.json.decode(stored, type=Pack)
