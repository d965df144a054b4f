"""Who "I" is, and whom a seat may touch, over the whole registry."""

import pytest

from kiosk.commands.registry import COMMANDS
from kiosk.dialog import seats
from kiosk.messages.request import AS, Line, Request, answer

SEAT = "player 1"


@pytest.fixture
def party(player):
    """Wren is active, hurt, in debt and under a seal. The phone is Tobias's."""
    player.dice.strict = False
    player.say("table mode", "play as tobias", "play as wren", "reckoning", "tithe", "A coin")
    player.say("desperate deal", "The Lodger", "A room", "Never sleep", "skip", "yes")
    player.say("reveal binding", "yes", "obey", "I am bloodied")
    player.play.turn(Line("switch to Tobias", seat=SEAT))
    return player


def wren(player):
    return next(each for each in player.campaign.characters if each.name == "Wren")


def see_through(player, request):
    """Gives every reply, on answering with the first of everything."""
    replies = [player.play.turn(request)]
    while (asks := replies[-1].asks) and len(replies) < 12:
        first = asks.choices[0].value if asks.choices else "Some words"
        replies.append(player.play.turn(answer(first, request.seat)))
    for _ in range(4):
        player.play.turn(Request("cancel", seat=request.seat))
    return replies


@pytest.mark.parametrize("named", [False, True])
def test_no_command_from_a_players_phone_changes_another_character(party, named):
    before, choosing = wren(party), ("pick character", "new character", "switch character")
    for command in (each for each in COMMANDS if each.phrases and each.name not in choosing):
        if not command.touches_others or named:
            given = {AS: f"#{before.id}"} if named else {}
            see_through(party, Request(command.name, given, SEAT))
            assert wren(party) == before, command.name
        party.say("end fight", "skip") if party.campaign.fight else None


def test_every_command_is_refused_to_each_seat_that_it_is_beyond(party):
    for role in ("player", "gm"):
        reaches = seats.POWERS[role].reaches
        for command in (each for each in COMMANDS if each.reach not in reaches):
            before = party.exported
            assert party.play.turn(Request(command.name, seat=f"{role} 1")).refused, command.name
            assert party.exported == before


def test_i_is_the_phones_character(party):
    party.play.turn(Line("quick fight", seat=SEAT))
    assert party.campaign.fight.fighters[0].name == "Tobias"
    party.say("end fight", "skip")
    [tobias] = party.campaign.characters[0].bindings
    assert tobias in see_through(party, Request("i'm stuck", seat=SEAT))[-1].say
    party.play.turn(Line("note: mine", seat=SEAT))
    assert party.exported["journal"][-1]["character"] == "Tobias"
    assert party.hero.name == "Wren"


def test_a_phone_with_no_character_rolls_as_nobody_else(party):
    reply = party.play.turn(Line("roll grant", seat="player 2"))
    assert (reply.refused, reply.card.detail) == (True, "Choose your character first.")
