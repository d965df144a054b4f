"""Player characters."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from kiosk.game.contracts import Contract
from kiosk.rules import Action, DiceEffect, Pool, Stage, pool_for


class Mark(Struct):
    """Something permanent: a Scar, what being Broken left, or the price of leaving a Contract."""

    id: int
    kind: Literal["scar", "mark", "price"]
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

    @property
    def seals(self) -> list[int]:
        """Those that still hide a Binding."""
        return [each.deal.seal for each in self.contracts if each.deal and each.sealed]

    @property
    def bindings(self) -> list[str]:
        """The words of those that are known."""
        return [each.binding for each in self.contracts if each.binds and each.binding]

    def contracts_for(self, action: Action) -> list[Contract]:
        """The Contracts that this action could draw on, or break."""
        if action is Action.MUNDANE:
            return []
        if action is Action.BINDING:
            return [contract for contract in self.contracts if contract.binds]
        if action is Action.GREY:
            return [contract for contract in self.live if not contract.deal]
        return [contract for contract in self.contracts if contract.has_grant]

    def burden(self, contract: Contract | None) -> Counter[str]:
        """Count the debts on a Grant. Those of Deals count on the first one."""
        bearers = [contract] if contract and not contract.deal else []
        if [contract] == self.contracts_for(Action.GRANT)[:1]:
            bearers += self.deals
        return Counter(debt.kind for bearer in bearers for debt in bearer.debts)

    def pool(
        self, action: Action, contract: Contract | None, effects: Sequence[DiceEffect] = ()
    ) -> Pool:
        owed = self.burden(contract)
        return pool_for(
            action,
            tithes=owed["tithe"],
            frayings=owed["fraying"],
            wounds=self.track.wounds,
            effects=effects,
        )


def stage_name(wounds: int) -> str:
    return Stage(wounds).name.title()


def debts_in_brief(character: Character) -> list[str]:
    debts = Counter(debt.kind.title() for each in character.live for debt in each.debts)
    return [kind if times == 1 else f"{kind} ×{times}" for kind, times in debts.items()]
