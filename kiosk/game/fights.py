"""A fight in progress, as it is stored between Exchanges."""

from msgspec import Struct, field

from kiosk.game.characters import Track
from kiosk.rules import Action, Difficulty, Stance

MOST_FIGHTERS = 12


class Fighter(Struct):
    """One fighter's stored state and declaration. `id` is the number shown to the players."""

    id: int
    name: str
    side: int
    character: int | None = None
    player: bool = False
    stakes: str = ""
    binding: str = ""  # an NPC's Can't
    track: Track = field(default_factory=Track)  # unused for a character, who has their own
    stance: Stance = Stance.PRESS
    action: Action = Action.MUNDANE
    difficulty: Difficulty = Difficulty.NORMAL
    contract: int | None = None
    shields: int | None = None
    target: int | None = None
    advantage: bool = False
    expected: Stance | None = None  # set when the kiosk runs this fighter
    gone: str = ""  # "Yielded" or "Left"
    dice: list[int] = []
    arbiter: int | None = None


class Foe(Struct):
    """A foe that is kept ready for later fights."""

    id: int
    name: str
    empowered: bool = False
    binding: str = ""


class Group(Struct):
    """Fighters who attack one foe together, in Collective Violence."""

    members: list[int]
    foe: int
    lead: int | None = None


class Fight(Struct):
    """A fight: who is in it, who faces whom, and how far the Exchange has got."""

    id: int
    fighters: list[Fighter] = []
    engagements: list[tuple[int, int]] = []
    groups: list[Group] = []
    exchanges: int = 0
    quick: bool = False
    cast: bool = False  # the dice have been rolled, and a decision is awaited
    reckonings: dict[int, str | None] = {}  # from the dice last cast; None for a GM to choose
    may_pay: list[int] = []  # narrow winners, who may take a Wound as the cost
    holding: dict[int, list[str]] = {}  # for each fighter, a pack's circumstances as last answered

    def __getitem__(self, number: int) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.id == number)

    def named(self, name: str) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.name == name)

    def facing(self, number: int) -> list[int]:
        return sorted(b if a == number else a for a, b in self.engagements if number in (a, b))

    def group_of(self, number: int) -> Group | None:
        return next((group for group in self.groups if number in group.members), None)

    def engage(self, first: int, second: int) -> None:
        if second not in self.facing(first):
            self.engagements.append((first, second))

    def disengage(self, number: int) -> None:
        self.engagements = [pair for pair in self.engagements if number not in pair]
