"""Scenes, people, threads and journal entries."""

from msgspec import Struct

from kiosk.words import listing, sentences

NO_STAKES = "No Stakes named"
# How some entries begin. Stored journals hold these words, so they cannot change.
FIGHT_BEGINS, MET, TERMS_OF = "A fight begins.", "Met: ", "The Quick Contract of "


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
    aliases: list[str] = []  # earlier names, by which the journal may know them
    fate: str = ""  # "dead" or "gone"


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

    @property
    def is_meeting(self) -> bool:
        return self.kind == "person" and self.text.startswith(MET)

    @property
    def is_terms(self) -> bool:
        """Whether it only repeats someone's Quick Contract."""
        return self.kind == "person" and self.text.startswith(TERMS_OF)

    @property
    def opens_fight(self) -> bool:
        return self.kind == "fight" and self.text == FIGHT_BEGINS

    def introduces(self, name: str) -> bool:
        """Whether the kiosk wrote it, of meeting this person or of their terms."""
        return self.text.startswith((f"{MET}{name},", f"{TERMS_OF}{name}."))

    @property
    def words(self) -> str:
        """All that a search looks through. A fight's labels are the names of its fighters."""
        labelled = self.kind in ("fight", "outcome")
        return " ".join((self.text, *(f"{a} {b}" if labelled else b for a, b in self.details)))


def fight_opening(stakes: dict[str, str]) -> str:
    """Who fights, and for what, from each fighter's Stakes."""
    by_stake: dict[str, list[str]] = {}
    for name, stake in stakes.items():
        by_stake.setdefault(stake, []).append(name)
    named = (
        f"At stake for {listing(names)}: {stake}"
        for stake, names in by_stake.items()
        if stake != NO_STAKES
    )
    return sentences(f"A fight begins between {listing(stakes)}", *named)
