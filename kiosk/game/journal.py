"""A journal entry: an event, who played it, where in the story it fell, and its dice."""

from typing import NamedTuple

from msgspec import Struct, structs

from kiosk.common.wording import listing, sentences
from kiosk.game.events import AnyEvent, Event, Ref, Teller
from kiosk.game.mentions import Names, find


class Told(NamedTuple):
    """An entry in words."""

    text: str
    details: dict[str, str]

    @property
    def in_full(self) -> str:
        more = (f"{label}: {words}" for label, words in self.details.items())
        return sentences(self.text, *more) if self.details else self.text


class Entry(Struct, frozen=True, omit_defaults=True):
    event: AnyEvent
    session: int = 1
    scene: int = 0  # its number. One that is cut passes its number on, so it has an id too.
    scene_id: int = 0
    fight_id: int = 0
    by: tuple[Ref, ...] = ()  # the characters who were being played
    mentions: tuple[Ref, ...] = ()  # the names in its free words, as they were written
    dice: tuple[int, ...] = ()  # never a Deal's hidden die
    scripted: bool = False
    physical: bool = False
    result: dict[str, object] | None = None
    recordings: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return self.event.kind

    def told(self, say: Teller) -> Told:
        details = self.event.details(say).items()
        return Told(self.event.text(say), {label: words for label, words in details if words})

    def character(self, say: Teller) -> str:
        return listing(map(say, self.by))

    @property
    def subjects(self) -> set[int]:
        """The ids that the event itself names, and not merely mentions."""
        return {each.id for each in _parts(self.event) if isinstance(each, Ref)}

    @property
    def links(self) -> set[int]:
        return self.subjects | {each.id for each in self.mentions}

    def linked(self, names: Names, say: Teller) -> "Entry":
        """With the names in its words found. One that was linked before keeps its link."""
        words, named = [*map(say, _parts(self.event))], self.subjects  # a thread's may hold names
        kept = [ref for ref in self.mentions if any(ref.name in each for each in words)]
        found = (ref for each in words for ref in find(each, names) if ref.id not in named)
        new = {ref.name: ref for ref in found if not any(ref.name in old.name for old in kept)}
        return structs.replace(self, mentions=(*kept, *new.values()))


class _Collector(Teller):
    def __init__(self) -> None:
        self.parts: list[Ref | str] = []

    def __call__(self, part: Ref | str) -> str:
        self.parts.append(part)
        return ""


def _parts(event: Event) -> list[Ref | str]:
    """Whatever its sentences are made of."""
    event.text(collector := _Collector())
    event.details(collector)
    return collector.parts
