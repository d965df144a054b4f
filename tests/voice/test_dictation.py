"""No dictated word is lost in silence. With the real models, on synthetic speech."""

import random

import pytest
from msgspec.structs import replace

from kiosk.app.recorded_play import RecordedPlay
from kiosk.commands.registry import COMMANDS
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.common.text import spoken
from kiosk.language.templates import ANY, Template
from kiosk.language.vocabulary import RULES
from kiosk.messages.hearing import Proposal, Speech
from kiosk.messages.request import Line
from kiosk.play import Play, home_expectation
from kiosk.voice.frames import frames, read_frames
from kiosk.voice.hearing import dictation, utterance_tracker
from kiosk.voice.hearing.listener import CUT_SHORT
from kiosk.voice.messages import Listen
from tests.support.speech import model_path, recording

WRITE = replace(home_expectation(), prompt=8, answers=("skip",), dictation=True)
FIRST, REST = "the captain lied to us", "and we know why"
WHOLE = f"{FIRST} {REST}"


def tap(room):
    room.listener.talk(True)
    room.listener.talk(False)
    room.wait(0.5)


@pytest.mark.parametrize("transcribed", [False, True])
@pytest.mark.parametrize("talk", [False, True])
def test_an_answer_goes_on_after_a_pause(table, moonshine, talk, transcribed):
    mode = "push-to-talk" if talk else "auto"
    room = table(WRITE, dictation=moonshine if transcribed else None, mode=mode)
    if talk:
        tap(room)
    assert room.say(FIRST, then=1.8) == []
    assert [spoken(each) for each in room.words(REST)] == [WHOLE]
    assert room.notices == []


@pytest.mark.parametrize(
    ("opening", "command"),
    [
        ("arbiter, note,", "note"),
        ("arbiter, please remember that", "note"),
        ("arbiter, new thread,", "new thread"),
        ("note,", "note"),
    ],
)
def test_words_in_one_breath_go_on_after_a_pause(table, moonshine, opening, command):
    room = table(dictation=moonshine)
    if "arbiter" not in opening:
        tap(room)
    assert room.say(f"{opening} {FIRST}", then=1.8) == []
    room.say(REST)
    assert room.meant() == [(command, WHOLE)]


def test_a_note_may_pause_after_its_first_word(table, moonshine):
    room = table(dictation=moonshine)
    assert room.say("arbiter, note, yesterday", then=1.5) == []
    room.say(FIRST)
    assert room.meant() == [("note", f"yesterday {FIRST}")]


def test_every_way_to_open_a_note_is_waited_on():
    chance = random.Random(0)
    templates = [Template(each, RULES) for each in COMMANDS["note"].sentences]
    lines = {each.sample({}, chance, {ANY: FIRST}) for each in templates for _ in range(200)}
    notes = [line for line in lines if line.endswith(FIRST)]
    assert len(notes) > 50
    assert [e for e in notes if not dictation.follows(dictation.NOTE, tuple(e.split()))] == []


@pytest.mark.parametrize(
    "line", ["make a note please", "i try to remember the way", "close the scene", "roll grey"]
)
def test_other_sentences_are_not(line):
    assert not dictation.follows(dictation.PROSE, tuple(line.split()))


def test_a_name_or_a_choice_needs_only_a_second_of_quiet(tmp_path):
    settings = Settings(voice=VoiceSettings(model=str(model_path())))
    with Play.open(Folders(tmp_path, tmp_path), settings) as play:
        recorded = RecordedPlay(play)

        def quiet_after(command, words):
            play.turn(Line("cancel"))
            play.turn(Line(command))
            file = recording(words, "rms")
            ((decided, _, _),) = recorded.play(file)
            return decided.fed * frames(1) - len([*read_frames(file)])

        assert quiet_after("new person", "captain mary smith") <= frames(1)
        assert quiet_after("new thread", "skip") <= frames(1)
        assert quiet_after("new thread", FIRST) > frames(2)


def test_letting_go_of_talk_ends_it_at_once(table):
    room = table(WRITE)
    room.listener.talk(True)
    assert room.say(FIRST, then=4) + room.say(REST, then=0) == []
    room.listener.talk(False)
    assert [said.words for said in room.wait(0.3)] == [WHOLE]


def test_pressing_talk_in_a_pause_drops_nothing(table):
    room = table(WRITE)
    room.say(FIRST, then=1.2)
    tap(room)
    assert room.words(REST) == [WHOLE]


@pytest.mark.parametrize(("expectation", "opening"), [(WRITE, ""), (None, "arbiter, note, ")])
@pytest.mark.parametrize("quiet", [0, 1.2])
def test_words_are_passed_on_when_the_kiosk_has_to_speak(table, expectation, opening, quiet):
    room = table(expectation)
    assert room.say(opening + FIRST, then=quiet) == []
    room.listener.speaking("The printer is out of paper.")
    (said,) = room.wait(0.1)
    assert said.words.endswith(FIRST)
    assert room.notices == ([] if quiet else [CUT_SHORT.sentence])


def test_a_note_outlasts_a_turn_made_by_button(table):
    room = table()
    assert room.say(f"arbiter, note, {FIRST}", then=1.2) == []
    room.listener.expect(Listen(VoiceSettings(), replace(home_expectation(), prompt=1)))
    room.wait(0.1)
    assert room.meant() == [("note", FIRST)]


@pytest.mark.parametrize(("expectation", "opening"), [(WRITE, ""), (None, "arbiter, note, ")])
def test_at_the_longest_it_keeps_what_it_has_and_says_so(table, monkeypatch, expectation, opening):
    monkeypatch.setattr(utterance_tracker, "LONGEST", frames(4))
    room = table(expectation)
    said = room.say(f"{opening}{WHOLE} he wanted all of the gold for himself")
    assert FIRST in said[0].words
    assert room.notices == [CUT_SHORT.sentence]


def test_a_note_may_be_longer_than_any_sentence(plain):
    words = " ".join([WHOLE] * 15)
    opening = Proposal(f"make a note that {FIRST}")
    speech = Speech((), (opening,), f"Make a note that {words}", invited=True)
    decision = plain.interpreter().interpret(speech, None)
    assert [(each.command, each.words) for each in decision.requests] == [("note", words)]
    assert decision.record


def test_a_note_that_turns_out_to_be_for_the_gm_is_secret_and_not_recorded(plain):
    speech = Speech(
        (), (Proposal("note for the"),), "Nate for the GM, the duke lied.", invited=True
    )
    decision = plain.interpreter().interpret(speech, None)
    assert (decision.words, decision.record) == ("note for the GM, the duke lied.", False)
