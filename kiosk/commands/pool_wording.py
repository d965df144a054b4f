"""Pools and their odds, in words."""

from kiosk.messages.reply import Die
from kiosk.rules import (
    Action,
    Cause,
    Difficulty,
    HouseRules,
    Modifier,
    Pool,
    outcome_odds,
    reckoning_odds,
)
from kiosk.words import capital, count, listing, number, percent, sentences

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


def explain(pool: Pool) -> str:
    """Such as "Two dice: a Tithe is unpaid." Empty when the pool is its base."""
    if not pool.modifiers:
        return ""
    return f"{capital(dice_count(pool.size))}: {listing(map(_reason, pool.modifiers))}."


def with_extra(pool: Pool, extra: int) -> tuple[int, str]:
    """Its size with the dice that the table adds or takes, and why it is that."""
    size, why = max(1, pool.size + extra), explain(pool)
    if extra:
        change = f"{'Plus' if extra > 0 else 'Minus'} {number(abs(extra))}"
        why = sentences(why, f"{change} makes {dice_count(size)}")
    return size, why


def tags(pool: Pool) -> tuple[str, ...]:
    return tuple(f"{capital(m.cause)} {m.dice:+}".replace("-", "−") for m in pool.modifiers)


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
        case _:
            return f"you are {capital(modifier.cause)}"
