"""Playing with no screen: narrating, long lists and a melee."""

from kiosk.messages.request import Line


def dictate(player, words, recording=""):
    return player.hear(words, recording) if recording else player.send(Line(words, "dictated"))


def test_a_dictated_answer_counts_at_once_and_can_be_heard_or_scratched(player):
    player.say("new scene")
    assert dictate(player, "the old mole").asks.key == "who"
    assert dictate(player, "Read that back.").say.startswith("The old mole.")
    assert dictate(player, "Scratch that.").asks.key == "where"
    player.dice.faces += [5]
    assert dictate(player, "Is Mara there? Unlikely.").result["yes"]
    for words in ("The old mill.", "Two.", "Skip."):
        dictate(player, words)
    assert player.campaign.scene.where == "The old mill."
    assert player.campaign.scene.who not in ("Two.", "")


def test_only_what_will_be_sealed_is_read_back(player):
    player.say("desperate deal", dice=[1, 1, 1, 1])
    dictate(player, "the lodger.")
    assert dictate(player, "a warm room").asks.key == "harsh"
    assert dictate(player, "never sleep").say.startswith("I heard: Never sleep.")
    assert player.say("keep it").asks.key == "ironic"
    assert player.reply.card.verdict == "The Lodger"


def test_a_note_in_one_breath_keeps_its_recording(player):
    player.hear("note, the key is made of bone", "1.flac", wake="arbiter")
    (entry,) = player.exported["journal"]
    assert (entry["text"], entry["recordings"]) == ("the key is made of bone", ["1.flac"])
    assert player.say("read that back").say == "the key is made of bone."
    player.say("scratch that")
    assert player.journal == []


def test_take_this_down_writes_on_in_silence_until_stop(player):
    assert "Say stop" in player.say("take this down").say
    assert player.play.expectation().continuous
    assert dictate(player, "The fog came in", "1.flac").say == ""
    dictate(player, "A dog barked.", "2.flac")
    assert dictate(player, "Scratch that.").say == "Scratched."
    player.restart()
    dictate(player, "We could not stop the bell.", "3.flac")
    assert dictate(player, "Stop.").asks is None
    (entry,) = player.exported["journal"]
    assert entry["text"] == "The fog came in. We could not stop the bell."
    assert entry["recordings"] == ["1.flac", "3.flac"]


def test_a_long_list_is_read_five_at_a_time(player):
    player.say(*(f"new thread: Knot {n}" for n in range(1, 13)))
    for opening in ("read my threads", "close thread"):
        first, second, last = (player.say(line).say for line in (opening, "more", "more"))
        assert first.endswith("Five: Knot 5. Say more for the rest.")
        assert second.startswith("Six: Knot 6.")
        assert last == "Eleven: Knot 11. Twelve: Knot 12."
    assert player.say("eleven", "skip").card.detail == "Knot 11"
    assert player.say("more").card.verdict == "That is all"


def test_each_clash_of_a_melee_is_spoken(player):
    player.say(
        "table mode", "play as wren", "play as tobias", "three thugs jump us", "skip", "skip"
    )
    # Wren faces two, and so rolls one die.
    reply = player.say("exchange", dice=[3, 5, 1, 3, 1, 4, 1, 4, 1])
    assert reply.card.verdict == "Three clashes"
    for clash in (
        "Thug ties with Wren.",
        "Tobias beats Thug 2: Pyrrhic.",
        "Thug 3 beats Wren: Pyrrhic.",
    ):
        assert clash in reply.say
    assert "Wren is" in reply.say
