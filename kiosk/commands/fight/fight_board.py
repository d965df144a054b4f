"""A fight at a glance, and in a breath."""

import re
from collections.abc import Sequence

from kiosk.commands import pool_wording
from kiosk.commands.next_steps import next_steps
from kiosk.commands.packs.boxes import gauges
from kiosk.common.wording import capital, listing, sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.result import CommandResult, hints, offer
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.campaign import Campaign
from kiosk.game.characters import stage_name
from kiosk.game.fights import Fighter
from kiosk.game.melee import Melee
from kiosk.messages.reply import Blow, Board, Card, Choice, Combatant, Offer
from kiosk.rules import Action, Lineup, Stage, Stance
from kiosk.store.campaigns import decode


def current(t: Turn) -> Melee:
    """The fight, brought up to date with whatever befell its characters since."""
    return _up_to_date(t.campaign)


def _up_to_date(campaign: Campaign) -> Melee:
    assert campaign.fight
    melee = Melee(campaign, campaign.fight)
    if not melee.fight.cast:
        melee.tidy()
    return melee


def board(melee: Melee, acting: int = 0, blows: tuple[Blow, ...] = ()) -> Board:
    lineup = melee.lineup()
    fighters = tuple(_combatant(melee, lineup, each) for each in melee.fight.fighters)
    return Board(melee.fight.exchanges, fighters, acting, blows)


def fight_card(
    melee: Melee, verdict: str, detail: str = "", acting: int = 0, blows: tuple[Blow, ...] = ()
) -> Card:
    fight = melee.fight
    title = f"Exchange {fight.exchanges}" if fight.exchanges else "Before the first Exchange"
    return Card(title, verdict, detail, board=board(melee, acting, blows))


def fight_offers(melee: Melee, *first: str) -> tuple[Offer, ...]:
    """The unchanged Exchange stays one press away."""
    exchange, *rest = next_steps(melee.campaign)
    others = [
        offer(each, "exchange", stance=each.value)
        for each in (Stance.PRESS, Stance.HOLD, Stance.MANEUVER)
        if each != melee.you.stance
    ]
    alone = len(melee.fight.fighters) == 2 and not melee.campaign.table
    return (exchange, *hints(*first, *(others if alone else ())), *rest)


def tell(melee: Melee, verdict: str, detail: str = "") -> CommandResult:
    """Say a little, and show the board."""
    card = fight_card(melee, verdict, detail)
    return CommandResult(card, sentences(verdict, detail), offers=fight_offers(melee))


def pick_fighter(
    t: Turn,
    melee: Melee,
    key: str,
    prompt: str,
    among: Sequence[Fighter] | None = None,
    default: str | None = None,
) -> Fighter:
    """A fighter named in the phrase is taken as given, so that the rules can say what is wrong."""
    by_value = {f"#{each.id}": each for each in melee.fight.fighters}
    if t.answers.get(key) in by_value:
        return by_value[t.answers[key]]
    among = melee.standing() if among is None else among
    if not among:
        raise Refusal("There is nobody for that.")
    if len(among) == 1:
        return among[0]
    # Their numbers on the board are the ones that count, not their places in this list.
    choices = [
        Choice(f"#{f.id}", f"{f.id} {f.name}", words=(f.name, f"fighter {f.id}"), number=f.id)
        for f in among
    ]
    return by_value[t.choose(key, prompt, choices, default)]


def tracks(melee: Melee) -> dict[str, object]:
    """The Wound tracks, as JSON gives them. `foe` is the first fighter across from you."""
    you = melee.you
    foe = next(each for each in melee.fight.fighters if each.side != you.side)
    return {
        "wounds": {"you": melee.track(you).wounds, "foe": melee.track(foe).wounds},
        "tracks": {each.name: melee.track(each).wounds for each in melee.fight.fighters},
        "exchanges": melee.fight.exchanges,
    }


def fight_status(view: CampaignView) -> CommandResult:
    # On a copy, since only looking must change nothing.
    melee = _up_to_date(decode(view.snapshot))
    card = fight_card(melee, "The fight")
    assert card.board
    say = sentences(*(_spoken(each, card.board) for each in card.board.fighters))
    return CommandResult(card, say, result=tracks(melee), offers=fight_offers(melee))


def known_bindings(melee: Melee, fighter: Fighter) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The Bindings that may be shown, and the seals of those that may not."""
    holder = melee.holder(fighter)
    known = [fighter.binding, *(holder.bindings if holder else ())]
    return tuple(filter(None, known)), tuple(holder.seals if holder else ())


def _combatant(melee: Melee, lineup: Lineup, fighter: Fighter) -> Combatant:
    fight = melee.fight
    foes = lineup.foes(fighter.name)
    pool = lineup.pool(fighter.name)
    bindings, seals = known_bindings(melee, fighter)
    name = "Binding" if fighter.action is Action.BINDING else pool_wording.ACTIONS[fighter.action]
    return Combatant(
        fighter.id,
        fighter.name,
        1 if fighter.side else 0,
        fighter.stakes,
        capital(fighter.stance) + (f" {fighter.shields}" if fighter.shields else ""),
        melee.track(fighter).wounds,
        pool.size if foes else 0,
        f"{capital(fighter.difficulty)} {name}".removeprefix("Normal "),
        pool_wording.tags(pool) if melee.stands(fighter) else (),
        tuple(sorted(fight.named(foe).id for foe in foes)),
        bindings,
        seals,
        pool_wording.shown(fighter.dice, fighter.arbiter),
        _note(melee, lineup, fighter),
        not melee.stands(fighter),
        gauges(melee.campaign, holder) if (holder := melee.holder(fighter)) else (),
    )


def _note(melee: Melee, lineup: Lineup, fighter: Fighter) -> str:
    track, group = melee.track(fighter), melee.fight.group_of(fighter.id)
    if fighter.gone or track.wounds == Stage.FALLEN:
        return fighter.gone or capital(track.fate)
    if group:
        return "Collective, lead" if group.lead == fighter.id else "Collective"
    shielder = lineup.defender(fighter.name)
    return (
        track.broke if shielder == fighter.name else f"Shielded by {melee.fight.named(shielder).id}"
    )


def _spoken(fighter: Combatant, board: Board) -> str:
    """The board gives other fighters by number, and the ear needs their names."""
    names = {str(each.number): each.name for each in board.fighters}
    stance, note = (
        re.sub(r"(?<=^Shield )\d+$|(?<=^Shielded by )\d+$", lambda n: names[n[0]], each)
        for each in (fighter.stance, fighter.note)
    )
    facts = [stage_name(fighter.wounds), note]
    facts += (each.words for each in fighter.tracks if each.marked)
    if not fighter.out:
        facts += [stance, pool_wording.dice_count(fighter.pool)]
        facts += [f"facing {listing(names[str(n)] for n in fighter.faces)}"] * bool(fighter.faces)
    return f"{fighter.name}: {', '.join(filter(None, facts))}"
