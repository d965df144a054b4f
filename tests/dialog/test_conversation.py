"""How forms are steered, interrupted, dictated and resumed."""

import pytest

from kiosk.common.config.settings import KioskSettings, Settings
from kiosk.dialog.conversation import Conversation
from kiosk.messages.request import Line
from kiosk.play import Play
from tests.support.player import DEAL, Player


def test_back_returns_one_step_with_its_words(player):
    player.say("new scene", "A cellar", "Nobody", "back")
    assert (player.asking, player.reply.asks.current) == ("who", "Nobody")
    player.say("back", "A roof", "Me", "My neck")
    assert (player.campaign.scene.where, player.campaign.scene.who) == ("A roof", "Me")


def test_cancel_leaves_nothing_behind(player):
    before = player.campaign
    player.say("new character", "The Tide", "cancel")
    assert (player.asking, player.campaign, player.journal) == (None, before, [])


def test_an_aside_returns_to_the_question(player):
    player.say("new scene", "A cellar")
    reply = player.say("spark", dice=[3, 5])
    assert (reply.result["word"], player.asking) == ("Threshold", "who")
    assert player.say("oracle").asks.key == "likelihood"
    assert player.say("remote", dice=[6]).asks.key == "who"


def test_a_command_never_throws_away_written_words(player):
    player.say("new scene", "A cellar", "quick fight")
    assert "still open" in player.reply.say
    assert (player.asking, player.campaign.fight) == ("who", None)
    player.say('"quick fight"', "rest")
    assert (player.campaign.scene.who, player.campaign.scene.stake) == ("quick fight", "rest")


def test_a_confirmation_does_not_outlive_another_roll(player):
    player.say("spark", "undo", "status", dice=[1, 1])
    assert player.asking == "confirm"
    assert player.say("oracle likely", dice=[4]).asks is None


def test_a_restart_resumes_at_the_same_question(player):
    player.dice.faces += [1, 1, 3, 5]
    for line in DEAL[:-1]:
        asked = player.send(Line(line)).asks
        assert player.restart().asks == asked
    player.say("yes", dice=[3])
    assert player.hero.deals[0].deal.candidates == list(DEAL[3:6])


def test_too_long_is_named_and_kept_for_editing(player):
    player.say("new scene")
    reply = player.send(Line("я" * 501))
    assert "500 characters" in reply.say
    assert reply.asks.current == "я" * 501
    player.say("火" * 500, "مرحبا", "a\x1b[2Jb\0c")
    scene = player.campaign.scene
    assert (scene.where, scene.who, scene.stake) == ("火" * 500, "مرحبا", "a [2Jb c")


def test_a_dictated_candidate_is_read_back_retried_and_added_to(player):
    player.say("desperate deal", "Moth", "Light", dice=[1, 1, 1, 1])
    assert "I heard: Never sheep" in player.send(Line("never sheep", "dictated")).say
    player.say("try again")
    player.send(Line("never sleep", "dictated"))
    player.say("add to it")
    player.send(Line("or rest", "dictated"))
    player.restart()
    assert player.say("keep it").card.rows[0].text == "Never sleep. Or rest"


def test_doubt_is_asked_about_and_never_rolled(player):
    player.hear("roll grant", rivals=("roll grey",))
    assert player.reply.say == "Did you mean roll grant or roll grey?"
    assert player.say("two", dice=[5, 5, 1]).result["action"] == "grey"
    player.hear("is it safe, likely", unsure=True)
    player.say("yes", dice=[4])
    assert player.journal[-1] == "Is it safe? Likely: yes."
    player.hear("spark", unsure=True)
    assert player.send(Line("no")).asks is None
    assert len(player.journal) == 2


def test_an_answer_to_an_earlier_question_is_dropped(player):
    player.say("new scene")
    stale = player.play.expectation().prompt
    player.say("skip")
    reply = player.hear("skip", prompt=stale)
    assert (reply.command, reply.say, reply.asks.key) == (None, "", "who")


def test_yes_and_numbers_are_heard_only_when_asked(player):
    assert player.play.expectation().answers == ()
    assert not {"yes", "no", "one"} & set(player.play.expectation().commands)
    player.say("spark", "undo", dice=[1, 1])
    answers = player.play.expectation().answers
    assert {"yes", "no"} <= set(answers)
    assert "one" not in answers


def test_pause_blanks_everything_until_resume(wren):
    wren.say("new scene", "A cellar")
    reply = wren.say("pause")
    assert (reply.say, reply.asks, reply.effect.name, reply.status_bar.paused) == (
        "",
        None,
        "stop",
        True,
    )
    assert wren.send(Line("spark")).command is None
    assert not any(word in wren.screen for word in ("cellar", "Wren"))
    assert wren.restart().status_bar.paused
    assert wren.say("resume").asks.key == "who"


def test_repeat_and_again(player):
    first = player.say("roll hard mundane", dice=[6, 2])
    player.send(Line("gibberish"))
    again = player.say("repeat")
    assert (again.say, again.card, again.slips, again.result) == (first.say, first.card, (), None)
    assert player.say("again", dice=[1, 3]).result == first.result | {
        "dice": [1, 3],
        "outcome": "partial",
    }


def test_terse_mode_keeps_the_verdict(player):
    assert player.say("oracle unlikely", dice=[6]).say == "Unlikely: yes, and an opportunity."
    player.say("terse mode")
    player.restart()
    assert player.say("roll grant", dice=[5, 1, 1]).say == "Success."


def test_volume_and_pace_stop_at_their_limits(player):
    player.say(*["quieter", "faster"] * 10)
    assert (player.play.settings.speech.volume, player.play.settings.speech.rate) == (10, 300)


def test_undo_reverses_strikes_and_stops_at_a_seal(player):
    player.deal(hidden=1)
    player.say("new thread: Who knocked?", "oracle likely", dice=[2])
    assert player.say("undo", "no").card.verdict == "The roll stands"
    player.say("undo", "yes", "undo")
    assert player.campaign.threads == []
    last = player.exported["journal"][-1]
    assert (last["text"], last["struck"]) == ("Likely: no.", True)
    assert "cannot be undone" in player.say("undo").say
    assert player.hero.deals


def test_physical_dice(player):
    player.say("physical dice", "roll grant")
    assert player.reply.asks.kind == "die"
    for wrong in ("7", "1 2 3 4", "zero", "banana"):
        assert player.send(Line(wrong)).command is None
    assert player.say("I rolled a three and a five", "back", "2 6").result["dice"] == [3, 2, 6]
    result = player.say("roll grey", "21", "five", "5").result
    assert (result["dice"], result["arbiter"], result["reckoning"]) == ([2, 1], 5, "fraying")
    assert player.say("again").asks.kind == "die"
    assert player.say("4", "skip", dice=[6, 1]).result["dice"] == [4, 6]
    assert [entry["physical"] for entry in player.exported["journal"]] == [True] * 4


def test_the_hidden_die_is_the_kiosk_s_even_with_physical_dice(player):
    player.say("physical dice", "desperate deal", "1 1", "3 5", *DEAL[1:], dice=[4])
    assert player.play.store.vault.open(1).die == 4


def test_campaigns_are_kept_apart(wren):
    wren.say("rename campaign", "Salt", "table mode", "new campaign", "salt")
    assert "Another campaign" in wren.reply.say
    wren.say("Ash", "spark", dice=[1, 1])
    assert (wren.campaign.characters, wren.campaign.table, len(wren.journal)) == ([], False, 1)
    wren.say("archive campaign", "yes")
    assert (wren.restart().status_bar.campaign, wren.hero.name) == ("Salt", "Wren")
    assert wren.say("switch campaign").asks.choices[0].note == "Archived"
    assert wren.say("Ash").status_bar.campaign == "Ash"
    assert wren.journal == ["Spark: Debt."]


def test_a_guest_can_play_but_not_pry_or_change(tmp_path):
    owner = Player(tmp_path)
    owner.say("rename campaign", "Private", "note: my secret", "new scene", "My hideout")
    owner.play.close()
    guest = Player(tmp_path, Settings(kiosk=KioskSettings(guest=True)))
    assert (guest.reply.status_bar.campaign, guest.reply.asks) == ("Guests", None)
    guest.say("spark", "journal", "previously", "status", dice=[1, 1])
    barred = (
        "switch campaign",
        "archive campaign",
        "undo",
        "settings",
        "louder",
        "clear the print queue",
    )
    for phrase in barred:
        assert "switched off" in guest.say(phrase).say
    assert not set(barred) & {offer.phrase for group in guest.play.menu() for offer in group.offers}
    assert not any(word in str(guest.replies) for word in ("Private", "secret", "hideout"))
    guest.settings = Settings()
    guest.restart()
    assert guest.say("switch campaign", "Private", "settle").asks.key == "who"
    guest.play.close()


@pytest.mark.logs_error("ZeroDivisionError")
def test_a_bug_in_one_command_does_not_end_real_play(player, monkeypatch, caplog):
    monkeypatch.setattr(Conversation, "unheard", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        player.send(Line("gibberish"))
    player.play.close()
    with Play.open(player.folders, Settings(), [4]) as play:
        assert "Nothing was changed" in play.turn(Line("gibberish")).say
        assert play.turn(Line("oracle likely")).result["die"] == 4
    assert "ZeroDivisionError" in caplog.text
