"""A fight in progress, as it is stored between Exchanges."""

from msgspec import Struct, field

from kiosk.common.wording import sentences
from kiosk.game.characters import Track
from kiosk.game.events import Ref
from kiosk.rules import Action, Difficulty, Stance

MOST_FIGHTERS = 12
# What a fighter may need of a Desperate Deal.
ASIDE, STAKES, AWAY = "turn the blow aside", "win the stakes", "get away"


class Fighter(Struct):
    """One fighter's stored state and declaration. `id` is the number shown to the players."""

    id: int
    name: str
    side: int
    character: int | None = None
    person: int | None = None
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
    hurt: int = 0  # stages marked by the last Exchange
    lost_to: list[int] = []  # those who took the Stakes from them in it
    need: str = ""  # what their Deal was for, while the Exchange that it cut into has yet to land


class Foe(Struct):
    """A foe that is kept ready for later fights."""

    id: int
    name: str
    empowered: bool = False
    binding: str = ""
    met: bool = False  # it has entered a fight. At a table, it is GM-only until then.
    by_gm: bool = False  # saved at a table, so going back to solo mode does not show it

    @property
    def summary(self) -> str:
        return sentences("Three dice" if self.empowered else "Two dice", self.binding)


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
    takers: list[int] = []  # those who took the Stakes in the last Exchange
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


def subject(fighter: Fighter) -> Ref | str:
    """As the journal names them."""
    number = fighter.character or fighter.person
    return Ref(number, fighter.name) if number else fighter.name
