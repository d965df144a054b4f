"""What a Desperate Deal does to a fight."""

from dataclasses import replace
from itertools import takewhile

from kiosk.commands.fight.aftermath import carry_on, finish, wound
from kiosk.commands.fight.fight_board import current, fight_card
from kiosk.common.wording import does, mid_sentence, sentences
from kiosk.dialog.command import follow_up
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.characters import Character
from kiosk.game.fights import ASIDE, AWAY, STAKES, Fighter
from kiosk.game.melee import Melee
from kiosk.messages.reply import Card, Choice

NEED = "need"
_OTHER = "something else"
_NEEDS = (
    Choice(ASIDE, "Turn the blow aside", "Its Wounds and lost Stakes are taken off", ("the blow",)),
    Choice(STAKES, "Win the Stakes", "The fight ends", ("win", "stakes", "my stakes")),
    Choice(AWAY, "Get away", "Out of the fight", ("escape", "flee", "run", "run away")),
    Choice(_OTHER, "Something else", "It changes only the story"),
)
# What may be journalled between a fight's last blow and a Deal that still answers it.
_AFTERMATH = ("wound", "fight", "thread", "contract", "character", "reckoning", "deal", "spark")


def ask_need(t: Turn, character: Character) -> None:
    """Once a Deal is sealed, if its maker is in a fight, or was beaten in one a moment ago."""
    fight = t.campaign.fight or t.campaign.just_ended
    if not fight:
        return
    melee = Melee(t.campaign, fight)
    fighter = next((f for f in fight.fighters if melee.holder(f) is character), None)
    if fighter and not fighter.gone and (t.campaign.fight or _just_beaten(t, fighter)):
        t.owe(NEED, f"What {mid_sentence(fighter.name)} needed", fight.id, fighter=fighter.id)


def _just_beaten(t: Turn, fighter: Fighter) -> bool:
    kinds = (row.entry.kind for row in reversed(t.latest(40)))
    since = takewhile(lambda kind: kind != "outcome", kinds)
    return bool(fighter.hurt or fighter.lost_to) and all(kind in _AFTERMATH for kind in since)


@follow_up(NEED, "What the Deal was for")
def need(t: Turn) -> CommandResult:
    campaign = t.campaign
    fight = campaign.fight or campaign.just_ended
    assert fight
    melee = current(t) if campaign.fight else Melee(campaign, fight)
    fighter = fight[int(t.answers["fighter"])]
    t.card = fight_card(melee, "What was needed?", acting=fighter.id)
    wanted = t.choose(NEED, "What did you need?", _NEEDS, _OTHER)
    if wanted == _OTHER:
        return plain_result("Desperate Deal", "So it happens", "The fight stands as it did.")
    news = {
        ASIDE: f"The blow is turned aside from {mid_sentence(fighter.name)}",
        STAKES: f"{does(fighter.name, 'wins')} the Stakes",
        AWAY: f"{does(fighter.name, 'gets')} away",
    }[wanted]
    if wanted == ASIDE and not (fight.cast or fighter.hurt or fighter.lost_to):
        return plain_result("Desperate Deal", "So it happens", "No Wound is there to take off.")
    t.journal("deal", "{news}, by the Deal", result={NEED: wanted}, news=news)
    if fight.cast:
        fighter.need = wanted
        t.take_up(next(each for each in campaign.matters if each.command == "decide exchange"))
        return CommandResult(Card(), sentences(news), result={NEED: wanted})
    told = _after_the_blow(t, melee, fighter, wanted, news)
    return replace(told, result=(told.result or {}) | {NEED: wanted})


def _after_the_blow(
    t: Turn, melee: Melee, fighter: Fighter, wanted: str, news: str
) -> CommandResult:
    campaign, fight, detail = t.campaign, melee.fight, ""
    if not campaign.fight:
        campaign.move_on()
        campaign.fight = fight
    fight.takers = [each for each in fight.takers if each not in fighter.lost_to]
    fighter.lost_to = []
    if wanted == STAKES:
        return finish(t, melee, f"{does(fighter.name, 'takes')} the Stakes", "By the Deal.")
    if wanted == AWAY:
        fighter.gone = "Got away"
    elif fighter.hurt:
        detail = wound(t, melee, fighter, max(melee.track(fighter).wounds - fighter.hurt, 0))
        fighter.hurt = 0
        melee.pair_off([each for each in fight.fighters if each.dice])
    if fight.takers:
        return finish(t, melee, melee.stakes_taken(), sentences(news, detail))
    told = carry_on(t, melee, news, detail)
    return replace(told, say=sentences(told.say, "The fight goes on" * bool(campaign.fight)))
