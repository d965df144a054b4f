"""What is carried: taking, counting, spending, losing and giving."""

import re
from dataclasses import replace

from kiosk.common.counted import JOINT, counted, singular
from kiosk.common.text import NAME_LIMIT, key
from kiosk.common.wording import capital, does, listing, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints
from kiosk.dialog.turn import Instead, Refusal, Retry, Turn
from kiosk.game.campaign import Campaign, Subject
from kiosk.game.names import same_name
from kiosk.game.world import Thing, things_as_facts
from kiosk.messages.reply import Card, Choice, Row

MOST = 9999
_THOSE = ("it", "that", "them", "those", "both", "both of those", "both of them")


def _things_in(words: str) -> list[Thing]:
    found = []
    # The comma of "1,000" and the "and" of "a hundred and fifty" part nothing.
    words = re.sub(r"(?<=\d),(?=\d{3})|(?:(?<=hundred)|(?<=thousand)) and(?= )", "", words)
    for item in filter(None, re.split(JOINT, words.strip(" .!"))[::2]):
        count, name = counted(re.sub(r"(?i)^(my|our) ", "", item))
        if count < 1:
            raise Refusal("Give a number of things, from one up.")
        if len(name) > NAME_LIMIT:
            raise Retry("things", f"Give each thing a name of up to {NAME_LIMIT} characters.")
        found.append(Thing(singular(name) if count > 1 else name, count))
    return found


def _is(thing: Thing, one: str) -> bool:
    return key(singular(thing.one)) == key(singular(one))


def _add(campaign: Campaign, holder: int, new: Thing) -> Thing:
    held = next((each for each in campaign.carried(holder) if _is(each, new.one)), None)
    if held is None:
        campaign.things.append(held := Thing(new.one, 0, holder))
    held.count += new.count
    if held.count > MOST:
        raise Refusal(f"I count up to {MOST} of a thing.")
    return held


def _told(t: Turn, verdict: str, say: str) -> CommandResult:
    campaign, hero = t.campaign, t.campaign.hero
    rows = (Row(capital(e.name), str(e.count)) for e in campaign.carried(hero.id))
    card = Card(f"{t.your} things", verdict, rows=tuple(rows))
    result: dict[str, object] = {"things": things_as_facts(campaign.things, campaign.subjects())}
    return CommandResult(card, sentences(say), result=result)


def _answer(t: Turn, about: str, say: str) -> CommandResult:
    """Its card has the answer, and not what you carry yourself."""
    return replace(_told(t, about, say), card=Card("Things", about, sentences(say)))


def _who(t: Turn) -> str:
    return t.campaign.hero.name if t.your != "Your" else "You"


@command("things", "read my things", read_only=True, personal=True)
def things(t: Turn) -> CommandResult:
    """Hear what you carry, or who has something."""
    campaign, hero = t.campaign, t.campaign.hero
    if one := t.answers.get("thing"):
        names = campaign.subjects() | {hero.id: _who(t)}
        held = [each for each in campaign.things if _is(each, one) and each.holder in names]
        lines = (f"{does(names[each.holder], 'has')} {_the(each)}" for each in held)
        if held:
            return _answer(t, capital(held[0].name), sentences(*lines))
    if person := next((p for p in campaign.people if f"#{p.id}" == t.answers.get("holder")), None):
        carried = listing(each.words for each in campaign.carried(person.id))
        return _answer(t, person.name, f"{person.name} has {carried or 'nothing that I know of'}")
    carried = listing(each.words for each in campaign.carried(hero.id))
    told = _told(t, "" if carried else "Nothing", f"{does(_who(t), 'has')} {carried or 'nothing'}")
    return CommandResult(told.card, told.say, result=told.result, offers=hints("add things"))


def _the(thing: Thing) -> str:
    return re.sub("^an? ", "the ", thing.words)


@command("add things", tail="things", aside=True, personal=True)
def add_things(t: Turn) -> CommandResult:
    """Take something, as in “add a knife and twelve shillings to my gear”."""
    hero, t.card = t.campaign.hero, Card(f"{t.your} things", "Add what?")
    noticed = [str(e["thing"]) for row in t.latest(3) if (e := row.entry.result) and "thing" in e]
    if key(t.answers.get("things", "")) in _THOSE:
        if not noticed:
            raise Retry("things", "")
        t.answers["things"] = noticed[-1]
    new = _things_in(t.text("things", "What do you take?", (*noticed, "A knife", "A rope"), None))
    held = [_add(t.campaign, hero.id, each) for each in new]
    words = listing(each.words for each in new)
    t.journal("thing", does(hero.name, "takes", "{who}") + " {words}", who=hero, words=words)
    return _told(t, "Taken", f"{does(_who(t), 'has')} {listing(each.words for each in held)}")


def _take_from(t: Turn, holder: Subject, prompt: str) -> tuple[Thing, Thing]:
    """What was taken from them, and what is left of it."""
    held = {each.one: each for each in t.campaign.carried(holder.id)}
    named = t.answers.get("thing", "")
    if not held or (named not in held and any(_is(each, named) for each in t.campaign.things)):
        raise Refusal(f"{does(holder.name, 'has')} {f'no {named}' if held else 'nothing'}.")
    t.card = Card(f"{t.your} things", prompt)
    choices = [Choice(one, capital(each.words)) for one, each in held.items()]
    thing = held[t.choose("thing", prompt, choices, aloud="numbers")]
    if "count" not in t.answers and thing.count > 1:
        usual = [Choice(str(n), str(n), number=n) for n in range(1, min(thing.count, 21))]
        every = Choice("all", f"All {thing.count}", number=thing.count)
        t.choose("count", "How many?", [*usual, every], "1", aloud="none")
    given = t.answers.get("count", "1")
    if not 0 < (count := int(given) if given.isdecimal() else thing.count) <= thing.count:
        raise Refusal(f"{does(holder.name, 'has')} {_the(thing)}, so cannot part with {count}.")
    thing.count -= count
    t.campaign.things = [each for each in t.campaign.things if each.count]
    return Thing(thing.one, count), thing


def _something(campaign: Campaign) -> str | None:
    return None if campaign.things else "Nobody carries anything yet. Say add things."


def _part(gone: Thing, left: Thing) -> str:
    return gone.words if left.count else _the(gone)


def _left(thing: Thing) -> str:
    return f"{thing.words} left" if thing.count > 1 else f"One {thing.name} left" * thing.count


@command("lose things", needs=_something, aside=True, personal=True)
def lose_things(t: Turn) -> CommandResult:
    """Spend, use up or lose something, as in “I spend two shillings”."""
    hero = t.campaign.hero
    gone, left = _take_from(t, hero, "Part with what?")
    t.journal(
        "thing", does(hero.name, "parts", "{who}") + " with {it}", who=hero, it=_part(gone, left)
    )
    return _told(t, "Gone", _left(left) or f"No {gone.name} left")


@command("give things", needs=_something, aside=True, personal=True)
def give_things(t: Turn) -> CommandResult:
    """Hand something over, as in “I give Petra the knife”."""
    campaign, hero = t.campaign, t.campaign.hero
    others: list[Subject] = [*(c for c in campaign.cast if c is not hero), *campaign.people]
    if name := t.answers.get("stranger"):
        known = (each for each in others if same_name(each.name, name))
        other = next(known, None) or campaign.add_person(name, "")
    elif others:
        other = t.pick("to", "To whom?", others, lambda each: (each.name, ""), always=True)
    else:
        raise Instead("lose things", **t.answers)
    giver, taker = (other, hero) if "back" in t.answers else (hero, other)
    t.act_for(giver.id if giver in campaign.characters else None)
    gone, left = _take_from(t, giver, "Give what?")
    now = _add(campaign, taker.id, gone)
    pattern = does(giver.name, "gives", "{who}") + " {it} to {whom}"
    t.journal("thing", pattern, who=giver, it=_part(gone, left), whom=taker)
    return _told(
        t,
        "Given",
        sentences(f"{does(taker.name, 'has')} {_the(now)}", _left(left) * (giver is hero)),
    )
