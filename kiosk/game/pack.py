"""What a setting pack may hold. Each class is a table of the TOML file, and each field a key."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from kiosk.common.text import NAME_LIMIT, SEALED_LIMIT, TEXT_LIMIT
from kiosk.rules import Action, DiceEffect, Reckoning

MOST_BOXES = 99
NAMED_PARTS = ("track", "move", "patron", "character", "foe", "deal", "table")

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
Words = Annotated[str, Meta(max_length=TEXT_LIMIT)]
Needed = Annotated[str, Meta(min_length=1, max_length=TEXT_LIMIT)]
Sealed = Annotated[str, Meta(max_length=SEALED_LIMIT)]
Boxes = Annotated[int, Meta(ge=1, le=MOST_BOXES)]
Face = Annotated[int, Meta(ge=1, le=6)]
Extra = Annotated[int, Meta(ge=-3, le=3)]
Marks = dict[str, Annotated[int, Meta(ge=-MOST_BOXES, le=MOST_BOXES)]]  # a negative one clears
Span = Literal["scene", "session"]


class Part(Struct, omit_defaults=True):
    """Stored without its defaults, since every turn writes the campaign."""


class DiceRule(Part):
    """A change to pools. With no `rolls`, it is to all of them."""

    rolls: list[Action] = []
    set: Face | None = None
    add: Extra = 0
    when: Words = ""  # a yes-or-no question, asked before each roll

    def covers(self, action: Action) -> bool:
        return not self.rolls or action in self.rolls

    def effect(self, source: str) -> DiceEffect:
        return DiceEffect(source, self.set, self.add)


class MoveDice(DiceRule):
    """A change that a move buys, and how long it lasts."""

    until: Literal["next roll", "scene", "session"] = "next roll"


class Threshold(Part):
    """What holds while this many boxes or more are marked."""

    boxes: Boxes
    say: Words = ""
    dice: DiceRule | None = None


class PackTrack(Part):
    """Boxes to mark. With no number of boxes, it is a counter."""

    name: Name
    boxes: Boxes | None = None
    owner: Literal["character", "table", "gm"] = "character"
    at: list[Threshold] = []
    ending: Words = ""

    @property
    def most(self) -> int:
        return self.boxes or MOST_BOXES


class Consequence(Part):
    """Something to say, and boxes to mark."""

    say: Words = ""
    mark: Marks = {}


class Move(Part):
    """Something that the setting lets a player or the GM do, by its name."""

    name: Name
    say: Words = ""
    by: Literal["player", "gm"] = "player"
    once_per: Span | None = None
    ask: Words = ""  # a yes-or-no question; on a no, the move is not made
    spend: dict[str, Boxes] = {}  # unlike clearing, it is refused if there are too few
    price: Literal["wound", "reckoning"] | None = None
    helper: Consequence | None = None
    needs: Face | None = None  # on one die, for all that follows
    otherwise: Consequence | None = None
    mark: Marks = {}
    dice: MoveDice | None = None
    on: Literal["self", "other", "all"] = "self"  # who gets the dice
    table: Words = ""


class GroupRule(Part):
    """What changes in a group roll."""

    add: Extra = 0
    six: Consequence | None = None


class Prompt(Part):
    """A yes-or-no question after a roll or a Reckoning, and what a yes does."""

    ask: Needed
    rolls: list[Action] = []
    results: list[Face] = []  # the kept die, after Hard or Dire
    reckonings: list[Reckoning] = []
    say: Words = ""
    mark: Marks = {}

    def follows(self, action: Action, result: int) -> bool:
        fits = action in (self.rolls or [action]) and result in (self.results or [result])
        return fits and bool(self.rolls or self.results)


class Ritual(Part):
    """Words that open or close a session: to all, to each player, or to one in turn."""

    say: Needed
    to: Literal["all", "each", "one"] = "all"


class Wordings(Part):
    """How one patron's Reckonings go."""

    narrowing: Words = ""
    tithe: Words = ""
    fraying: Words = ""
    severance: Words = ""


class Patron(Part):
    """A patron to choose, with Grants and Bindings to choose from."""

    name: Name
    domain: Words = ""
    grants: list[Needed] = []
    bindings: list[Needed] = []
    grey: Words = ""
    reckonings: Wordings = field(default_factory=Wordings)


class ReadyCharacter(Part):
    """A character to take with `play as`."""

    name: Name
    patron: Annotated[str, Meta(max_length=NAME_LIMIT)] = ""
    domain: Words = ""
    grant: Words = ""
    binding: Words = ""
    grey: Words = ""
    skills: list[Needed] = []


class ReadyFoe(Part):
    """A foe to save in the campaign."""

    name: Name
    empowered: bool = False
    binding: Words = ""


class ReadyDeal(Part):
    """A Desperate Deal that waits to be struck. Its Binding and Escape Clause are secret."""

    entity: Name
    binding: Annotated[str, Meta(min_length=1, max_length=SEALED_LIMIT)]
    want: Words = ""
    escape: Sealed = ""
    grant: Words = ""  # a lasting one

    @property
    def name(self) -> str:
        return self.entity

    def __repr__(self) -> str:
        return "ReadyDeal(sealed)"


class ReadyTable(Part):
    """A random table, written as in a TOML file of its own."""

    name: Name
    entries: Any
    dice: Words = ""


class Mechanics(Part):
    """The part of a pack that every turn may need."""

    name: Annotated[str, Meta(max_length=NAME_LIMIT)] = ""
    track: Annotated[list[PackTrack], Meta(max_length=12)] = []
    move: Annotated[list[Move], Meta(max_length=40)] = []
    group: GroupRule = field(default_factory=GroupRule)
    after: Annotated[list[Prompt], Meta(max_length=12)] = []
    opening: Annotated[list[Ritual], Meta(max_length=12)] = []
    closing: Annotated[list[Ritual], Meta(max_length=12)] = []

    def track_called(self, name: str) -> PackTrack:
        return next(each for each in self.track if each.name == name)


class Pack(Mechanics):
    """A whole pack."""

    about: Words = ""
    names: Annotated[list[Name], Meta(max_length=200)] = []
    patron: Annotated[list[Patron], Meta(max_length=100)] = []
    character: Annotated[list[ReadyCharacter], Meta(max_length=100)] = []
    foe: Annotated[list[ReadyFoe], Meta(max_length=100)] = []
    deal: Annotated[list[ReadyDeal], Meta(max_length=100)] = []
    table: Annotated[list[ReadyTable], Meta(max_length=100)] = []


class PackInUse(Mechanics):
    """What a snapshot holds of its pack. The whole, with its secrets, is in the vault."""

    row: int = 0  # among the vault's private words; 0 with no pack
    characters: list[str] = []
    tables: list[str] = []


class Boon(Struct):
    """Dice that a move has bought for one character."""

    character: int
    source: str
    dice: MoveDice
