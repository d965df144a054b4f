"""All that is on view. The screen draws this and decides nothing."""

from typing import Literal

from msgspec import Struct

from kiosk.display.panel.controls import Button
from kiosk.messages.reply import Card, Offer, StatusBar
from kiosk.messages.request import Request

Action = Literal["menu", "write", "prepared", "onward", "dismiss", "proof"]


class Item(Struct, frozen=True):
    """Something that the cursor can rest on. It says something, opens a menu or acts."""

    label: str
    does: Request | Offer | Action
    note: str = ""
    face: int = 0  # drawn as a die
    number: int = 0  # a number to say instead, since the voice model may not know a name
    shortcuts: tuple[Offer, ...] = ()  # for the Oracle, Spark and Roll buttons


class Field(Struct, frozen=True):
    """Words being entered, as shown. Of a secret, it holds no text and no length."""

    way: Literal["typed", "keys", "prepared", "lock"]
    text: str = ""
    limit: int = 0
    secret: bool = False
    begun: bool = False
    path: tuple[int, ...] = ()  # into the on-screen keyboard
    step: int = 0  # 0 to 2: how far into a secret's letter
    capital: bool = False


class Legend(Struct, frozen=True):
    """The labels of the buttons whose meaning changes. Empty means that one does nothing now."""

    previous: str = ""
    next: str = ""
    ok: str = ""
    back: str = ""
    talk: str = "Talk"
    shortcuts: tuple[str, ...] = ("Oracle", "Spark", "Roll")


class View(Struct, frozen=True):
    """What the panel has on show.

    The cursor runs through `options` (answers or menu entries), then `chips` (the strip of
    offers), then a long card's page turner.
    """

    card: Card = Card()
    status_bar: StatusBar = StatusBar()
    prompt: str = ""
    hint: str = ""
    options: tuple[Item, ...] = ()
    chips: tuple[Item, ...] = ()
    cursor: int = 0
    page: int = 0
    pages: int = 1
    field: Field | None = None
    legend: Legend = Legend()
    spotlight: tuple[Button, ...] = ()  # the buttons that the tour is speaking of

    @property
    def items(self) -> tuple[Item, ...]:
        return self.options + self.chips


class Tap(Struct, frozen=True):
    """A touch on an item, by its place in `View.items`, or on an on-screen key."""

    target: int | str
