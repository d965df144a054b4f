"""The journal goes by id, so one subject's change never touches another's entries."""

import pytest

from kiosk.export.linked_pages import as_pages


def meet(player, *names):
    for name in names:
        player.say("new person", f'"{name}"', "helpful", "skip", "skip", "skip")


def history(player, who):
    return [each["text"] for each in player.say(f"who is {who}").result["mentions"]][::-1]


def vault(player):
    store = player.play.store
    return as_pages(store, store.campaigns.current)


def test_editing_or_deleting_a_twin_thread_leaves_the_other(player):
    player.say("new thread: Who paid?", "new thread: Who paid?", "new thread: Who paid")
    player.say("edit thread two", "Who lied?")
    assert player.journal[:2] == ["A thread opens: Who paid?", "A thread opens: Who lied?"]
    assert len(player.say("search lied").result["matches"]) == 1
    player.say("close thread one", "Harl", "delete thread three", "yes")
    assert [each[9:] for each in player.journal] == [
        "opens: Who paid?",
        "opens: Who lied?",
        "closes: Who paid?",
    ]


@pytest.mark.parametrize(("was", "now"), [("Me", "Osk"), ("Con", "Conrad"), ("{0}", "{who}")])
def test_a_rename_changes_the_name_and_nothing_else(player, was, now):
    meet(player, was)
    player.say("edit person", "name", f'"{now}"')
    assert player.journal[:2] == [f"Met: {now}, who is helpful.", f"The Quick Contract of {now}."]
    player.say("undo")
    assert player.journal[0] == f"Met: {was}, who is helpful."


def test_deleting_a_person_spares_a_longer_name(player):
    meet(player, "Osk", "Osk, the Younger")
    player.say("delete person", "one", "yes")
    assert player.journal[0] == "Met: Osk, the Younger, who is helpful."


@pytest.mark.parametrize("freed", [("delete Osk", "yes"), ("rename Osk to Ilo",)])
def test_a_name_that_is_used_again_has_a_history_of_its_own(player, freed):
    meet(player, "Osk")
    player.say("note: Osk lied", *freed)
    meet(player, "Osk")
    player.say("note: Osk sang")
    assert history(player, "Osk") == ["Met: Osk, who is helpful.", "Osk sang"]


def test_what_was_written_before_a_meeting_is_theirs_too(player):
    player.say("note: ask for Mara at the ford")
    meet(player, "Mara Quill")
    assert history(player, "Mara")[0] == "ask for Mara at the ford"


def test_a_renamed_character_keeps_their_history(wren):
    wren.say("note: Wren cannot swim", "roll mundane", dice=[4, 4])
    wren.say("edit character", "name", "Linnet")
    assert history(wren, "Linnet") == [
        wren.say("search enters").result["matches"][0]["text"],
        "Wren cannot swim",
        "Wren is now called Linnet.",
    ]
    assert {each["character"] for each in wren.exported["journal"]} == {"Linnet"}
    assert len(wren.say("search Linnet").result["matches"]) == 3


def test_merged_people_share_one_history_and_one_page(player):
    meet(player, "Osk", "Brother Ilo")
    player.say("note: Osk rows", "note: Ilo prays", "merge Osk and Brother Ilo", "yes")
    assert {"Osk rows", "Ilo prays"} < set(history(player, "Brother Ilo"))
    assert "[[Brother Ilo|Osk]] rows" in vault(player)["People/Brother Ilo.md"]


def test_an_everyday_word_is_a_name_only_when_it_is_used_as_one(player):
    meet(player, "Will")
    notes = ["I will go north", "Will you come?", "Will knocks", "I will ask Will"]
    player.say(*(f"note: {each}" for each in notes))
    assert history(player, "Will")[1:] == notes[2:]
    page = vault(player)["Sessions/Session 1.md"]
    assert "I will go north\n\nWill you come?\n\n[[Will]] knocks\n\nI will ask [[Will]]" in page


def test_a_cut_scene_does_not_take_the_ending_of_the_next(player):
    meet(player, "Osk")
    player.say("new scene at the ford with Osk", "cut scene", "new scene at the mill")
    player.say("close the scene, it burned")
    assert "burned" not in " ".join(history(player, "Osk"))


def test_a_short_name_is_not_found_within_another_s_name(player):
    meet(player, "Mara Vane", "Mara Holt")
    player.say("note: Mara Vane prays", "delete Mara Vane", "yes", "rename Mara Holt to Jo")
    assert history(player, "Jo") == ["Met: Jo, who is helpful."]
