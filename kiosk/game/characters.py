"""Player characters."""

from collections import Counter
from typing import Literal

from msgspec import Struct, field

from kiosk.game.contracts import Contract
from kiosk.rules import Action, Pool, pool_for


class Mark(Struct):
    """Something permanent: a Severance's Scar, or what being Broken left behind."""

    id: int
    kind: Literal["scar", "mark"]
    source: str
    words: str = ""


class Track(Struct):
    """A Wound track, with the players' own words for being Broken or Fallen."""

    wounds: int = 0
    broke: str = ""
    fate: str = ""  # what Fallen means


class Character(Struct):
    """A player character."""

    id: int
    name: str
    skills: str = ""
    contracts: list[Contract] = []
    track: Track = field(default_factory=Track)
    marks: list[Mark] = []
    retired: bool = False

    @property
    def live(self) -> list[Contract]:
        return [contract for contract in self.contracts if not contract.ended]

    @property
    def deals(self) -> list[Contract]:
        return [contract for contract in self.live if contract.deal]

    def contracts_for(self, action: Action) -> list[Contract]:
        """The Contracts that this action could draw on, or break."""
        if action is Action.MUNDANE:
            return []
        if action is Action.BINDING:
            return [contract for contract in self.contracts if contract.binds]
        return [contract for contract in self.contracts if contract.has_grant]

    def burden(self, contract: Contract | None) -> Counter[str]:
        """Count the debts on a Grant. Deals have no Grant, so theirs count on the first one."""
        bearers = [contract] if contract else []
        if bearers and bearers == self.contracts_for(Action.GRANT)[:1]:
            bearers += self.deals
        return Counter(debt.kind for bearer in bearers for debt in bearer.debts)

    def pool(self, action: Action, contract: Contract | None) -> Pool:
        owed = self.burden(contract)
        return pool_for(
            action, tithes=owed["tithe"], frayings=owed["fraying"], wounds=self.track.wounds
        )
