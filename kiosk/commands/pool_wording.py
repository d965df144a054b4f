"""Pools and their odds, in words."""

from functools import lru_cache

from kiosk.common.wording import capital, count, listing, number, percent
from kiosk.dialog.result import offer
from kiosk.messages.reply import Die, Offer
from kiosk.rules import (
    Action,
    Cause,
    DiceEffect,
    Difficulty,
    HouseRules,
    Modifier,
    Pool,
    outcome_odds,
    reckoning_odds,
)

ACTIONS = {
    Action.GRANT: "Grant",
    Action.MUNDANE: "Mundane",
    Action.GREY: "Grey",
    Action.BINDING: "Against a Binding",
}


def action_name(action: Action, difficulty: Difficulty = Difficulty.NORMAL) -> str:
    name = ACTIONS[action]
    return name if difficulty is Difficulty.NORMAL else f"{name}, {capital(difficulty)}"


def dice_count(size: int) -> str:
    return count(size, "die", "dice")


def explain(pool: Pool, opening: str = "") -> str:
    """Such as "Two dice: a Tithe is unpaid." Empty when the pool is its base."""
    if not pool.modifiers:
        return ""
    return f"{capital(opening + dice_count(pool.size))}: {listing(map(_reason, pool.modifiers))}."


def extra(dice: int) -> DiceEffect:
    """What "plus one" and "minus one" do."""
    return DiceEffect("the table", add=dice)


def tags(pool: Pool) -> tuple[str, ...]:
    return tuple(
        f"{capital(m.source or m.cause)} {'+' if m.dice > 0 else '−'}{abs(m.dice)}"
        for m in pool.modifiers
    )


@lru_cache(maxsize=64)
def odds(pool: Pool, difficulty: Difficulty, house: HouseRules) -> str:
    chances = outcome_odds(pool.size, difficulty, house)
    parts = [f"{outcome} {percent(chance)}" for outcome, chance in chances.items() if chance]
    if risk := reckoning_odds(pool.action, pool.size):
        parts.append(f"Reckoning {percent(risk)}")
    why = f" ({', '.join(tags(pool))})" if pool.modifiers else ""
    return f"{capital(dice_count(pool.size))}{why}: {', '.join(parts)}"


def shown(dice: list[int], arbiter: int | None = None) -> tuple[Die, ...]:
    kept = dice.index(max(dice)) if dice else None
    pool = [Die(face, "kept" if index == kept else "plain") for index, face in enumerate(dice)]
    return (*pool, Die(arbiter, "arbiter")) if arbiter else tuple(pool)


def _reason(modifier: Modifier) -> str:
    times = abs(modifier.dice)
    match modifier.cause:
        case Cause.TITHE:
            return "your Tithe is unpaid" if times == 1 else f"{number(times)} Tithes are unpaid"
        case Cause.FRAYING:
            return "your Grant is Frayed" + ("" if times == 1 else f" {number(times)} times over")
        case Cause.ADVANTAGE:
            return "you have Advantage"
        case Cause.EFFECT:
            return f"{modifier.source} {'adds' if modifier.dice > 0 else 'takes'} {number(times)}"
        case _:
            return f"you are {capital(modifier.cause)}"


def roll_offer(action: Action) -> Offer:
    return offer(f"roll {action}", "roll", action=action.value, difficulty="normal")
