"""Whole sentences, names and narration, with the real models, on synthetic speech."""

import pytest
from msgspec.structs import replace

from kiosk.common.config.settings import VoiceSettings
from kiosk.language import transcripts
from kiosk.messages.hearing import Hypothesis, Phrase, Speech
from kiosk.messages.request import decide
from kiosk.play import home_expectation, sentence_sample
from kiosk.voice.hearing.lexicon import Lexicon
from kiosk.voice.messages import Listen
from tests.voice.conftest import as_phrase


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


@pytest.mark.parametrize(
    ("words", "remark"),
    [
        ("let's stop for tonight", False),
        ("who's the ferryman again", False),
        ("thanks for the game", False),
        ("toss me a spark", False),
        ("sounds like a paint", True),
        ("wanted more than that", True),
    ],
)
def test_not_every_word_that_ends_like_a_verb_makes_a_remark(table, words, remark):
    assert table().listener._sentences.is_predicate(tuple(words.split())) == remark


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
    assert room.say("and we know why") == [Phrase("the captain lied and we know why")]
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


def test_a_roll_does_not_wait_for_its_caption_but_a_note_does(plain):
    interpreter = plain.interpreter()
    question = Speech((), (Hypothesis("is the sell are locked, unlikely"),))
    assert interpreter.interpret_early(question).rough == "Is the sell are locked?"
    # The odds are the grammar's, whatever the transcript says.
    assert interpreter.caption(question, "Is the cellar locked? And likely.") == (
        "Is the cellar locked?"
    )
    note = Speech((), (Hypothesis("note, the sell are is dry"),))
    assert interpreter.interpret_early(note) is None
    assert interpreter.interpret(note, "Nate, the cellar is dry.").words == (
        "note, the cellar is dry."
    )


def test_a_sentence_may_break_off_at_and(plain):
    speech = Speech((), (Hypothesis("roll grey and"), Hypothesis("roll grey", -1)))
    interpreter = plain.interpreter()
    assert interpreter.interpret(speech, "").requests[0].answers["action"] == "grey"


def test_hearings_that_disagree_are_asked_about(plain):
    speech = Speech((), (Hypothesis("roll my grant"), Hypothesis("roll my grey", -0.1)))
    assert plain.interpreter().interpret_early(speech) is None
    assert decide(plain.interpreter().interpret(speech, "").requests) == "ask"
    assert as_phrase(plain.interpreter().interpret(speech, "Roll my gray.")) == Phrase(
        "roll my grey"
    )


def test_a_transcript_that_means_nothing_still_votes_between_hearings(plain):
    speech = Speech((), (Hypothesis("roll my grey"), Hypothesis("roll my grant", -0.5)))
    assert as_phrase(plain.interpreter().interpret(speech, "Raul migrant.")) == Phrase(
        "roll my grant"
    )


def test_when_the_sentence_is_a_muddle_it_asks_about_the_phrase(plain):
    phrase = Phrase("older entries")
    speech = Speech((), (Hypothesis("will the rain please"),), alternative=phrase)
    said = as_phrase(plain.interpreter().interpret(speech, "We sold the plane, geese."))
    assert said == replace(phrase, unsure=True)


def test_a_remark_is_not_acted_on_because_its_transcript_lost_an_ending(plain):
    speech = Speech((), (Hypothesis("notes every little thing"),), addressed=False, runs_on=True)
    assert (
        decide(plain.interpreter().interpret(speech, "Note every little thing.").requests) == "ask"
    )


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


@pytest.mark.parametrize(
    ("text", "transcript", "runs_on", "outcome"),
    [
        ("was there when i signed", "Was there when I signed.", True, "ignored"),
        ("was there a witness", "Was there a witness?", True, "asked"),
        ("was there a witness", "Was there a witness?", False, "done"),
        ("did i see a witness", "Did I see a witness?", True, "done"),
        ("was there a witness, likely", "Was there a witness? Likely.", True, "done"),
        ("only wakes on a grey roll", "Only wakes on a grey roll.", True, "ignored"),
    ],
)
def test_the_wake_word_may_be_the_subject_of_a_remark(player, text, transcript, runs_on, outcome):
    interpreter = player.play.interpreter()
    speech = Speech((), (Hypothesis(text),), runs_on=runs_on)
    heard = interpreter.interpret_early(speech) or interpreter.interpret(speech, transcript)
    assert {"ask": "asked", "act": "done", "pass": "ignored"}[decide(heard.requests)] == outcome


def test_with_physical_dice_a_question_waits_for_its_transcript(player):
    speech = Speech((), (Hypothesis("is the door lock, unlikely"),))
    assert player.play.interpreter().interpret_early(speech).rough
    player.say("physical dice")
    assert player.play.interpreter().interpret_early(speech) is None
