"""What a turn yields. Outputs read these and know nothing of the rules."""

from typing import Literal

from msgspec import Struct

from kiosk.messages.request import TABLE, Request
from kiosk.rules import Stage

Tone = Literal["plain", "good", "bad"]


class Die(Struct, frozen=True):
    """A die to draw, and the part that it played."""

    face: int
    role: Literal["kept", "plain", "arbiter", "reckoning"] = "kept"


class Row(Struct, frozen=True):
    """A line of a ledger. With no text, the label is a heading."""

    label: str
    text: str = ""
    tone: Tone = "plain"
    struck: bool = False


class Seal(Struct, frozen=True):
    """The outside of a secret: all that anyone may know of it."""

    number: int
    patron: str
    owner: str = ""
    broken: bool = False
    row: int = 0  # in the vault, if that is not its number

    @property
    def vault_row(self) -> int:
        return self.row or self.number


class Gauge(Struct, frozen=True):
    """How one of a setting's tracks stands."""

    name: str
    marked: int
    size: int = 0  # 0 for a counter
    round: bool = False  # it is a clock

    @property
    def amount(self) -> str:
        return f"{self.marked} of {self.size}" if self.size else str(self.marked)

    @property
    def words(self) -> str:
        return f"{self.name} {self.amount}"

    @property
    def brief(self) -> str:
        return f"{self.name} {self.amount.replace(' of ', '/')}"


class Combatant(Struct, frozen=True):
    """One fighter on the board."""

    number: int
    name: str
    side: Literal[0, 1]
    stakes: str
    stance: str  # "Press", "Shield 2"
    wounds: int  # stages marked, 0 to 4
    pool: int  # dice in the next Exchange; 0 for a fighter who will not roll
    pool_name: str  # "Grant", "Hard Grey"
    reasons: tuple[str, ...] = ()  # "Staggered −1", "Advantage +1"
    faces: tuple[int, ...] = ()
    bindings: tuple[str, ...] = ()
    seals: tuple[int, ...] = ()
    dice: tuple[Die, ...] = ()  # from the Exchange just fought
    note: str = ""  # "Collective, lead", "Yielded", "Shielded by 2"
    out: bool = False
    tracks: tuple[Gauge, ...] = ()

    @property
    def summary(self) -> str:
        """Their declaration, in a line."""
        pool = f"{self.pool_name}, {self.pool} {'die' if self.pool == 1 else 'dice'}"
        facing = self.faces and f"faces {', '.join(map(str, self.faces))}"
        parts = (
            f"Fighter {self.number}",
            self.stance,
            self.pool and pool,
            *self.reasons,
            facing,
            *(each.words for each in self.tracks),
            self.note,
        )
        return " · ".join(each for each in parts if each)


class Blow(Struct, frozen=True):
    """One thing that came of an Exchange: a clash, or a Reckoning."""

    verdict: str  # "Wren beats Guard 2"
    measure: str = ""  # "Costly, 5 to 3"
    why: str = ""  # "Guard 2 is Staggered: a Costly win in Press marks two stages."
    tone: Tone = "plain"


class Board(Struct, frozen=True):
    """A fight at a glance."""

    exchanges: int  # fought so far
    fighters: tuple[Combatant, ...]
    acting: int = 0  # the number of the fighter to show in full
    blows: tuple[Blow, ...] = ()  # of the Exchange just fought


class Member(Struct, frozen=True):
    """One character of the party."""

    name: str
    wounds: int
    bindings: tuple[str, ...] = ()
    debts: tuple[str, ...] = ()  # "Tithe ×2"
    seals: tuple[int, ...] = ()
    tracks: tuple[Gauge, ...] = ()

    @property
    def rows(self) -> tuple[Row, ...]:
        """The same as a ledger, for paper and the console."""
        return (
            Row("Wounds", Stage(self.wounds).name.title()),
            *(Row(each.name, each.amount) for each in self.tracks),
            *(Row("Binding", each) for each in self.bindings),
            *(Row("Owed", each) for each in self.debts),
            *(Row("Sealed", f"Seal {each}") for each in self.seals),
        )


class Card(Struct, frozen=True):
    """One thing to show, on the screen or on paper."""

    title: str = ""  # small, above: "The Oracle · Likely"
    verdict: str = ""  # read from two metres: "Yes"
    detail: str = ""
    tone: Tone = "plain"
    dice: tuple[Die, ...] = ()
    rows: tuple[Row, ...] = ()  # any number; the screen turns pages
    emblems: tuple[str, ...] = ()  # Spark words
    seal: Seal | None = None
    board: Board | None = None
    party: tuple[Member, ...] = ()
    link: str = ""  # for a phone to scan
    caption: str = ""  # what to type, for a phone that cannot scan it
    boxes: Gauge | None = None  # drawn large, in the place of dice


SlipKind = Literal[
    "spark",
    "oracle",
    "character",
    "reckoning",
    "person",
    "fight",
    "session",
    "reference",
    "test",
    "card",
    "sealed-binding",
    "sealed-escape",
    "sealed-sheet",
]


class Slip(Struct, frozen=True):
    """A card to print. A sealed kind holds only `card.seal` or `hidden`; the vault has the rest."""

    kind: SlipKind
    card: Card
    hidden: tuple[int, ...] = ()  # for each row of a GM's sheet, where its words lie


class Choice(Struct, frozen=True):
    """An answer on offer. `value` is what to send back."""

    value: str
    label: str
    note: str = ""  # odds or a consequence, shown while it is being chosen
    words: tuple[str, ...] = ()  # other ways to say or type it
    number: int = 0  # what it answers to, when that is not its place in the list
    shortcuts: tuple["Offer", ...] = ()  # what Oracle, Spark and Roll do while it is in hand

    @property
    def shows_number(self) -> bool:
        """True if the label starts with the number, as a fighter's does."""
        return bool(self.number) and self.label.startswith(f"{self.number} ")

    @property
    def typed(self) -> str:
        """What a person would type for it. A value such as "#7" is an id, and no word."""
        return self.label if self.value[:1] == "#" and self.value[1:].isdecimal() else self.value


class Question(Struct, frozen=True):
    """What the kiosk waits for.

    A `choice` takes one of its choices. A `text` takes any words, and its choices are
    suggestions. A `die` is a choice of six faces. A `secret` takes words, or a number from
    the GM's prepared list, and neither may be shown, spoken or logged. Nor may the sequence of
    buttons that a `lock` takes.
    """

    key: str
    prompt: str
    kind: Literal["choice", "text", "die", "secret", "lock"] = "choice"
    choices: tuple[Choice, ...] = ()
    default: str | None = None  # what `skip` takes, and where the cursor starts
    hint: str = ""
    current: str = ""  # the words being edited, to start the text box with
    limit: int = 0  # most characters of a text or secret
    count: int = 0  # dice still to enter, or the length of the prepared list

    @property
    def numbered(self) -> list[tuple[int, Choice]]:
        """Each choice with the number that it answers to."""
        return [(each.number or place, each) for place, each in enumerate(self.choices, 1)]


class Offer(Struct, frozen=True):
    """A command one press away or, with `offers`, a menu of them."""

    label: str
    command: str = ""
    note: str = ""
    offers: tuple["Offer", ...] = ()
    answers: dict[str, str] = {}
    said: str = ""  # the phrase for it, if that is more than the command's name

    @property
    def phrase(self) -> str:
        return self.said or self.command

    @property
    def request(self) -> Request:
        return Request(self.command, self.answers)

    def __hash__(self) -> int:
        return hash((self.label, self.command))


class StatusBar(Struct, frozen=True):
    """What stays in view from turn to turn."""

    campaign: str = ""
    character: str = ""
    scene: str = ""  # "Scene 4"
    owed: tuple[str, ...] = ()  # "Tithe", "Fraying ×2", "Staggered", "Seal 3"
    paused: bool = False  # show nothing and say nothing
    unsaved: bool = False
    private: bool = False  # a GM's form is open, so nothing that is typed or heard may be shown
    party: bool = False  # several characters play, so the Roll button asks who
    proof: bool = False  # the open form has secret words that a held button may show


MaintenanceTask = Literal[
    "doctor",
    "test buttons",
    "test microphone",
    "export",
    "backup",
    "report",
    "hotspot",
    "power off",
]


class Effect(Struct, frozen=True):
    """Something that only the main loop can do. `play` has the recordings' file names."""

    name: Literal["stop", "play", "quit", "tour"] | MaintenanceTask
    recordings: tuple[str, ...] = ()
    stick: str = ""  # the device to write to
    then: str = ""  # the command that is told how a test went


class Reply(Struct, frozen=True):
    """All that a turn has to show, say and print."""

    command: str | None  # None when the input was not understood
    say: str
    card: Card
    asks: Question | None = None
    result: dict[str, object] | None = None
    slips: tuple[Slip, ...] = ()
    offers: tuple[Offer, ...] = ()
    status_bar: StatusBar = StatusBar()
    effect: Effect | None = None
    audience: str = TABLE  # the seat that may see and hear this
    guess: str | None = None  # a phrase that a "yes" would carry out
    before: tuple["Reply", ...] = ()  # for the earlier commands of a line that held several
    refused: bool = False  # what was asked for could not be done, or was not understood
    late: bool = False  # it answered a question that has gone, so nothing was done
    for_table: "Reply | None" = None  # what a phone's turn did in the story

    @property
    def speech(self) -> str:
        return " ".join(each.say for each in (*self.before, self) if each.say)
