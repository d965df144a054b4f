"""How many dice an action gets, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from kiosk.rules.wounds import Stage


class Action(StrEnum):
    """Where an action stands towards a Contract."""

    GRANT = "grant"
    MUNDANE = "mundane"
    GREY = "grey"
    BINDING = "binding"


_BASE = {Action.GRANT: 3, Action.MUNDANE: 2, Action.GREY: 2, Action.BINDING: 1}


class Cause(StrEnum):
    """Why a pool has more or fewer dice than its base."""

    TITHE = "tithe"
    FRAYING = "fraying"
    STAGGERED = "staggered"
    BROKEN = "broken"
    OUTNUMBERED = "outnumbered"
    ADVANTAGE = "advantage"
    EFFECT = "effect"


@dataclass(frozen=True)
class DiceEffect:
    """What a setting or the table does to a pool: it replaces the `base`, or it will `add`."""

    source: str
    base: int | None = None
    add: int = 0


@dataclass(frozen=True)
class Modifier:
    """Dice gained or, when negative, lost."""

    cause: Cause
    dice: int
    source: str = ""
    """The name of an effect."""


@dataclass(frozen=True)
class Pool:
    """The dice for one action. The Arbiter Die is apart, and not counted."""

    action: Action
    size: int
    modifiers: tuple[Modifier, ...] = ()


def pool_for(
    action: Action,
    *,
    tithes: int = 0,
    frayings: int = 0,
    wounds: int = 0,
    foes: int = 1,
    advantage: bool = False,
    effects: Sequence[DiceEffect] = (),
) -> Pool:
    """The base less every penalty, never below one, and then Advantage and added dice.

    Of several effects that replace the base, the lowest wins.
    """
    action = Action(action)
    granted = action is Action.GRANT
    lost = {
        Cause.TITHE: tithes if granted else 0,
        Cause.FRAYING: frayings if granted else 0,
        Cause.STAGGERED: int(wounds == Stage.STAGGERED and action is Action.MUNDANE),
        Cause.BROKEN: int(wounds >= Stage.BROKEN),
        Cause.OUTNUMBERED: max(0, foes - 1),
    }
    bases = [(each.base, each.source) for each in effects if each.base is not None]
    base, source = min(bases, default=(_BASE[action], ""))
    modifiers = [Modifier(Cause.EFFECT, base - _BASE[action], source)]
    modifiers += (Modifier(cause, -dice) for cause, dice in lost.items())
    modifiers.append(Modifier(Cause.ADVANTAGE, int(advantage)))
    modifiers += (Modifier(Cause.EFFECT, each.add, each.source) for each in effects)
    size = max(1, base - sum(lost.values())) + advantage + sum(each.add for each in effects)
    return Pool(action, max(1, size), tuple(each for each in modifiers if each.dice))
