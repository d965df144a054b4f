"""Everyone's stance in one pass, or in one sentence."""

import re

from kiosk.commands import pool_wording
from kiosk.commands.dice.action_rolls import obstacle
from kiosk.commands.fight.aftermath import VERBS
from kiosk.commands.fight.declarations import POOLS, STANCES, declare_pool, declare_stance
from kiosk.commands.fight.fight_board import current, fight_card, tell
from kiosk.commands.preconditions import between_exchanges
from kiosk.common.wording import does, listing, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.fights import Fighter
from kiosk.game.melee import Melee
from kiosk.messages.reply import Card, Choice
from kiosk.rules import Action, Stance

_POOL = Choice("pool", "Pool…", "Grant, mundane, Grey, or against a Binding", ("pool",))
_DONE = Choice("done", "Done", "Everyone else goes on as before", ("the rest as before",))


@command("stances", "set stances", needs=between_exchanges, chains=True, reach="story")
def stances(t: Turn) -> CommandResult:
    """Go through every fighter's stance: OK keeps one. Or say “Wren holds, the guards press”."""
    melee = current(t)
    before = {each.id: _declared(melee, each) for each in melee.standing()}
    if "side" in t.answers and "stance" in t.answers:
        _all_alike(t, melee, named(melee, t.answers["side"]))
    else:
        for fighter in melee.standing():
            # The Oracle has chosen for a foe that the kiosk runs.
            if (fighter.expected is None or f"stance {fighter.id}" in t.answers) and not _ask(
                t, melee, fighter
            ):
                break
    melee.lineup()
    changed: dict[tuple[str, str], list[str]] = {}
    for fighter in melee.standing():
        if (now := _declared(melee, fighter)) != before[fighter.id]:
            pool = now[1] if now[1] != before[fighter.id][1] else ""
            changed.setdefault((now[0], pool), []).append(fighter.name)
    news = sentences(*(_told(names, *how) for how, names in changed.items()))
    if news:
        t.journal("declaration", "{news}", news=news)
    if "then" in t.answers:
        t.then("exchange")
        return CommandResult(Card(), news)
    if not news and "side" in t.answers:  # others in the same line may have changed
        names = [each.name for each in named(melee, t.answers["side"])]
        news = f"{listing(names)} {'goes' if len(names) == 1 else 'go'} on as before."
    said = tell(melee, "Stances are set", news or "Nobody changes.")
    return CommandResult(said.card, news or said.say, offers=said.offers)


def _declared(melee: Melee, fighter: Fighter) -> tuple[str, str]:
    ally = f" {melee.fight[fighter.shields].name}" if fighter.shields else ""
    return f"{fighter.stance}{ally}", pool_wording.ACTIONS[fighter.action]


def _told(names: list[str], doing: str, pool: str) -> str:
    stance, _, ally = doing.partition(" ")
    one = does(names[0], VERBS[Stance(stance)])
    words = one if len(names) == 1 else f"{listing(names)} {stance}"
    return " ".join(filter(None, (words, ally))) + f": {pool}" * bool(pool)


def named(melee: Melee, side: str) -> list[Fighter]:
    """`side` is everyone, the party, the foes, or the name that some foes share."""
    fighters = melee.standing({"party": 0, "foes": 1}.get(side))
    if side not in ("everyone", "party", "foes"):
        fighters = [f for f in fighters if re.sub(r" \d+$", "", f.name) == side.removeprefix("=")]
    if not fighters:
        raise Refusal("None of those is still in the fight.")
    return fighters


def _all_alike(t: Turn, melee: Melee, fighters: list[Fighter]) -> None:
    stance = Stance(t.choose("stance", "Which stance?", STANCES[:3]))
    for fighter in fighters:
        declare_stance(t, melee, fighter, stance)
        if "pool" in t.answers:
            action = Action(t.choose("pool", "Which pool?", POOLS))
            declare_pool(t, melee, fighter, action, f"contract {fighter.id}", keep=True)


def _ask(t: Turn, melee: Melee, fighter: Fighter) -> bool:
    """False if the table wants no more questions."""
    n, character, again = fighter.id, melee.character(fighter), ""
    stances = STANCES if len(melee.standing(fighter.side)) > 1 else STANCES[:3]
    if (uses := t.answers.get(f"uses {n}", fighter.action.value)) != fighter.action:
        action = Action(t.choose(f"uses {n}", "Which pool?", POOLS, uses))
        declare_pool(t, melee, fighter, action, f"contract {n}")
    while True:
        t.card = fight_card(melee, "Stances", acting=n)
        choices, prompt = [*stances, _POOL, _DONE], f"{fighter.name}: which stance?"
        chosen = t.choose(f"stance {n}{again}", prompt, choices, fighter.stance.value, aloud="none")
        if chosen != _POOL.value:
            break
        pools = [p for p in POOLS if not (character and obstacle(character, Action(p.value)))]
        pool = t.choose(f"pool {n}{again}", "Which pool?", pools, fighter.action.value)
        declare_pool(t, melee, fighter, Action(pool), f"contract {n}{again}")
        again += "'"
    if chosen not in (_DONE.value, fighter.stance) or f"ally {n}" in t.answers:
        declare_stance(t, melee, fighter, Stance(chosen), f"ally {n}")
    return chosen != _DONE.value
