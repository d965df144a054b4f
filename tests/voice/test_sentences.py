"""Whole sentences, names and narration, with the real models, on synthetic speech."""

import pytest
import soundfile
from msgspec.structs import replace

from kiosk.common.config.settings import VoiceSettings
from kiosk.language import transcripts
from kiosk.messages.hearing import Proposal, Speech
from kiosk.messages.request import decide
from kiosk.play import home_expectation, sentence_sample
from kiosk.voice.frames import to_pcm
from kiosk.voice.hearing.lexicon import Lexicon
from kiosk.voice.messages import Listen
from tests.support.speech import recording
from tests.voice.conftest import Said


@pytest.fixture
def cast(player):
    for name in ("Osk", "Zeldrith"):
        player.say("new person", name, "cautious", "skip", "skip", "skip")
    return player.play


def test_sentences_mean_what_their_phrases_do(table):
    room = table()
    for line in ("could you give me another spark please", "make it a hard grant roll"):
        assert len(room.say(f"arbiter, {line}")) == 1
    assert room.say("arbiter, don't roll yet") == []
    assert room.meant() == [("spark", ""), ("roll hard grant", "")]


@pytest.mark.parametrize("voice", ["slt", "awb"])
def test_a_question_may_follow_the_wake_word_with_no_pause(table, voice):
    """Heard loosely, "arbiter is" is "arbiters"."""
    room = table()
    room.say("arbiter is the bridge still standing, unlikely", voice)
    assert [phrase for phrase, _ in room.meant()] == ["oracle unlikely"]


def test_a_sentence_that_ends_like_the_wake_word_is_not_taken_for_a_call(table):
    room = table()
    room.say("arbiter make the text bigger")
    assert (len(room.decided), room.cues) == (1, ["understood"])


@pytest.mark.parametrize("judged", [False, True])
def test_hey_may_come_before_the_wake_word(table, moonshine, judged):
    room = table(dictation=moonshine if judged else None)
    room.say("hey arbiter, spark")
    room.say("hey arbiter, is the door locked, unlikely")
    assert [phrase for phrase, _ in room.meant()] == ["spark", "oracle unlikely"]


@pytest.mark.parametrize("judged", [False, True])
def test_talk_of_the_arbiter_does_not_set_it_off(table, moonshine, judged):
    room = table(dictation=moonshine if judged else None)
    for line in (
        "Arbiter was the name of my first ship.",
        "Arbiter can be harsh on a bad night.",
        "Arbiter only wakes on a grey roll.",
    ):
        room.say(line)
    assert "act" not in [decide(each.heard.requests) for each in room.decided]
    room.say("Arbiter, was there a witness?")
    assert room.meant()[-1] == ("oracle even odds", "was there a witness")


def test_it_waits_through_a_pause_only_while_the_words_are_unfinished(table):
    room = table()
    assert room.say("arbiter, I want to roll with my", then=0.7) == []
    assert len(room.say("grant", then=0.7)) == 1
    assert room.meant() == [("roll grant", "")]


def test_a_note_in_one_breath_is_transcribed_and_keeps_its_sound(table, moonshine):
    room = table(dictation=moonshine)
    assert room.say("arbiter, note", then=0.3) == []
    room.say("the lighthouse keeper left on Tuesday")
    assert room.meant() == [("note", "the lighthouse keeper left on tuesday")]
    assert "Tuesday" in room.decided[0].heard.words
    assert room.decided[0].heard.requests[0].recording
    assert all(room.kept[0])


def test_without_moonshine_vosk_takes_the_note(table):
    room = table()
    room.say("arbiter, note, the doctor left on Tuesday")
    assert room.meant() == [("note", "the doctor left on tuesday")]


def test_a_name_that_the_model_lacks_is_heard_and_spelt(table, cast, recognizer, moonshine):
    assert not recognizer.knows("zeldrith")
    room = table(cast.expectation(), cast, moonshine)
    room.say("arbiter, who is Zeldrith")
    room.say("arbiter, tell me about Osk")
    assert [phrase.split()[-1] for phrase, _ in room.meant()] == ["zeldrith", "osk"]
    room = table(replace(cast.expectation(), dictation=True), cast, moonshine)
    assert room.words("I gave the letter to Zeldrith") == ["I gave the letter to Zeldrith."]


def test_a_packs_moves_and_tracks_can_be_said(table, player):
    player.say("use pack night post", "play as wren")
    room = table(player.play.expectation(), player.play)
    for line in ("light the lantern", "mark ink", "mark two ink"):
        assert len(room.say(f"arbiter, {line}")) == 1
        player.send(room.decided[-1].heard.requests)
    assert player.say("status").result["boxes"] == {"Ink": 3, "Dawn": 1, "Moths": 2}


def test_no_everyday_word_stands_for_a_name(recognizer):
    lexicon = Lexicon(recognizer.knows, ["osk", "ilo", "李"], {"ask", "usk"})
    assert set(lexicon.names.values()) == {"osk", "ilo"}
    assert not {("ask",), ("usk",)} & lexicon.names.keys()
    assert not lexicon.can_say("who is 李")


def test_narration_needs_no_wake_word_and_loses_nothing_to_a_turn(table, player):
    player.say("take this down")
    first = player.play.expectation()
    room = table(first, player.play)
    room.wait(12)
    assert room.say("the captain lied", then=0.2) == []
    room.listener.expect(Listen(VoiceSettings(), replace(first, prompt=first.prompt + 1)))
    assert room.say("and we know why") == [Said("the captain lied and we know why")]
    [request] = room.decided[0].heard.requests
    assert (request.words, request.dictated) == ("the captain lied and we know why", True)
    assert room.cues == []
    assert room.words("stop") == ["stop"]


def test_the_wake_word_marks_a_command_while_words_are_awaited(table, player):
    player.say("new thread")
    room = table(player.play.expectation(), player.play)
    room.say("I want another spark")
    room.say("arbiter, I want another spark")
    assert [each.heard.requests[0].command for each in room.decided] == ["answer", "spark"]


def sound_of(text):
    return to_pcm(soundfile.read(recording(text, "rms"), dtype="float32")[0])


def test_the_judge_chooses_better_than_it_transcribes(moonshine):
    texts = "oracle likely", "oracle unlikely", "roll grant", "roll grey"
    for said in texts:
        scores = moonshine.score(sound_of(f"arbiter, {said}"), "arbiter", texts)
        assert texts[scores.index(max(scores))] == said


def test_proposals_that_disagree_are_asked_about_unless_the_sound_settles_it(plain, moonshine):
    proposals = Proposal("roll my grant"), Proposal("roll my grey", -0.1)
    speech = Speech((sound_of("arbiter, roll my grey"),), proposals, wake="arbiter")
    assert decide(plain.interpreter().interpret(speech, None).requests) == "ask"
    [request] = plain.interpreter().interpret(speech, moonshine).requests
    assert (request.answers["action"], request.confidence) == ("grey", 1)


def test_a_sentence_may_break_off_at_and(plain):
    speech = Speech((), (Proposal("roll grey and"), Proposal("roll grey", -1)), invited=True)
    assert plain.interpreter().interpret(speech, None).requests[0].answers["action"] == "grey"


@pytest.mark.parametrize(
    ("transcript", "spelt"),
    [
        ("I told Ask about Marra's boat.", "I told Osk about Mara's boat."),
        ("Ask for more.", "Ask for more."),
        ("We met Zoe in March.", "We met Zoë in March."),
    ],
)
def test_names_are_spelt_as_the_players_wrote_them(transcript, spelt):
    assert transcripts.spell_names(transcript, ("Osk", "Mara", "Zoë")) == spelt


def test_every_word_of_a_phrase_can_be_heard_in_a_sentence():
    sampled = {word for line in sentence_sample().lines for word in line.split()}
    longer = [phrase.split() for phrase in home_expectation(True).commands if " " in phrase]
    assert {word for phrase in longer for word in phrase} - sampled == set()
