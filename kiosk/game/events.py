"""What can happen in a story. An event holds ids and players' own words, and makes its sentence.

Most are a `Happened`, which `Turn.journal` writes. An event needs a class of its own only when
other code must tell it apart, or change one of its parts.
"""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from kiosk.common.wording import capital, listing, mid_sentence, sentences

NO_STAKES = "No Stakes named"
INTERRUPTS = {None: "", False: "No Interrupt.", True: "An Interrupt: something returns uninvited."}
Details = dict[str, str]


class Ref(Struct, frozen=True, array_like=True):
    """A person, character, thread or Contract. Its name then is kept, in case it is deleted."""

    id: int
    name: str


class Teller:
    """Puts the parts of an event into words, with each subject under its present name."""

    def __init__(self, names: Mapping[int, str] | None = None) -> None:
        self.names = names or {}

    def __call__(self, part: Ref | str) -> str:
        return self.names.get(part.id, part.name) if isinstance(part, Ref) else part

    def label(self, words: str) -> str:
        return words


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    """One thing that happened. A stored event has its class's name, so that must never change."""

    KIND: ClassVar[str]

    @property
    def kind(self) -> str:
        """As the JSON export gives it."""
        return self.KIND

    def text(self, say: Teller) -> str:
        raise NotImplementedError

    def details(self, say: Teller) -> Details:
        return {}


class Happened(Event, frozen=True):
    """Any event, with the pattern of its sentence, such as "{hero} signs with {patron}"."""

    of_kind: str
    pattern: str
    parts: dict[str, Ref | str] = {}
    more: Details = {}

    @property
    def kind(self) -> str:
        return self.of_kind

    def text(self, say: Teller) -> str:
        return sentences(self.pattern.format_map({k: say(each) for k, each in self.parts.items()}))

    def details(self, say: Teller) -> Details:
        return {say.label(label): say(words) for label, words in self.more.items()}


class Note(Event, frozen=True):
    KIND = "note"
    words: str

    def text(self, say: Teller) -> str:
        return say(self.words)


class Narrated(Note, frozen=True):
    """What a solo player told of the story, as they said it."""

    KIND = "narration"


class OracleAnswered(Event, frozen=True):
    KIND = "oracle"
    words: str  # the question
    likelihood: str
    verdict: str

    @property
    def answer(self) -> str:
        return f"{capital(self.likelihood)}: {self.verdict}."

    def text(self, say: Teller) -> str:
        return sentences(say(self.words), self.answer)


class Rolled(Event, frozen=True):
    """An action roll, by one character or by several together."""

    words: str  # its purpose
    pool: str  # "Grant, Hard"
    outcome: str
    action: str = ""  # none for a group
    arbiter: int | None = None
    more: Details = {}

    @property
    def kind(self) -> str:
        return "roll" if self.action else "group roll"

    def text(self, say: Teller) -> str:
        arbiter = f"The Arbiter Die shows {self.arbiter}" if self.arbiter else ""
        return sentences(f"{self.pool}: {capital(self.outcome)}", arbiter)

    def details(self, say: Teller) -> Details:
        more = {say.label(label): say.label(words) for label, words in self.more.items()}
        return {"Purpose": say(self.words)} | more


class SceneOpened(Event, frozen=True):
    KIND = "frame"
    LABELS: ClassVar = {"where": "Where", "who": "Who", "stake": "At stake", "title": "Title"}
    number: int
    where: str = ""
    who: str = ""
    stake: str = ""
    title: str = ""

    def text(self, say: Teller) -> str:
        return f"Scene {self.number} opens."

    def details(self, say: Teller) -> Details:
        return {label: say(getattr(self, part)) for part, label in self.LABELS.items()}


class SceneClosed(Event, frozen=True):
    KIND = "close"
    LABELS: ClassVar = {"changed": "What changed", "follows": "What follows"}
    number: int
    changed: str = ""
    follows: str = ""
    interrupt: bool | None = None

    def text(self, say: Teller) -> str:
        return sentences(f"Scene {self.number} closes", INTERRUPTS[self.interrupt])

    def details(self, say: Teller) -> Details:
        return {label: say(getattr(self, part)) for part, label in self.LABELS.items()}


class Met(Event, frozen=True):
    KIND = "person"
    person: Ref
    role: str
    disposition: str

    def whom(self, say: Teller) -> str:
        parts = say(self.person), say(mid_sentence(self.role)), f"who is {self.disposition}."
        return ", ".join(filter(None, parts))

    def text(self, say: Teller) -> str:
        return f"Met: {self.whom(say)}"


class TermsWritten(Event, frozen=True):
    KIND = "person"
    person: Ref
    terms: Details

    def text(self, say: Teller) -> str:
        return f"The Quick Contract of {say(self.person)}."

    def details(self, say: Teller) -> Details:
        return {label: say(words) for label, words in self.terms.items()}


class DealStruck(Event, frozen=True):
    KIND = "deal"
    contract: Ref
    seal: int
    want: str
    candidates: tuple[str, ...] = ()

    def text(self, say: Teller) -> str:
        return f"A Desperate Deal with {say(self.contract)}. {self.sealing}"

    @property
    def sealing(self) -> str:
        return f"Its Binding lies under Seal {self.seal}."

    def details(self, say: Teller) -> Details:
        numbered = {f"Candidate {n}": say(each) for n, each in enumerate(self.candidates, 1)}
        return {"It wants": say(self.want)} | numbered


class FightBegan(Event, frozen=True):
    KIND = "fight"
    stakes: tuple[tuple[Ref | str, str], ...]  # each fighter's

    def text(self, say: Teller) -> str:
        return "A fight begins."

    def details(self, say: Teller) -> Details:
        return {say(who): say(stake) or NO_STAKES for who, stake in self.stakes}

    def opening(self, say: Teller) -> str:
        """Who fights, and for what."""
        by_stake: dict[str, list[str]] = {}
        for who, stake in self.stakes:
            by_stake.setdefault(stake, []).append(say(who))
        named = (f"At stake for {listing(w)}: {say(s)}" for s, w in by_stake.items() if s)
        fighters = listing(say(who) for who, _ in self.stakes)
        return sentences(f"A fight begins between {fighters}", *named)


class FightEnded(Event, frozen=True):
    KIND = "outcome"
    verdict: str
    states: tuple[tuple[Ref | str, str], ...] = ()  # each fighter's

    def text(self, say: Teller) -> str:
        return sentences("The fight ends", say(self.verdict))

    def details(self, say: Teller) -> Details:
        return {say(who): state for who, state in self.states}


AnyEvent = (
    Happened
    | Note
    | Narrated
    | OracleAnswered
    | Rolled
    | SceneOpened
    | SceneClosed
    | Met
    | TermsWritten
    | DealStruck
    | FightBegan
    | FightEnded
)
