"""Landing a resolved Exchange on its fighters, and telling it in a sentence or two."""

from dataclasses import replace

from msgspec import structs

from kiosk.commands import pool_wording
from kiosk.commands.fight import clashes as telling
from kiosk.commands.fight.aftermath import announce_stances, finish, over, wound
from kiosk.commands.fight.fight_board import board, fight_card, fight_offers, tracks
from kiosk.commands.packs.prompts import after_roll
from kiosk.common.wording import capital, does, listing, mid_sentence, sentences
from kiosk.dialog.result import MOST_WORDS, CommandResult
from kiosk.dialog.turn import Turn
from kiosk.game.fights import AWAY, Fighter
from kiosk.game.melee import Melee, beaten_by
from kiosk.rules import Clash, Pool, Quality, Resolution

DRAGGING = 5
_PROMPTS = {
    Quality.PYRRHIC: "The winner is left exposed.",
    Quality.COSTLY: "The win brings a complication.",
}


def throw(fighter: Fighter, pool: Pool) -> str:
    """A fighter's declaration and dice, for the journal."""
    declared = (
        capital(fighter.stance),
        pool_wording.action_name(fighter.action, fighter.difficulty),
    )
    arbiter = f"; Arbiter Die {fighter.arbiter}" if fighter.arbiter else ""
    dice = ", ".join(map(str, fighter.dice))
    return f"{', '.join((*declared, *pool_wording.tags(pool)))}: {dice}{arbiter}"


def land(t: Turn, melee: Melee, resolution: Resolution, reckonings: str = "") -> CommandResult:
    fight, verdict = melee.fight, telling.headline(melee, resolution)
    clashes, blows = telling.spoken(melee, resolution), telling.told(melee, resolution)
    why = telling.reasons(melee, resolution)
    result = _result(melee, resolution)
    effects = sentences("; ".join(_apply(t, melee, resolution)))
    fight.cast = False
    for fighter in fight.fighters:
        if fighter.dice and (holder := melee.holder(fighter)):
            after_roll(t, holder, fighter.action, fighter.difficulty.apply(max(fighter.dice)))
    result |= tracks(melee)
    compared = {_versus(clash): _quality(clash) for clash in resolution.clashes}
    details = compared if len(compared) > 1 else None
    t.journal("blows", "{news}", details, result, news=sentences(verdict, effects))

    tidied = sentences(*melee.tidy())
    news = sentences(effects, reckonings, tidied)
    # A melee's board tells of the Wounds and Reckonings, clash by clash.
    shown = tidied if len(fight.fighters) > 2 else sentences(news, why)
    if fight.takers:
        ended: CommandResult | None = finish(
            t, melee, melee.stakes_taken(), sentences(clashes, news)
        )
    else:
        ended = over(t, melee, sentences(clashes, news))
    if ended:
        t.campaign.just_ended = fight
        card = structs.replace(ended.card, detail=shown, board=board(melee, blows=blows))
        return replace(ended, card=card, result=result | {"over": True})

    printable = t.printable
    stances = announce_stances(t, melee.standing())
    t.printable = printable
    drags = "It drags: say complication for a Spark." * (fight.exchanges == DRAGGING)
    prompts = {_PROMPTS[c.quality]: None for c in resolution.clashes if c.quality in _PROMPTS}
    prompt = next(iter(prompts)) if len(resolution.clashes) == 1 and prompts else ""
    card = fight_card(melee, verdict, sentences(shown, prompt, stances, drags), blows=blows)
    extras = ("complication" * (fight.exchanges >= DRAGGING), "take the cost" * bool(fight.may_pay))
    say = sentences(clashes, why * t.campaign.table, news, prompt, stances, drags)
    if len(say.split()) > MOST_WORDS:  # what must be acted on comes before what `more` can give
        first, later = (verdict, clashes) if len(resolution.clashes) > 2 else (clashes, "")
        say = sentences(first, news, stances, later, why * t.campaign.table, prompt, drags)
    return CommandResult(
        card, say, sentences(clashes, effects, stances), result, fight_offers(melee, *extras)
    )


def _apply(t: Turn, melee: Melee, resolution: Resolution) -> list[str]:
    fight, effects = melee.fight, []
    fight.takers = [each.id for each in fight.fighters if each.name in resolution.stakes]
    for fighter in fight.fighters:
        fighter.hurt = resolution.tracks[fighter.name] - melee.track(fighter).wounds
        fighter.lost_to = [
            each for each in fight.takers if fighter.name in beaten_by(fight[each].name, resolution)
        ]
        fighter.gone, fighter.need = "Got away" if fighter.need == AWAY else fighter.gone, ""
        if fighter.hurt:
            effects.append(wound(t, melee, fighter, resolution.tracks[fighter.name]))
        fighter.advantage = fighter.name in resolution.advantage
        if fighter.advantage:
            effects.append(f"{does(fighter.name, 'gains')} Advantage")
    if resolution.benefit:
        effects.append("a seven: the group gains something more")
    narrow = {name for c in resolution.clashes if c.quality in _PROMPTS for name in c.winners}
    fight.may_pay = [each.id for each in melee.standing() if each.name in narrow]
    effects = effects or ([] if resolution.stakes else ["nobody is hurt"])
    return [capital(effects[0]), *map(mid_sentence, effects[1:])] if effects else []


def _result(melee: Melee, resolution: Resolution) -> dict[str, object]:
    """`winner` and `quality` are those of your clash, when you are in exactly one."""
    you = melee.you.name
    yours = [clash for clash in resolution.clashes if you in clash.winners + clash.losers]
    quality = yours[0].quality if len(yours) == 1 else None
    fight = melee.fight
    return {
        "winner": ("you" if you in yours[0].winners else "foe") if quality else None,
        "quality": quality.value if quality else None,
        "clashes": [
            {
                "winners": c.winners,
                "losers": c.losers,
                "high": c.high,
                "low": c.low,
                "quality": c.quality,
            }
            for c in resolution.clashes
        ],
        "dice": {each.name: each.dice for each in fight.fighters if each.dice},
        "advantage": sorted(resolution.advantage),
        "stakes": sorted(resolution.stakes),
        "reckonings": {fight[number].name: each for number, each in fight.reckonings.items()},
        "over": False,
    }


def _versus(clash: Clash) -> str:
    return f"{listing(clash.winners)} against {telling.names(clash.losers)}"


def _quality(clash: Clash) -> str:
    return f"{capital(clash.quality or 'tied')}, {clash.high} to {clash.low}"
