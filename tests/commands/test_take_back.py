import pytest

from kiosk.messages.request import Line

LONG = " ".join(["Extraordinarily"] * 40)


def test_a_rename_is_a_step(player):
    player.say("note: x", "rename campaign", "Salt Raod", "undo")
    assert (player.exported["name"], player.journal) == ("First campaign", ["x"])
    player.say("redo")
    assert player.exported["name"] == "Salt Raod"


def test_a_setting_is_a_step(player):
    before = player.play.settings
    player.say("note: x", "terse mode", "quieter", "undo")
    assert (player.play.settings.speech.terse, player.journal) == (True, ["x"])
    player.say("undo")
    assert (player.play.settings, player.journal) == (before, ["x"])


def test_what_cannot_be_undone_is_named_and_stepped_over(player):
    player.say("note: x", "set lock", "oracle spark roll", "oracle spark roll")
    assert "cannot be undone" in player.say("undo").say
    assert player.journal == ["x"]
    player.say("undo")
    assert (player.journal, player.say("remove lock").asks.kind) == ([], "lock")


def test_redo_retraces_every_undo(wren):
    lines = [
        ("note: one",),
        ("new thread: Who paid?",),
        ("edit note", "uno"),
        ("delete thread one", "yes"),
        ("secret note: mole",),
        ("table mode",),
    ]
    states = [wren.exported]
    for each in lines:
        wren.say(*each)
        states.append(wren.exported)
    for state in states[-2::-1]:
        wren.say("undo")
        assert wren.exported == state
    for state in states[1:]:
        wren.restart()
        wren.say("redo")
        assert wren.exported == state
    assert wren.say("redo").refused


@pytest.mark.parametrize("between", [("note: two",), ("undo", "yes")])
def test_nothing_is_redone_over_a_new_step_or_a_struck_roll(player, between):
    player.say("spark", "note: one", "undo", *between, dice=[1, 1])
    assert player.say("redo").refused


def test_a_secret_s_number_is_never_given_again(player):
    assert player.say("secret note: a", "undo", "secret note: b").result == {"secret": 2}


def test_a_roll_can_be_put_right_past_a_setting(player):
    player.say("oracle likely", "quieter", "oops, I meant unlikely", "yes", dice=[4, 4])
    assert player.reply.result["yes"] is False


@pytest.mark.parametrize("leaving", ["Never mind.", "cancel"])
def test_cancelled_dictation_comes_back(player, leaving):
    assert "Undo" in player.say("take this down", "We reach the ford.", leaving).say
    assert player.journal == []
    player.restart()
    player.say("undo")
    assert player.journal == ["We reach the ford."]


def test_a_cancelled_form_opens_again_where_it_was(player):
    player.say("new scene", "The docks", "cancel", "undo", "Mara", "The ledger")
    assert (player.campaign.scene.where, player.campaign.scene.who) == ("The docks", "Mara")


def test_a_scratched_part_can_be_redone(player):
    player.say("take this down", "One.", "Two.", "scratch that", "redo", "stop")
    assert player.journal == ["One. Two."]


def test_a_secret_that_was_not_sealed_comes_back_unread(wren):
    wren.say("table mode", "desperate deal", "The Lodger", "A room", "Never sleep", "skip", "yes")
    wren.say("escape clause", "Burn the key", "no", "undo")
    assert (wren.asking, wren.play.proof().rows) == ("confirm", ())
    assert wren.play.store.vault.open(wren.say("yes").result["seal"]).text == "Burn the key"


@pytest.mark.parametrize(
    "lines",
    [
        ("new scene at the docks", f"close the scene, {LONG}"),
        ("new scene at the docks", "close scene", LONG),
        ("new thread: bell", f"the bell thread is resolved, {LONG}"),
        ("I meet a man called Osk who is helpful", f"Osk wants {LONG}"),
    ],
)
def test_words_past_a_limit_are_asked_for_again_or_kept_as_a_note(player, lines):
    for line in lines:
        reply = player.send(Line(line))
    assert "limit here is 500" in reply.say
    assert reply.asks.current == LONG
    player.skip_all()
    assert player.journal[-1] == LONG


def test_words_that_are_shortened_leave_no_note(player):
    player.say("new scene at the docks", f"close the scene, {LONG}", "We won")
    assert "Extraordinarily" not in player.markdown


def test_at_a_table_a_sentence_too_long_to_read_is_offered_as_a_note(player):
    player.say("table mode")
    line = "close the scene, " + " ".join(["and on"] * 60)
    assert player.send(Line(line)).guess == "note"
    player.say("yes")
    assert player.journal[-1] == line


def test_words_too_long_for_the_only_question_are_kept_on_leaving_it(player):
    player.say("new thread")
    player.send(Line(LONG))
    assert player.say("back").card.verdict == "Kept as a note"
    assert (player.journal, player.campaign.matters) == ([LONG], [])


def test_a_secret_past_its_limit_is_kept_as_a_secret_note(player):
    player.say("table mode", "save foe", "Wolf", "mundane")
    player.send(Line(LONG))
    player.say("skip")
    assert player.play.store.vault.words(player.campaign.secrets[0].row) == LONG
    assert "Extraordinarily" not in repr(player.replies) + player.markdown
