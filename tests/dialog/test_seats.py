import msgspec

from kiosk.messages.request import Line


def as_gm(player, words):
    return player.play.turn(Line(words, seat="gm"))


def test_another_seats_form_neither_blocks_the_table_nor_reaches_it(player):
    before = player.play.expectation()
    as_gm(player, "new scene")
    reply = as_gm(player, "The mole's cellar")
    assert (reply.audience, reply.asks.key) == ("gm", "who")
    assert player.play.expectation() == before

    for line, dice in (("new campaign", []), ("cancel", []), ("spark", [3, 5]), ("repeat", [])):
        reply = player.say(line, dice=dice)
        assert reply.audience == "table"
        assert b"cellar" not in msgspec.json.encode(reply)
        assert "Who is there" not in reply.say
    assert player.restart().asks is None

    assert as_gm(player, "The abbot").asks.key == "stake"
    as_gm(player, "skip")
    assert player.campaign.scene.who == "The abbot"


def test_a_seats_form_stays_with_its_campaign(player):
    as_gm(player, "new scene")
    player.say("new campaign", "Second")
    assert as_gm(player, "status").asks is None


def test_a_stored_form_of_an_unknown_command_is_dropped_with_a_message(player):
    player.play.store.remember("dialog", b'{"forms": [{"command": "summon rain"}]}')
    reply = player.restart()
    assert reply.asks is None
    assert "from an earlier release was dropped" in reply.say
    assert "summon" not in player.restart().say


def test_looking_at_the_campaign_changes_nothing(wren):
    wren.say("quick fight")
    before = wren.play.store.image()
    wren.play.view.campaign.characters.clear()
    assert wren.play.menu()
    assert wren.play.expectation().commands
    assert wren.play.store.image() == before
    assert wren.say("status").result["character"] == "Wren"
