"""Who stands where in an Exchange, and which declarations The Edge allows."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from kiosk.rules.dice import RuleError
from kiosk.rules.pools import Action, DiceEffect, Pool, pool_for
from kiosk.rules.rolls import Difficulty
from kiosk.rules.wounds import Stage


class Stance(StrEnum):
    """How a fighter fights."""

    PRESS = "press"
    HOLD = "hold"
    MANEUVER = "maneuver"
    SHIELD = "shield"


@dataclass(frozen=True)
class Fighter:
    """One fighter's state and declaration. Names are unique in a line-up."""

    name: str
    side: int
    stance: Stance = Stance.PRESS
    action: Action = Action.MUNDANE
    difficulty: Difficulty = Difficulty.NORMAL
    wounds: int = 0
    tithes: int = 0
    frayings: int = 0
    advantage: bool = False
    severed: bool = False
    """The Contract behind the action has ended."""
    player: bool = False
    shields: str | None = None
    """The ally, when the stance is Shield."""
    target: str | None = None
    """Whom to wound, when this fighter beats several."""
    effects: tuple[DiceEffect, ...] = ()


@dataclass(frozen=True)
class Collective:
    """Player characters who strike one foe as one. The lead takes any Wound."""

    members: tuple[str, ...]
    foe: str
    lead: str | None = None


@dataclass(frozen=True)
class Lineup:
    """The declarations for one Exchange. Making an impossible one raises `RuleError`."""

    fighters: tuple[Fighter, ...]
    engagements: tuple[tuple[str, str], ...]
    collectives: tuple[Collective, ...] = ()

    def __post_init__(self) -> None:
        if len(self._named) != len(self.fighters):
            raise RuleError("Each fighter needs a name of their own.")
        for first, second in self.engagements:
            self._check_engagement(self[first], self[second])
        for fighter in self.fighters:
            if fighter.stance == Stance.SHIELD:
                self._check_shield(fighter)
        for group in self.collectives:
            self._check_collective(group)
        for fighter in self.rolling:
            if fighter.severed and fighter.action != Action.MUNDANE:
                raise RuleError(f"{fighter.name}: a Severed Contract gives nothing to fight with.")

    def __getitem__(self, name: str) -> Fighter:
        if name not in self._named:
            raise RuleError(f"{name} is not in this fight.")
        return self._named[name]

    def defender(self, name: str) -> str:
        """Who meets the blows aimed at this fighter: their shielder, or themself."""
        return self._shielders.get(name, name)

    @cached_property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        """Who is compared with whom once shielders have stepped in, in name order."""
        met = ((self.defender(a), self.defender(b)) for a, b in self.engagements)
        return tuple(sorted({(min(pair), max(pair)) for pair in met}))

    def foes(self, name: str) -> tuple[str, ...]:
        """Everyone this fighter is compared with."""
        return tuple(b if a == name else a for a, b in self.pairs if name in (a, b))

    @cached_property
    def rolling(self) -> tuple[Fighter, ...]:
        """The fighters who roll, in line-up order."""
        engaged = {name for pair in self.pairs for name in pair}
        return tuple(fighter for fighter in self.fighters if fighter.name in engaged)

    def pool(self, name: str) -> Pool:
        """A fighter's dice in this Exchange."""
        fighter = self[name]
        return pool_for(
            fighter.action,
            tithes=fighter.tithes,
            frayings=fighter.frayings,
            wounds=fighter.wounds,
            foes=len(self.foes(name)),
            advantage=fighter.advantage,
            effects=fighter.effects,
        )

    @cached_property
    def _named(self) -> dict[str, Fighter]:
        return {fighter.name: fighter for fighter in self.fighters}

    @cached_property
    def _shielders(self) -> dict[str, str]:
        return {f.shields: f.name for f in self.fighters if f.stance == Stance.SHIELD and f.shields}

    def _check_engagement(self, first: Fighter, second: Fighter) -> None:
        if first is second:
            raise RuleError("Nobody can face themself.")
        _check_standing(first, second)
        if first.side == second.side:
            raise RuleError(f"{first.name} and {second.name} are on the same side.")

    def _check_shield(self, shielder: Fighter) -> None:
        if shielder.shields is None:
            raise RuleError("A Shield needs an ally to protect.")
        ally = self[shielder.shields]
        if ally is shielder:
            raise RuleError("Nobody can shield themself. To defend yourself, Hold.")
        _check_standing(shielder, ally)
        if ally.side != shielder.side:
            raise RuleError("Only an ally can be shielded.")
        if ally.stance == Stance.SHIELD:
            raise RuleError("A shielder cannot be shielded.")
        if self.defender(ally.name) != shielder.name:
            raise RuleError(f"{ally.name} can have only one shielder.")

    def _check_collective(self, group: Collective) -> None:
        members = [self[name] for name in group.members]
        _check_standing(*members)
        foe = self.defender(self[group.foe].name)
        joined = [name for each in self.collectives for name in each.members]
        stances = {member.stance for member in members}
        faults = {
            "needs at least two fighters": len(set(group.members)) < 2,
            "is for player characters only": not all(member.player for member in members),
            "cannot exploit the Grey": any(member.action == Action.GREY for member in members),
            "has no Shield in it": Stance.SHIELD in stances,
            "shares one stance": len(stances) > 1,
            "has no place for someone shielded": any(n in self._shielders for n in group.members),
            "needs everyone in it to face one foe": any(
                foe not in self.foes(name) for name in group.members
            ),
            "takes each fighter only once": any(joined.count(n) > 1 for n in group.members),
            "cannot be aimed at another such group": foe in joined,
            "needs a lead from among its own": group.lead not in (None, *group.members),
        }
        for rule, broken in faults.items():
            if broken:
                raise RuleError(f"Collective Violence {rule}.")


def _check_standing(*fighters: Fighter) -> None:
    for fighter in fighters:
        if fighter.wounds >= Stage.FALLEN:
            raise RuleError(f"{fighter.name}: the Fallen take no more part in a fight.")
