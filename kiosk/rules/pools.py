"""How many dice an action gets, and why."""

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


@dataclass(frozen=True)
class Modifier:
    """Dice gained or, when negative, lost."""

    cause: Cause
    dice: int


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
) -> Pool:
    """The base less every penalty, never below one, and then Advantage."""
    action = Action(action)
    granted = action is Action.GRANT
    lost = {
        Cause.TITHE: tithes if granted else 0,
        Cause.FRAYING: frayings if granted else 0,
        Cause.STAGGERED: int(wounds == Stage.STAGGERED and action is Action.MUNDANE),
        Cause.BROKEN: int(wounds >= Stage.BROKEN),
        Cause.OUTNUMBERED: max(0, foes - 1),
    }
    modifiers = [Modifier(cause, -dice) for cause, dice in lost.items() if dice]
    if advantage:
        modifiers.append(Modifier(Cause.ADVANTAGE, 1))
    size = max(1, _BASE[action] - sum(lost.values())) + advantage
    return Pool(action, size, tuple(modifiers))
