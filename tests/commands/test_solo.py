import pytest

FRAME, CLOSE = ("new scene", "skip", "skip", "skip"), ("close scene", "skip", "skip")


def test_the_interrupt_is_rolled_on_every_third_scene_and_filler_does_not_count(player):
    results = []
    for dice in ([], [], [3], [], [], [2]):
        player.say(*FRAME, "cut scene")
        results.append(player.say(*FRAME, *CLOSE, dice=dice).result["interrupt"])
    assert results == [None, None, False, None, None, True]


def test_a_close_seeds_the_next_frame(player):
    player.say(*FRAME, "close scene", "The door is open", "They will come for me")
    assert player.say("new scene").say.startswith("They will come for me.")


def test_the_interrupt_reads_the_open_threads_by_number(player):
    player.say("new thread: The debt", "new thread: The door", "new thread: The dog")
    player.say("close thread one", "Paid")
    reply = player.say(*(FRAME + CLOSE) * 3, dice=[1])
    assert "Two: The door. Three: The dog." in reply.say
    assert "The dog" in player.say("three", "new scene").say


def test_a_session_has_a_gentle_word_a_summary_and_a_previously(player):
    for n in range(1, 6):
        reply = player.say(*FRAME, "close scene", f"Change {n}", "Onward", dice=[6] * (n == 3))
        assert ("end the session" in reply.say) == (n == 5)
    player.say("new thread: The bell")
    summary = player.say("end session").say
    assert all(part in summary for part in ("Five scenes", "Change 1", "Change 5", "The bell"))
    assert player.say("print that").slips[0].kind == "session"
    assert player.restart().say.startswith("Previously. Change 4. Change 5. What follows: Onward.")
    assert "end the session" not in player.say(*FRAME, *CLOSE, dice=[6]).say


def test_a_long_silence_begins_a_new_session(player):
    player.say("note: one")
    player.restart()
    player.say("note: two")
    player.play.store.db.execute("UPDATE journal SET time = '2020-01-01T00:00:00+00:00'")
    player.restart()
    player.restart()
    player.say("note: three")
    assert [entry["session"] for entry in player.exported["journal"]] == [1, 1, 2]


def test_a_person_has_a_disposition_and_a_quick_contract(player):
    assert player.say("new person", "Oda", "roll", dice=[6]).result["disposition"] == "entangled"
    player.say("Peace", "Leave the gate", "Errands")
    player.say("disposition", "new person", "Oda", "skip", dice=[1])
    player.skip_all()
    assert player.say("read my people").say == "One: Oda, entangled. Two: Oda 2, hostile."
    player.say("edit oda", "loophole", "Bribes")
    expected = "Oda. Entangled. Want: Peace. Can't: Leave the gate. Loophole: Bribes."
    assert player.say("who is person one").say == expected


@pytest.mark.parametrize(
    ("dice", "decision", "words"),
    [([3], "expected", "She stays"), ([2], "other", "She runs"), ([1, 5, 4], "twist", "Flame")],
)
def test_a_person_decides_at_likely(player, dice, decision, words):
    reply = player.say("person decides", "She stays", "She runs", dice=dice)
    assert reply.result["decision"] == decision
    assert words in reply.say


def test_the_remedies_come_from_this_campaign(wren):
    wren.say("new thread: The bell", "new person", "Oda", "helpful")
    wren.skip_all()
    assert "refuse passage" in wren.say("I'm stuck", "1").say
    threats = {wren.say("im stuck", "3").card.detail for _ in range(3)}
    assert all(any(name in threat for threat in threats) for name in ("Oda", "bell", "Widow"))
    assert wren.say("i am stuck", "2", dice=[1, 1]).result["word"] == "Debt"


def test_the_journal_is_browsed_and_read_aloud(player):
    player.say(*(f"note: Note {n}" for n in range(1, 9)))
    assert [row.text for row in player.say("journal").card.rows] == [
        f"Note {n}." for n in range(3, 9)
    ]
    assert "Note" not in player.say("older entries").say
    assert player.say("read journal").say == "Note 1. Note 2."
    assert player.say("newer entries").say.endswith("Note 8.")


def test_where_am_i(wren):
    wren.say("new scene", "A cellar", "Oda", "The key")
    assert (
        wren.say("where am I?").say
        == "Scene 1. Where: A cellar. Who: Oda. At stake: The key. You are: Wren."
    )
