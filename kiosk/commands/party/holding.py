"""At a table, each character is played from one phone."""

import msgspec

from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command import follow_up
from kiosk.dialog.context import state_key, stored_state
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.characters import Character
from kiosk.messages.reply import Card

HAND_OVER = "hand over"


def holder(view: CampaignView, character: int) -> str:
    """The seat of the phone that plays them. Empty if none does."""
    return next((seat for seat, played in view.players.items() if played == character), "")


def ask_for(t: Turn, character: Character) -> CommandResult:
    matters, seat = t.campaign.matters, t.seat.name
    matters[:] = [m for m in matters if (m.command, m.answers.get("seat")) != (HAND_OVER, seat)]
    label = f"Phone {seat.split()[1]} asks to play {character.name}"
    t.owe(HAND_OVER, label, None, now=False, seat=seat, character=character.id)
    t.campaign.matters[-1].optional = t.skip_undo = True
    return plain_result(character.name, "Held by another phone", "I have asked them, and the GM.")


@follow_up(HAND_OVER, "A change of player")
def hand_over(t: Turn) -> CommandResult:
    character, seat = t.campaign.character(int(t.answers["character"])), t.answers["seat"]
    t.act_for(character.id)
    t.skip_undo, t.card = True, Card("A change of player", character.name)
    if not t.confirm(f"Let phone {seat.split()[1]} play {character.name}?"):
        t.journal("correction", "{who} stays with their player", who=character)
        return plain_result(character.name, "Not handed over")
    for each, played in ((holder(t, character.id), 0), (seat, character.id)):
        if each == t.seat.name:
            t.state.character = played
        elif each:
            state = stored_state(t.store, each)
            state.character = played
            t.store.remember(state_key(t.store, each), msgspec.json.encode(state))
    t.journal("correction", "{who} has another player", who=character)
    return plain_result(character.name, "Handed over")
