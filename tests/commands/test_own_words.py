"""Players' own words and names stay theirs, and never take over the kiosk's."""

import pytest

from kiosk.messages.request import Line
from kiosk.packs.tables import folder as table_files


@pytest.mark.parametrize("lead", ["note: ", "note:", "Take a note : ", "note "])
@pytest.mark.parametrize("words", ["- 5 silver", "+ 5 silver", "-5", "🗡 broken", "(aside) no"])
def test_leading_signs_belong_to_the_text(player, lead, words):
    player.say(lead + words)
    assert player.journal == [words]


def test_signs_alone_are_a_note_and_a_dash_before_words_is_not(player):
    player.say("note: 👍", "new thread: ? who", "note - the bridge is out")
    assert player.journal == ["👍", "A thread opens: ? who.", "the bridge is out"]


def meet(player, *names):
    for name in names:
        player.say("new person", f'"{name}"', "helpful", "skip", "skip", "skip")


@pytest.mark.parametrize("word", ["cancel", "back", "skip", "never mind"])
def test_a_name_does_not_take_over_a_way_out(player, word):
    meet(player, word, "Mara")
    assert player.say("read person", word).card.verdict == "Cancelled"
    assert player.say("read person", "1").card.verdict == word


def test_a_name_takes_over_neither_a_button_nor_a_number(player):
    meet(player, "Spark", "One")
    player.say("read person")
    player.dice.faces += [3, 5]
    assert player.send(Line("spark", "command")).result["word"] == "Threshold"
    assert player.say("read person", "one").card.verdict == "Spark"


def test_a_number_stays_with_its_thread(player):
    for words in ("Bell", "Debt", "Door"):
        player.say(f"new thread: {words}")
    player.say("close thread one", "skip")
    assert player.say("new thread: Ferry").card.verdict == "Thread 4"
    assert player.say("undo", "new thread: Hound").card.verdict == "Thread 5"
    assert player.say("read threads").say == "Two: Debt. Three: Door. Five: Hound."
    assert "Two: Debt. Three: Door. Five: Hound." in player.say("close thread").say
    assert player.say("3", "skip").card.detail == "Door"
    assert player.say("close thread five", "skip").card.detail == "Hound"


def test_a_number_stays_with_its_person(player):
    meet(player, "Mara")
    player.say("undo", "undo")
    meet(player, "Osk")
    assert player.reply.say == "Osk is person two."
    assert player.say("who is person two").card.verdict == "Osk"


BAD_TOML = {
    "a number is too long": f"entries = [{'9' * 5000}]",
    "number is too long": f"entries = [0x{'f' * 5000}]",
    "dotted parts": f"[entries]\n{'a.' * 3000}a = 'x'",
    "too many brackets": f"entries = {'[' * 3000}{']' * 3000}",
}


@pytest.mark.parametrize("cause", BAD_TOML)
def test_one_bad_file_harms_only_itself(player, cause):
    player.folders.tables.mkdir()
    (player.folders.tables / "bad.toml").write_text(BAD_TOML[cause])
    (player.folders.tables / "weather.txt").write_text("Rain\n")
    assert player.say("note: fine", "roll on weather", dice=[1]).result["word"] == "Rain"
    assert cause in player.say("roll on bad").say
    assert cause in player.say("list tables").result["tables"][0]["problem"]


def test_a_turn_reads_only_the_table_that_it_rolls(player, monkeypatch):
    player.folders.tables.mkdir()
    for n in range(300):
        (player.folders.tables / f"list {n:03}.txt").write_text("Rain\n")
    read = []
    monkeypatch.setattr(
        table_files, "read_text", lambda path, name, most: read.append(name) or "Rain"
    )
    player.say("note: fine", "roll table", "cancel", "roll on list 007", dice=[1])
    player.play.expectation()
    assert read == ["list 007.txt"]
