"""Scenes, people and threads."""

from msgspec import Struct


class Scene(Struct):
    """The scene being played, as it was framed."""

    number: int
    where: str = ""
    who: str = ""
    stake: str = ""
    id: int = 0


class Person(Struct):
    """An NPC and their Quick Contract."""

    id: int
    name: str
    disposition: str = ""
    want: str = ""
    cant: str = ""
    loophole: str = ""
    number: int = 0  # what players call them by; it never changes, and is never used again
    role: str = ""  # "A ferryman"
    # Tuples, since every turn decodes every person, and an empty one costs nothing.
    aliases: tuple[str, ...] = ()  # earlier names, which still mean them
    fate: str = ""  # "dead" or "gone"
    merged: tuple[int, ...] = ()  # the ids of those who turned out to be them

    @property
    def ids(self) -> list[int]:
        return [self.id, *self.merged]


class Thread(Struct):
    """A loose end of the story."""

    id: int
    words: str
    scene: int = 0
    closed: bool = False
    ending: str = ""
    number: int = 0  # like Person.number

    @property
    def name(self) -> str:
        return self.words


class Stranger(Struct):
    """Someone who was met only in a fight. Thug and Thug 2 are one of these."""

    id: int
    name: str
