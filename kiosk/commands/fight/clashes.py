"""Telling an Exchange: who beat whom, why a Wound is due, and whose Reckoning it is."""

from collections.abc import Iterator

from kiosk.common.wording import capital, count, does, listing, mid_sentence, number, sentences
from kiosk.game.characters import stage_name
from kiosk.game.melee import Melee
from kiosk.messages.reply import Blow
from kiosk.rules import Action, Clash, Resolution, Stance, Wound

_SPARED = "No Wound"


def headline(melee: Melee, resolution: Resolution) -> str:
    clashes = resolution.clashes
    if len(clashes) == 1 and clashes[0].quality:
        return f"{capital(clashes[0].quality)} win for {names(clashes[0].winners)}"
    if not any(each.quality for each in clashes):
        return "A tie" if len(clashes) == 1 else "All tied"
    winners = list(dict.fromkeys(name for c in clashes if c.quality for name in c.winners))
    if len({melee.fight.named(name).side for name in winners}) > 1 or len(winners) > 2:
        return f"{capital(number(len(clashes)))} clashes"
    return does(winners[0], "wins") if len(winners) == 1 else f"{listing(winners)} win"


def spoken(melee: Melee, resolution: Resolution) -> str:
    """Who beat whom, and how well, so that a melee can be followed by ear."""
    if len(resolution.clashes) == 1:
        return headline(melee, resolution)
    return sentences(*map(_spoken, resolution.clashes))


def _spoken(clash: Clash) -> str:
    return _verdict(clash) + (f": {capital(clash.quality)}" if clash.quality else "")


def _verdict(clash: Clash) -> str:
    winners, verb = clash.winners, "beats" if clash.quality else "ties"
    doing = does(winners[0], verb) if len(winners) == 1 else f"{listing(winners)} {verb[:-1]}"
    return f"{doing} {'' if clash.quality else 'with '}{names(clash.losers)}"


def names(party: tuple[str, ...]) -> str:
    return listing(map(mid_sentence, party))


def told(melee: Melee, resolution: Resolution) -> tuple[Blow, ...]:
    """Call it before the blows have landed, while each stance is as it was fought."""
    blows, tied = [], set[str]()
    for clash in resolution.clashes:
        both = clash.winners + clash.losers
        if clash.quality:
            due = [w for w in resolution.wounds if w.by == clash.winners and w.fighter in both]
        else:
            due = [w for w in resolution.wounds if not w.by and w.fighter in set(both) - tied]
            tied |= set(both)
        measure = f"{capital(clash.quality or 'tied')}, {clash.high} to {clash.low}"
        why = _wounds(melee, resolution, clash, due) if due else _unhurt(melee, resolution, clash)
        hurts = any(melee.fight.named(each.fighter).side == 0 for each in due)
        won = clash.quality and melee.fight.named(clash.winners[0]).side == 0
        blows.append(
            Blow(_verdict(clash), measure, why, "bad" if hurts else "good" if won else "plain")
        )
    if resolution.benefit:
        blows.append(Blow("A seven", "As one", "The group gains something more.", "good"))
    return (*blows, *_reckonings(melee))


def _wounds(melee: Melee, resolution: Resolution, clash: Clash, due: list[Wound]) -> str:
    if not clash.quality:
        cause = "a tie wounds both" if len(due) > 1 else "ties wound each fighter once"
    else:
        guard = melee.fight.named(due[0].fighter).stance
        softened = f" into {capital(guard)}" * (guard in (Stance.HOLD, Stance.SHIELD))
        cause = f"a {capital(clash.quality)} Press{softened} marks {count(due[0].stages, 'stage')}"
    if resolution.undecided:
        return f"{capital(cause)}."
    hurt = (f"{does(w.fighter, 'is')} {stage_name(resolution.tracks[w.fighter])}" for w in due)
    return f"{', '.join(hurt)}: {cause}."


def _unhurt(melee: Melee, resolution: Resolution, clash: Clash) -> str:
    stance = melee.fight.named(clash.winners[0]).stance
    if any(melee.fight.named(name).need for name in clash.losers):
        return f"{_SPARED}: a Deal comes between."
    if not clash.quality:
        return f"{_SPARED}: " + (
            "ties wound only once." if resolution.wounds else "nobody Pressed."
        )
    if clash.winners[0] in resolution.stakes:
        return f"{_SPARED}: the Stakes are taken."
    if stance is Stance.MANEUVER:
        return f"{_SPARED}: a win in Maneuver gives Advantage."
    if stance is Stance.PRESS:
        return f"{_SPARED}: a fighter strikes only one foe."
    return f"{_SPARED}: a win in {capital(stance)} only stops them."


def _reckonings(melee: Melee) -> Iterator[Blow]:
    for fighter_number, reckoning in melee.fight.reckonings.items():
        fighter = melee.fight[fighter_number]
        why = "A Binding was broken. A breach in blood should be read severely."
        if fighter.action is not Action.BINDING:
            why = f"The Arbiter Die's {fighter.arbiter} beats their {max(fighter.dice)}."
        whose = f"A Reckoning for {mid_sentence(fighter.name)}"
        yield Blow(whose, capital(reckoning or "the GM chooses"), why, "bad")


def reasons(melee: Melee, resolution: Resolution) -> str:
    """Why each Wound is due, in a few words."""
    blows = told(melee, resolution)[: len(resolution.clashes)]
    whys = (blow.why for blow in blows if not blow.why.startswith(_SPARED))
    return sentences(*dict.fromkeys(capital(why.rpartition(": ")[2]) for why in whys))
