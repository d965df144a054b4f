"""Places, factions, things and clocks. What is known of each is whatever the journal says."""

import re
from typing import Literal

from msgspec import Struct

from kiosk.common.counted import plural
from kiosk.common.english import template
from kiosk.common.text import NAME_LIMIT
from kiosk.game.pack import PackTrack

FeatureKind = Literal["place", "faction"]


class Feature(Struct):
    """A place or a faction."""

    id: int
    kind: FeatureKind
    name: str
    aliases: tuple[str, ...] = ()  # earlier names, which still mean it
    merged: tuple[int, ...] = ()  # the ids of those that turned out to be it
    visited: bool = False  # a scene was set there

    @property
    def ids(self) -> list[int]:
        return [self.id, *self.merged]


def place_in(where: str) -> str:
    """The place in a scene's Where: "the docks" of "On the docks at night, in the rain"."""
    name = re.sub(template("scenes", "round_a_place"), "", where).strip()
    return name if len(name) <= NAME_LIMIT else ""


class Thing(Struct):
    """Something that is carried. It never changes the dice."""

    one: str  # what one of them is called
    count: int = 1
    holder: int = 0  # a character's id or a person's; 0 is whoever plays with no character

    @property
    def name(self) -> str:
        return self.one if self.count == 1 else plural(self.one)

    @property
    def words(self) -> str:
        if self.count != 1:
            return f"{self.count} {self.name}"
        # "Mara's letter" and "boots" take no article.
        if self.one[0].isupper() or self.one.endswith("s") != self.one.endswith("ss"):
            return self.one
        return f"{'an' if self.one[0] in 'aeiou' else 'a'} {self.one}"


class Clock(PackTrack):
    """A track of the table's that was made in play."""

    owner: Literal["character", "table", "gm"] = "table"
    thread: int = 0  # the id of the thread whose progress it is


def things_as_facts(things: list[Thing], names: dict[int, str]) -> list[dict[str, object]]:
    """As JSON gives them."""
    return [{"name": e.name, "count": e.count, "holder": names.get(e.holder)} for e in things]
