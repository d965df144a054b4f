"""Ordinary dice, for whatever the game's own rolls do not cover."""

from kiosk.common.wording import count as counted
from kiosk.common.wording import listing, number, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn
from kiosk.messages.reply import Card, Choice, Die

MOST_DICE, MOST_SIDES = 100, 1000
_SIZES = {n: f"d {number(n)}" for n in (4, 6, 8, 10, 12, 20)} | {100: "one hundred"}
_USUAL = [Choice(str(n), f"d{n}", words=(said,), number=n) for n, said in _SIZES.items()]
_DRAWN = 6  # more dice than this are listed, and not drawn


@command("roll plain dice", "roll [a|{count}] d {sides}", aside=True, repeats=True)
def roll_plain_dice(t: Turn) -> CommandResult:
    """Roll dice of any size, as in “roll 2d6”, “roll a d20” or “roll 3d8kh2”."""
    count, plus, minus = (_number(t, *each) for each in (("count", 1), ("plus", 0), ("minus", 0)))
    t.card = Card("Plain dice", "Which die?")
    if not t.answers.get("sides", "").isdecimal():
        t.choose("sides", "Which die?", _USUAL, "6", aloud="none")
    sides = int(t.answers["sides"])
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Refusal(f"I roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.")
    keeping = t.answers.get("keep", "")
    some = _number(t, "some", 1) if keeping else count
    size = count - some if keeping.startswith("drop") else some
    if not 1 <= size <= count:
        raise Refusal(f"Of {counted(count, 'die', 'dice')}, I cannot {keeping.split()[0]} {some}.")
    notation = "".join(word[0] for word in keeping.split()) + str(some) * bool(keeping)
    name = f"{count}d{sides}{notation}" + (f"{plus - minus:+}" if plus - minus else "")
    dice = t.roll("die", name, count) if sides == 6 else [t.draw(sides) for _ in range(count)]
    kept = sorted(dice, reverse=keeping in ("keep highest", "drop lowest"))[:size]
    total = sum(kept) + plus - minus
    result: dict[str, object] = {"dice": dice, "sides": sides, "total": total}
    t.journal("dice", f"{name}: {total}.", {"Purpose": t.answers.get("purpose", "")}, result)
    drawn = tuple(map(Die, dice)) if sides == 6 and count <= _DRAWN else ()
    faces = listing(map(str, dice)) if dice != [total] else ""
    card = Card(name, str(total), "" if drawn else faces, dice=drawn)
    aloud = name.replace(notation, f", {keeping} {number(some)} ").strip() if keeping else name
    say = sentences(f"{total}, on {aloud}", faces if count <= _DRAWN else "")
    return CommandResult(card, say, f"{total}.", result)


def _number(t: Turn, key: str, otherwise: int) -> int:
    if not (given := t.answers.get(key, str(otherwise))).isdecimal():
        raise Refusal("Say how many dice, and of what size, as in roll 2d6.")
    return int(given)
