"""Fighting an Exchange."""

from collections import Counter
from dataclasses import replace

from kiosk.commands import pool_wording
from kiosk.commands.contracts.reckonings import reckon
from kiosk.commands.fight import blows, clashes
from kiosk.commands.fight.aftermath import VERBS, carry_on, wound
from kiosk.commands.fight.declarations import (
    OWN_STANCES,
    POOLS,
    STANCES,
    aim_at,
    check_standing,
    declare_pool,
    declare_stance,
)
from kiosk.commands.fight.fight_board import current, fight_card, pick_fighter, tell, tracks
from kiosk.commands.fight.rescue import NEED
from kiosk.commands.fight.setup import begin_quick_fight
from kiosk.commands.packs.prompts import ask_circumstances
from kiosk.commands.preconditions import a_fight, a_narrow_win, no_dice_down
from kiosk.common.wording import capital, does, listing, sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn, options
from kiosk.game.campaign import Campaign
from kiosk.game.fights import Fighter
from kiosk.game.melee import Melee
from kiosk.game.tracks import circumstances, spend_boons
from kiosk.messages.reply import Card, Choice
from kiosk.rules import Action, Decision, Difficulty, Stance, reckoning_follows

_DECISIVE = {
    "stakes": Choice(
        "stakes", "Stakes", "Take what you fight for, and end it", ("the stakes", "what i came for")
    ),
    "wound": Choice("wound", "Wound", "Deal a severe Wound"),
    "advantage": Choice("advantage", "Advantage", "One more die in the next Exchange"),
}


def _declare(t: Turn, melee: Melee, fighter: Fighter, prefix: str = "") -> None:
    stance, pool, difficulty = (
        t.choose(prefix + key, prompt, choices) if prefix + key in t.answers else None
        for key, prompt, choices in (
            ("stance", "Which stance?", STANCES),
            ("pool", "Which pool?", POOLS),
            ("difficulty", "How hard?", options(*map(str, Difficulty))),
        )
    )
    if stance or pool:
        check_standing(melee, fighter)
    if stance:
        declare_stance(t, melee, fighter, Stance(stance))
    if pool:
        declare_pool(t, melee, fighter, Action(pool), prefix + "contract", keep=True)
    if difficulty:
        fighter.difficulty = Difficulty(difficulty)


@command(
    "exchange",
    "next exchange",
    "({stance}|shield {stance=shield})",
    "{stance} ({difficulty=normal}|{hardness:difficulty}) {pool}",
    needs=a_fight,
    learned="stance",
    risk="rolls",
    touches_others=True,
    personal=True,
)
def exchange(t: Turn) -> CommandResult:
    """Fight the next Exchange. “Press”, “hold” or “maneuver” sets your stance first."""
    melee = current(t)
    if melee.fight.cast:
        _leave_to_the_gm(t, melee)
        t.take_up(next(each for each in t.campaign.matters if each.command == "decide exchange"))
        return CommandResult(Card(), "The last Exchange awaits a decision.")
    if "target" in t.answers:
        aim_at(t, melee, melee.you, "target")
    _declare(t, melee, you := melee.you)
    understood = f"{does(you.name, VERBS[you.stance])}: {pool_wording.ACTIONS[you.action]}"
    if _is_for_the_gm(t, melee):
        return tell(melee, understood, "The GM rolls the Exchange")
    told = _cast(t, melee)
    return replace(told, say=sentences(understood * t.form.brief, told.say))


def _is_for_the_gm(t: Turn, melee: Melee) -> bool:
    """One player's phone does not roll or decide for the other players in a fight."""
    return t.own_only and any(
        e.character not in (None, t.state.character) for e in melee.fight.fighters
    )


def _leave_to_the_gm(t: Turn, melee: Melee) -> None:
    if _is_for_the_gm(t, melee):
        raise Refusal("That is for the GM.")


def _a_duel(campaign: Campaign) -> str | None:
    if campaign.last_fight:
        return "That fight is over. Say quick fight to start another."
    return no_dice_down(campaign)


@command(
    "duel",
    "{stance} {pool} against {stance:foe stance} {pool:foe pool}",
    needs=_a_duel,
    personal=True,
    touches_others=True,
    repeats=True,
)
def duel(t: Turn) -> CommandResult:
    """Fight an Exchange in one breath, as in “press grant against hold mundane”."""
    if t.campaign.fight:
        _leave_to_the_gm(t, current(t))
    melee = current(t) if t.campaign.fight else begin_quick_fight(t)
    you = melee.you
    check_standing(melee, you)
    foes = melee.fight.facing(you.id)
    if len(foes) != 1:
        raise Refusal("That form is for facing one foe. Declare each fighter, then say exchange.")
    foe = melee.fight[foes[0]]
    t.card = fight_card(melee, "Declare")
    for fighter, prefix, whose in ((you, "", "Your"), (foe, "foe ", "The foe's")):
        stance = fighter.stance if fighter.stance in OWN_STANCES else Stance.HOLD
        t.choose(prefix + "stance", f"{whose} stance?", STANCES[:3], stance.value)
        t.choose(prefix + "pool", f"{whose} pool?", POOLS, fighter.action.value)
        _declare(t, melee, fighter, prefix)
    return _cast(t, melee)


def _cast(t: Turn, melee: Melee) -> CommandResult:
    """Each fighter's pool and Arbiter Die in line-up order, then any Reckoning dice."""
    fight, lineup = melee.fight, melee.lineup()
    rolling = [fight.named(each.name) for each in lineup.rolling]
    if not rolling:
        raise Refusal("Nobody faces anybody. Say, for one, fighter one faces fighter two.")
    for fighter in fight.fighters:
        fighter.dice, fighter.arbiter, fighter.hurt = [], None, 0
    t.campaign.matters = [each for each in t.campaign.matters if each.command != NEED]
    t.card = fight_card(melee, f"Exchange {fight.exchanges + 1}")
    holders = {each.id: holder for each in rolling if (holder := melee.holder(each))}
    for number, holder in holders.items():
        holding = ask_circumstances(t, holder, fight[number].action, fight.holding.get(number))
        if circumstances(t.campaign, holder, fight[number].action):
            fight.holding[number] = holding
    lineup, details, news = melee.lineup(), {}, []
    for at, fighter in enumerate(rolling):
        pool = lineup.pool(fighter.name)
        what = f"{fighter.name}, {pool_wording.dice_count(pool.size)}"
        ahead = sum(1 + (each.action is Action.GREY) for each in rolling[at:])
        fighter.dice = t.roll_highest(f"die {fighter.id}", what, pool.size, ahead)
        if fighter.action is Action.GREY:
            fighter.arbiter = t.roll(f"arbiter {fighter.id}", f"{fighter.name}, the Arbiter Die")[0]
        details[fighter.name] = blows.throw(fighter, pool)
        small = fighter.player and any(each.dice < 0 for each in pool.modifiers)
        if any(each.source for each in pool.modifiers) or (small and not t.campaign.table):
            news.append(pool_wording.explain(pool, f"{fighter.name} rolled "))
    for number, holder in holders.items():
        spend_boons(t.campaign, holder, fight[number].action, fight.holding.get(number, []))
    fight.exchanges, fight.cast, fight.may_pay = fight.exchanges + 1, True, []
    t.journal("exchange", f"Exchange {fight.exchanges}.", details)

    fight.reckonings = {}
    for fighter in rolling:
        if reckoning_follows(fighter.action, max(fighter.dice), fighter.arbiter):
            contract, holder = melee.contract(fighter), melee.holder(fighter)
            reckoned = reckon(t, holder, contract, fighter.name, str(fighter.id))
            fight.reckonings[fighter.id] = reckoned.value
            severe = "A breach in blood should be read severely" * (
                fighter.action is Action.BINDING
            )
            news += [reckoned.row.label, severe]
    resolution = melee.resolve({}, t.house)
    if not resolution.undecided:
        return blows.land(t, melee, resolution, sentences(*dict.fromkeys(news)))
    t.owe("decide exchange", f"The outcome of Exchange {fight.exchanges}", fight.id)
    verdict, detail = clashes.headline(melee, resolution), sentences(*dict.fromkeys(news))
    say = sentences(clashes.spoken(melee, resolution), detail)
    return CommandResult(
        fight_card(melee, verdict, detail, blows=clashes.told(melee, resolution)), say
    )


@follow_up("decide exchange", "The Exchange", touches_others=True)
def decide_exchange(t: Turn) -> CommandResult:
    if t.campaign.fight:
        _leave_to_the_gm(t, current(t))
    melee = current(t)
    choices: dict[Decision, str] = {}
    asked: Counter[str] = Counter()
    while (resolution := melee.resolve(choices, t.house)).undecided:
        decision = resolution.undecided[0]
        asked[decision.kind] += 1
        key = f"{decision.kind} {asked[decision.kind]}".removesuffix(" 1")
        t.card = fight_card(
            melee, clashes.headline(melee, resolution), blows=clashes.told(melee, resolution)
        )
        choices[decision] = _ask(t, melee, key, decision)
    # A target, once chosen, carries over like any other declaration.
    for decision, name in choices.items():
        if decision.kind == "target":
            melee.fight.named(decision.party[0]).target = melee.fight.named(name).id
    return blows.land(t, melee, resolution)


def _ask(t: Turn, melee: Melee, key: str, decision: Decision) -> str:
    who = listing(decision.party)
    if decision.kind == "decisive":
        prompt = f"{who}: take the Stakes, or the {capital(decision.options[-1])}?"
        choices = [_DECISIVE[option] for option in decision.options]
        return t.choose(key, prompt, choices, decision.options[-1], aloud="none")
    prompt = f"{who}: wound whom?" if decision.kind == "target" else "Who takes the Wound?"
    among = sorted(map(melee.fight.named, decision.options), key=lambda each: each.id)
    return pick_fighter(t, melee, key, prompt, among, f"#{among[0].id}").name


@command("take the cost", needs=a_narrow_win)
def take_the_cost(t: Turn) -> CommandResult:
    """After a Pyrrhic or Costly win, let a Wound be its price."""
    melee = current(t)
    fight = melee.fight
    t.card = fight_card(melee, "The cost")
    winners = [fight[number] for number in fight.may_pay if melee.stands(fight[number])]
    fighter = pick_fighter(t, melee, "fighter", "Who pays?", winners)
    fight.may_pay.remove(fighter.id)
    news = wound(t, melee, fighter, melee.track(fighter).wounds + 1)
    t.journal("wound", "The win costs a Wound: {news}", news=news)
    result = tracks(melee)
    said = carry_on(t, melee, news)
    return replace(said, result=said.result or result)
