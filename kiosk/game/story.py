"""Scenes, people, threads and journal entries."""

from msgspec import Struct


class Scene(Struct):
    """The scene being played, as it was framed."""

    number: int
    where: str = ""
    who: str = ""
    stake: str = ""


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


class Thread(Struct):
    """A loose end of the story."""

    id: int
    words: str
    scene: int = 0
    closed: bool = False
    ending: str = ""
    number: int = 0  # like Person.number


class Entry(Struct, frozen=True):
    """A line of the journal. The JSON export gives these as they are."""

    kind: str
    text: str
    session: int = 1
    scene: int = 0
    character: str = ""
    details: tuple[tuple[str, str], ...] = ()
    dice: tuple[int, ...] = ()  # never a Deal's hidden die
    scripted: bool = False
    physical: bool = False
    result: dict[str, object] | None = None
    recordings: tuple[str, ...] = ()
