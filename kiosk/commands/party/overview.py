"""Everyone at once, and doing something for any one of them."""

from functools import partial

from kiosk.commands.contracts import bargaining, deals, leaving, reading, reckonings, roster
from kiosk.commands.packs.boxes import gauges
from kiosk.commands.party.members import party_card, spoken_state
from kiosk.commands.preconditions import a_character, a_party
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Turn
from kiosk.game.characters import Character
from kiosk.game.tracks import as_facts
from kiosk.messages.reply import Card, Choice
from kiosk.messages.request import AS


@command("party", needs=a_character, read_only=True)
def party(t: Turn) -> CommandResult:
    """See and hear how every character stands."""
    cast = t.campaign.cast
    result: dict[str, object] = {
        "characters": [_facts(each) for each in cast],
        "tracks": as_facts(t.campaign),
    }
    return CommandResult(
        party_card(t),
        "",
        "",
        result,
        items=(
            *(spoken_state(t.campaign, each) for each in cast),
            *(each.words for each in gauges(t.campaign, None)),
        ),
    )


def _facts(character: Character) -> dict[str, object]:
    debts = [debt.kind for contract in character.live for debt in contract.debts]
    return {
        "name": character.name,
        "bindings": character.bindings,
        "stage": character.track.wounds,
        "tithes": debts.count("tithe"),
        "frayings": debts.count("fraying"),
        "seals": character.seals,
    }


@command("act for", "act for {character:who}", needs=a_party)
def act_for(t: Turn) -> CommandResult:
    """Read, reckon or bargain for any character. The active one does not change."""
    t.card = Card("The party")
    who = t.pick("who", "For whom?", t.campaign.cast, partial(roster.describe, t.campaign))
    theirs = CampaignView(t.context, named=f"#{who.id}").campaign
    deeds = {
        "Read the sheet": roster.read_character,
        "Take a Reckoning": reckonings.reckoning,
        "Pay a Tithe": bargaining.pay_tithe,
        "Make amends": bargaining.make_amends,
        "Make a Desperate Deal": deals.desperate_deal,
        "Read the debts": reading.read_debts,
        "Sign a new Contract": bargaining.new_contract,
        "Renegotiate": bargaining.renegotiate,
        "Leave a Contract": leaving.leave_contract,
        "Edit the character": roster.edit_character,
        "Print the sheet": roster.print_character,
    }
    choices = [Choice(each.name, name) for name, each in deeds.items() if not each.lacks(theirs)]
    t.card = Card(who.name)
    t.then(t.choose("deed", "What?", choices, aloud="numbers"), **{AS: f"#{who.id}"})
    return CommandResult(Card(), "")
