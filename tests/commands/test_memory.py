"""Recalling the story, and putting its words right."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.messages.request import Line
from kiosk.packs.tables.folder import BUILT_IN
from tests.support.buttons import Buttons
from tests.support.player import Player


@pytest.fixture
def story(wren):
    wren.say("I meet a clerk called Mara Quill", "Mara wants her ledger back", dice=[2])
    wren.say("new scene at the docks with Mara, I need the ledger")
    wren.say("is the gate guarded, likely", "note: the gates creak", dice=[4])
    wren.say("close the scene, I got it, but was seen", "note: - 5 silver")
    return wren


def texts(reply, key="matches"):
    return [each["text"] for each in reply.result[key]]


def test_who_is_gives_the_terms_and_then_the_story(story):
    reply = story.say("what do I know about Mara")
    assert reply.command == "read person"
    assert "Want: Her ledger back. Scene 1: I got it, but was seen. Scene 1: The docks" in reply.say
    assert len(reply.result["mentions"]) == 3
    assert (
        story.say("when did I last see mara").say == "Mara Quill. Scene 1: I got it, but was seen."
    )
    assert "The docks" in texts(story.say("tell me about the docks"), "mentions")[-1]
    assert texts(story.say("who is Brannock"), "mentions") == []


def test_a_name_is_not_found_inside_another_word(player):
    player.say("I meet a monk called Ash", "note: ashes in the wash", dice=[1])
    assert texts(player.say("who is Ash"), "mentions") == ["Met: Ash, a monk, who is hostile."]


def test_a_scene_recalls_the_last_meeting_with_a_person_or_a_foe(story):
    story.say("a bailiff attacks me", "skip", "skip", "end fight", "skip", dice=[4])
    assert "A fight begins" in " ".join(texts(story.say("who is the bailiff"), "mentions"))
    reply = story.say("new scene at the mill with Mara and the bailiff")
    assert "Last with Mara Quill, in scene 1: I got it, but was seen." in reply.say
    assert "Last with Bailiff" in reply.say


def test_a_fight_is_recalled_without_its_mechanics(story):
    story.say("two thugs jump me", "get away", "skip", "end fight", "skip", dice=[4, 4])
    ending, opening = story.say("what do I know about the thugs").card.rows
    assert ending.text == "The fight ends. Broken off."
    assert opening.text.endswith("Thug and Thug 2. At stake for Wren: get away.")
    assert "Met in fights: Thug." in story.say("read my people").say


def test_search_stems_ranks_and_filters(story):
    assert texts(story.say("search gate")) == [
        "the gates creak",
        "Is the gate guarded? Likely: yes.",
    ]
    assert texts(story.say("search guarding gates"))[0].startswith("Is the gate")
    assert len(texts(story.say("what did the Oracle say about the gate"))) == 1
    assert story.say("read my notes").say == "- 5 silver. the gates creak."
    story.say("undo", "new campaign", "Other")
    assert texts(story.say("search gate")) == []
    assert texts(story.say("switch campaign", "1", "search silver")) == []


def test_a_players_words_are_never_query_syntax(story):
    assert texts(story.say('search: gate" OR "silver NOT creak*'))
    assert texts(story.say("search: tags:c1")) == texts(story.say("search: note")) == []

    @settings(max_examples=60)
    @given(st.text('ab"*:^()-+{}\\% \0\u0301', min_size=1))
    def never_fails(words):
        assert story.play.view.search(words) is not None
        assert story.play.store.journal.index.naming(1, [words]) is not None

    never_fails()


def test_no_secret_is_indexed(player):
    player.say("table mode", "desperate deal", "Moth", "Light", "Never whistle", "skip", "yes")
    assert texts(player.say("search whistle")) == []
    assert texts(player.say("reveal binding", "yes", "obey", "search whistle"))


def test_an_old_campaign_is_searched_too(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "saves/format-1.sqlite", tmp_path / "kiosk.sqlite")
    player = Player(tmp_path)
    name = player.campaign.people[0].name
    assert player.say("cancel", f"who is {name}").result["mentions"]
    indexed = dict(player.play.store.db.execute("SELECT rowid, words FROM journal_words"))
    for row in player.play.store.journal.all(1):
        assert player.play.view.told(row).text in indexed[row.id]
    player.play.close()


def test_the_recap_tells_the_story_and_no_loose_entry(story):
    story.say("reckoning", "Bring a coin", dice=[3])
    say = story.say("where were we").say
    for part in (
        "You are Wren",
        "The docks",
        "I need the ledger",
        "was seen",
        "Mara Quill",
        "Bring a coin",
    ):
        assert part in say
    assert "silver" not in say
    long = "and so on " * 40
    story.say("new scene", long, long, long, "close scene", long, long, f"new thread: {long}")
    assert len(story.say("previously").say.split()) < 80


def test_correcting_words_touches_no_die_and_can_be_undone(story):
    story.say("new thread: The bel", "roll mundane to clime", dice=[4, 2])
    before = story.exported
    story.say("edit thread", "The bell")
    assert story.say("edit note").asks.key == "note"
    assert story.say("two").asks.key == "words"
    story.say("the gate is oiled", "edit question", "is the gate open", "edit purpose", "Climb")
    story.say("edit scene", "where", "The wharf", "call this scene First Theft")
    journal = story.exported["journal"]
    assert [e["dice"] for e in journal] == [e["dice"] for e in before["journal"]]
    assert not any(each["struck"] for each in journal)
    for words in (
        "The bell.",
        "is oiled",
        "is the gate open? Likely: yes.",
        "Climb",
        "The wharf",
        "First Theft",
    ):
        assert words in str(journal)
    assert texts(story.say("search creak")) == []
    story.say(*["undo"] * 6)
    assert story.exported == before
    assert texts(story.say("search creak"))


def test_deleting_leaves_the_rolls_that_followed(story):
    story.say("new thread: Garbled", "spark", dice=[1, 1])
    assert story.say("delete thread one", "no").card.verdict == "Kept"
    story.say(
        "delete thread one", "yes", "delete the note about silver", "yes", "delete Mara", "yes"
    )
    assert (story.campaign.threads, story.campaign.people) == ([], [])
    assert not [
        text for text in story.journal if "Garbled" in text or "silver" in text or "Met" in text
    ]
    assert [e["dice"] for e in story.exported["journal"] if e["dice"] and not e["struck"]] == [
        [2],
        [4],
        [1, 1],
    ]


def test_two_people_become_one_and_one_dies(story):
    story.say("I meet a stranger called Grey Cloak", "note: Grey Cloak ran", dice=[3])
    story.say("merge Grey Cloak with Mara", "yes", "rename Mara to Marit", "Marit is dead")
    (person,) = story.campaign.people
    assert (person.name, person.fate, person.number) == ("Marit", "dead", 1)
    mentions = " ".join(texts(story.say("who is Marit"), "mentions"))
    assert all(part in mentions for part in ("Grey Cloak ran", "The docks", "Met: Marit"))
    assert "nobody" in story.say("random person").say


def test_a_mistyped_die_is_corrected_in_the_open(wren):
    assert "your own dice" in wren.say("roll mundane", "correct dice", dice=[1, 1]).say
    wren.say("physical dice", "roll grey", "1 2", "6", "3")
    assert wren.hero.contracts[0].debts
    assert wren.say("correct dice", "yes", "1 2", "1").result["reckoning"] is None
    assert (wren.hero.contracts[0].debts, wren.campaign.matters) == ([], [])
    assert "given wrongly as 1, 2, 6 and 3" in wren.journal[-2]
    assert wren.say("oracle likely", "2", "oops, I meant a five", "yes").result["die"] == 5


def test_the_kiosks_own_tables(player):
    assert all(len({band.words for band in each.read().bands}) >= 36 for each in BUILT_IN)
    assert player.say("roll on names", dice=[1, 1]).result["word"] == "Aldith Marrow"
    player.folders.tables.mkdir()
    (player.folders.tables / "names.txt").write_text("Mine\n")
    assert player.say("roll on names", dice=[1]).result["word"] == "Mine"
    assert [each["name"] for each in player.say("list tables").result["tables"]] == ["Names"]
    player.say("new thread: One", "new thread: Two")
    assert player.say("random thread", dice=[6]).result["thread"] == "Two"


def test_buttons_alone_can_search_correct_and_be_inspired(story):
    story.send(Line("home"))
    hands = Buttons(story.play)
    hands.command("search")
    assert hands.write("gate").result["matches"]
    hands.command("edit note")
    hands.choose("- 5 silver")
    hands.write("Paid")
    assert story.journal[-1] == "Paid"
    story.dice.faces += [6, 6]
    hands.command("inspiration")
    assert hands.choose("Wants").result["word"] == "To matter to you"
