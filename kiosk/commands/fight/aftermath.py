"""What follows blows: Wounds marked, foes' next stances, and the end of the fight."""

from collections.abc import Sequence

from kiosk.commands.dice.oracle import spark_card
from kiosk.commands.fight.fight_board import board, tell, tracks
from kiosk.common.wording import capital, does, listing, sentences
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Turn
from kiosk.game.characters import Track, stage_name
from kiosk.game.events import FightEnded
from kiosk.game.fights import Fighter, subject
from kiosk.game.melee import Melee
from kiosk.messages.reply import Card
from kiosk.rules import Likelihood, Stage, Stance, ask_oracle, spark

VERBS = {
    Stance.PRESS: "presses",
    Stance.HOLD: "holds",
    Stance.MANEUVER: "maneuvers",
    Stance.SHIELD: "shields",
}


def set_track(
    t: Turn, name: str, track: Track, wounds: int, character: int | None, fighter: int = 0
) -> None:
    """Move a Wound track, and raise or drop the questions that its stages ask."""
    campaign, was = t.campaign, track.wounds
    track.wounds = int(wounds)
    whose = {
        "name": name,
        "character": str(character or ""),
        "fighter": "" if character else str(fighter),
    }
    about = campaign.fight.id if campaign.fight and not character else None
    for stage, form, label in (
        (Stage.BROKEN, "what broke", f"What Broke: {name}"),
        (Stage.FALLEN, "what fallen means", f"What Fallen means: {name}"),
    ):
        if wounds < stage:
            campaign.matters = [
                matter
                for matter in campaign.matters
                if matter.command != form
                or matter.answers["character"] != whose["character"]
                or matter.answers["fighter"] != whose["fighter"]
            ]
        elif was < stage and (character or wounds == stage):
            t.owe(form, label, about, now=campaign.fight is None, **whose)
    track.broke = track.broke if wounds >= Stage.BROKEN else ""
    track.fate = track.fate if wounds >= Stage.FALLEN else ""


def wound(t: Turn, melee: Melee, fighter: Fighter, wounds: int) -> str:
    """Set a fighter's track, and say where it stands."""
    set_track(t, fighter.name, melee.track(fighter), wounds, fighter.character, fighter.id)
    return f"{does(fighter.name, 'is')} {stage_name(wounds)}"


def announce_stances(t: Turn, fighters: Sequence[Fighter]) -> str:
    """The Oracle decides whether each foe that the kiosk runs takes its expected stance."""
    news = []
    for fighter in fighters:
        if fighter.expected is None or fighter.stance is Stance.SHIELD:
            continue
        answer = ask_oracle(Likelihood.LIKELY, t.draw())
        otherwise = Stance.PRESS if fighter.expected is Stance.HOLD else Stance.HOLD
        fighter.stance = fighter.expected if answer.yes else otherwise
        line = "{who} will " + capital(fighter.stance)
        if answer.twist:
            dice = [t.draw(), t.draw()]
            line += f", with a Twist: {spark(*dice)}"
            t.slip("spark", spark_card(dice, "A Twist"))
        news.append(t.journal("stance", line, who=subject(fighter)).removesuffix("."))
    return sentences("; ".join(news))


def carry_on(t: Turn, melee: Melee, verdict: str, detail: str = "") -> CommandResult:
    """After a change between Exchanges, the fight goes on unless a side is out."""
    detail = sentences(detail, *melee.tidy())
    return over(t, melee, sentences(verdict, detail)) or tell(melee, verdict, detail)


def over(t: Turn, melee: Melee, news: str) -> CommandResult | None:
    """End the fight if a side has nobody able to go on."""
    if melee.standing(0) and melee.standing(1):
        return None
    if left := [fighter.name for fighter in melee.standing()]:
        verb = does(left[0], "is") if len(left) == 1 else f"{listing(left)} are"
        return finish(t, melee, f"{verb} left standing", news)
    return finish(t, melee, "Nobody stands", sentences(news, "Neither side gets its Stakes"))


def finish(t: Turn, melee: Melee, verdict: str, news: str = "") -> CommandResult:
    campaign, fight = t.campaign, melee.fight
    fight.cast = False
    for fighter in fight.fighters:
        fighter.advantage = False
    melee.tidy()
    card = Card("The fight is over", verdict, news, board=board(melee))
    result = tracks(melee) | {"over": True}
    states = ((subject(f), f.gone or stage_name(melee.track(f).wounds)) for f in fight.fighters)
    t.record(FightEnded(verdict, tuple(states)))
    t.slip("fight", card)
    campaign.fight, campaign.last_fight = None, fight.id

    # Of the questions about this fight, only what Fallen means outlives it.
    campaign.matters = [
        m for m in campaign.matters if m.about != fight.id or m.command == "what fallen means"
    ]
    opened = {form.matter for form in t.follow_ups}
    for matter in campaign.matters:
        if matter.id > fight.id and matter.id not in opened and not matter.optional:
            t.take_up(matter)
    t.owe("witnesses", "Who saw the fight", fight.id)
    return CommandResult(card, sentences(news, verdict, "The fight is over"), result=result)
