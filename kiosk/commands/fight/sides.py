"""Who is on which side: hearing it, and fighters who flee or turn."""

from kiosk.commands.fight.aftermath import carry_on
from kiosk.commands.fight.fight_board import current, fight_card, pick_fighter
from kiosk.commands.fight.stances import named
from kiosk.commands.preconditions import a_fight, between_exchanges
from kiosk.common.wording import does, listing, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.characters import stage_name
from kiosk.game.fights import Fighter, subject
from kiosk.game.melee import Melee
from kiosk.rules import Stance


@command("who is fighting", needs=a_fight, read_only=True, listed=False)
def who_is_fighting(t: Turn) -> CommandResult:
    """Hear who faces whom, and how hurt they are."""
    melee = current(t)
    fight, standing = melee.fight, melee.standing()
    facing = (
        f"{does(f.name, 'faces')} {listing(fight[n].name for n in fight.facing(f.id)) or 'nobody'}"
        for f in melee.standing(0)
    )
    hurt = [
        f"{does(f.name, 'is')} {stage_name(melee.track(f).wounds)}"
        for f in standing
        if melee.track(f).wounds
    ]
    say = sentences(*facing, *hurt or ["Nobody is hurt"])
    t.campaign = t.stored  # looking changes nothing, though `current` tidies the fight
    return CommandResult(fight_card(melee, "The fight"), say)


def _who(t: Turn, melee: Melee, prompt: str) -> list[Fighter]:
    t.card = fight_card(melee, prompt)
    if "side" in t.answers:
        return named(melee, t.answers["side"])
    fighter = melee.you if "yours" in t.answers else pick_fighter(t, melee, "fighter", prompt)
    if not melee.stands(fighter):
        raise Refusal(f"{does(fighter.name, 'is')} out of the fight already.")
    return [fighter]


@command("fighter leaves", "{fighter} leaves", needs=between_exchanges, reach="story")
def fighter_leaves(t: Turn) -> CommandResult:
    """Take someone out of the fight, as when they flee."""
    melee = current(t)
    for fighter in (leaving := _who(t, melee, "Who leaves?")):
        fighter.gone = "Left"
        pattern = does(fighter.name, "leaves", "{who}") + " the fight"
        t.journal("fight", pattern, who=subject(fighter))
    return carry_on(t, melee, _all_do(leaving, "leaves"))


@command("fighter changes sides", needs=between_exchanges, reach="story")
def changes_sides(t: Turn) -> CommandResult:
    """Move someone to the other side. They take up its Stakes."""
    melee = current(t)
    turning = _who(t, melee, "Who changes sides?")
    if len({each.side for each in turning}) > 1:
        raise Refusal("Say who changes sides.")
    whole_side = len(turning) == len(melee.standing(turning[0].side))
    for fighter in turning:
        pattern = does(fighter.name, "changes", "{who}") + " sides"
        t.journal("fight", pattern, who=subject(fighter))
        if whole_side:  # which ends the fight
            fighter.gone = "Changed sides"
            continue
        fighter.side = 1 - fighter.side
        allies = [each for each in melee.standing(fighter.side) if each not in turning]
        fighter.stakes = allies[0].stakes if allies else fighter.stakes
        fighter.shields = fighter.target = None
        fighter.stance = Stance.PRESS
        runs = fighter.side and not (fighter.character or t.campaign.table)
        fighter.expected = Stance.PRESS if runs else None
        melee.fight.disengage(fighter.id)
    for each in melee.fight.fighters:
        if each.shields in [fighter.id for fighter in turning]:
            each.shields, each.stance = None, Stance.HOLD
        if each.target in [fighter.id for fighter in turning]:
            each.target = None
    melee.prune_groups()
    melee.pair_off(melee.standing())
    return carry_on(t, melee, _all_do(turning, "changes") + " sides")


def _all_do(fighters: list[Fighter], verb: str) -> str:
    if len(fighters) == 1:
        return does(fighters[0].name, verb)
    return f"{listing(each.name for each in fighters)} {verb.removesuffix('s')}"
