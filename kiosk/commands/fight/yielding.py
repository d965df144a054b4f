"""Offering terms, and answering them."""

from dataclasses import replace
from functools import partial

from kiosk.commands.contracts.character_sheet import read_rows
from kiosk.commands.dice.oracle import consult, tell_spark
from kiosk.commands.fight.aftermath import carry_on
from kiosk.commands.fight.declarations import check_standing
from kiosk.commands.fight.fight_board import current, fight_card, known_bindings, pick_fighter, tell
from kiosk.commands.pool_wording import roll_offer
from kiosk.commands.preconditions import between_exchanges
from kiosk.commands.story import suggestions
from kiosk.common.wording import does, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints
from kiosk.dialog.turn import Turn, options
from kiosk.game.fights import Fighter, subject
from kiosk.game.melee import Melee
from kiosk.messages.reply import Card, Row
from kiosk.rules import Action, Likelihood

_WARNING = "To offer, accept or refuse can be Grey, or a breach."


def _bindings(melee: Melee) -> list[Row]:
    rows = []
    for fighter in melee.standing():
        known, seals = known_bindings(melee, fighter)
        hidden = (f"Hidden under Seal {seal}" for seal in seals)
        rows += [Row(fighter.name, words) for words in (*known, *hidden)]
    return rows


@command("yield", "i yield {yours=yes}", "{fighter} yields", needs=between_exchanges, personal=True)
def yield_(t: Turn) -> CommandResult:
    """Offer terms for one fighter. The other side accepts, counters or refuses."""
    melee = current(t)
    t.card = fight_card(melee, "A Yield")
    if "yours" in t.answers:
        fighter = melee.you
    else:
        fighter = pick_fighter(t, melee, "fighter", "Who yields?", default=f"#{melee.you.id}")
    t.act_for(fighter.character)
    check_standing(melee, fighter)
    rows = _bindings(melee)
    t.card = Card("A Yield", does(fighter.name, "yields"), _WARNING * bool(rows), rows=tuple(rows))
    reminder = sentences("Mind the Bindings", read_rows(rows)) if rows else ""
    offered = suggestions.some("yield terms")
    terms = t.text("terms", "On what terms?", offered, "Surrender.", preface=reminder)
    t.card = Card("A Yield", does(fighter.name, "yields"), terms, rows=tuple(rows))
    pattern = does(fighter.name, "offers", "{who}") + " to Yield: {terms}"
    offer = partial(t.journal, "yield", pattern, who=subject(fighter), terms=terms)

    if all(each.expected for each in melee.standing(1 - fighter.side)):
        offer()
        return _ask_the_oracle(t, melee, fighter, terms)
    answer = t.choose("answer", "The other side's answer?", options("accept", "counter", "refuse"))
    if answer != "counter":
        offer()
        return _answered(t, melee, fighter, terms, "accepted" if answer == "accept" else "refused")
    counter = t.text(
        "counter", "What are the counter terms?", suggestions.some("counter terms"), None
    )
    t.card = Card("A Yield", "Countered", counter, rows=tuple(rows))
    taken = t.choose("reply", f"{fighter.name}: take those terms?", options("accept", "reject"))
    offer({"Countered with": counter})
    return _answered(t, melee, fighter, counter, "accepted" if taken == "accept" else "rejected")


def _ask_the_oracle(t: Turn, melee: Melee, fighter: Fighter, terms: str) -> CommandResult:
    answer, _ = consult(t, Likelihood.LIKELY, "Is the Yield accepted?")
    twist = tell_spark(t, "A Twist").say if answer.twist else ""
    more = "It opens an opportunity." if answer.opportunity else twist
    return _answered(t, melee, fighter, terms, "accepted" if answer.yes else "refused", more)


def _answered(
    t: Turn, melee: Melee, fighter: Fighter, terms: str, answer: str, more: str = ""
) -> CommandResult:
    what = "The Counter" if answer == "rejected" else "The Yield"
    t.journal("yield", f"{what} is {answer}.", {"Terms": terms})
    if answer == "accepted":
        fighter.gone = "Yielded"
        said = carry_on(t, melee, "The Yield is accepted", sentences(terms, more))
    else:
        said = tell(melee, f"{what} is {answer}", sentences(more, "The fight goes on"))
    offers = said.offers and (*said.offers, *hints(roll_offer(Action.GREY), "reckoning"))
    return replace(said, result=(said.result or {"over": False}) | {"yield": answer}, offers=offers)
