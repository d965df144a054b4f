"""The listener, with the real model, on synthetic speech."""

import io
import subprocess

import numpy as np
import pytest
import soundfile
import soxr
from msgspec.structs import replace

from kiosk.common.config.settings import VoiceSettings
from kiosk.common.errors import KioskError
from kiosk.common.text import spoken
from kiosk.messages.hearing import Expectation
from kiosk.messages.request import decide
from kiosk.play import home_expectation
from kiosk.voice.frames import RATE
from kiosk.voice.hearing.recordings import Recordings
from kiosk.voice.messages import Listen
from kiosk.voice.speaking.cues import cue_samples
from tests.support.speech import recording
from tests.voice.conftest import Said

STEERING = ("skip", "back", "cancel")
CONFIRM = replace(home_expectation(), prompt=7, answers=("yes", "no", *STEERING))
WRITE = replace(home_expectation(), prompt=8, answers=STEERING, dictation=True)


def speech(text, voice="rms"):
    return soundfile.read(recording(text, voice))[0]


@pytest.mark.parametrize("voice", ["slt", "rms", "awb", "kal16"])
def test_commands_after_the_wake_word(table, voice):
    room = table()
    for phrase in ("oracle", "oracle likely", "oracle unlikely", "roll dire grey", "fifty fifty"):
        assert room.say(f"arbiter, {phrase}", voice) == [Said(phrase)]
    assert room.cues == ["understood"] * 5


def test_table_talk_is_ignored(table):
    room = table()
    for line in (
        "roll grant",
        "yes",
        "arbiter, yes",
        "I rolled a grand total of four",
        "The arbiter, no joke, came up a six",
        "Arbiter die is a five",
        "You just say arbiter spark and it prints",
        "Arbiter status is not something you can earn",
        "Is the door locked? Unlikely.",
    ):
        assert room.say(line) == [], line
    assert room.words("arbiter, spark") == ["spark"]


def test_a_command_through_noise(table):
    room, chance = table(), np.random.default_rng(2)
    samples = np.pad(speech("arbiter, roll hard grant"), 2 * RATE)
    level = speech("arbiter, roll hard grant").std() / 10 ** (12 / 20)
    heard = room.play(samples + level * chance.standard_normal(len(samples)))
    assert heard == [Said("roll hard grant")]


@pytest.mark.parametrize("gain", [0.02, 8])
def test_a_quiet_or_clipping_microphone(table, gain):
    room = table()
    heard = room.play((speech("arbiter, oracle remote") * gain).clip(-1, 1)) + room.wait(1)
    assert heard == [Said("oracle remote")]


def test_the_wake_word_alone_opens_it_for_a_moment(table):
    room = table()
    assert room.say("arbiter") == []
    assert (room.cues, room.listener.hearing.listening) == (["listening"], "open")
    assert room.words("roll mundane") == ["roll mundane"]
    assert room.words("roll mundane") == []
    room.say("arbiter", then=8)
    assert room.words("roll mundane") == []


@pytest.mark.parametrize(
    ("question", "likelihood"),
    [("is the door locked", "unlikely"), ("does she know my name", "almost certain")],
)
def test_a_question_in_one_breath(table, question, likelihood):
    room = table()
    assert len(room.say(f"arbiter, {question}, {likelihood}")) == 1
    assert room.meant() == [(f"oracle {likelihood}", question)]


def test_an_answer_needs_the_wake_word_only_later(table):
    room = table(CONFIRM)
    assert room.listener.hearing.listening == "open"
    assert room.say("yes") == [Said("yes", 7)]
    assert room.words("spark") == []
    assert room.words("no, I think we should go left") == []
    room.wait(5)
    assert room.listener.hearing.listening == "wake-word"
    assert room.words("no") == []
    assert room.say("arbiter, no") == [Said("no", 7)]


def test_the_time_for_an_answer_runs_from_the_end_of_the_question(table):
    room = table(CONFIRM)
    room.listener.speaking("Seal it?")
    room.wait(11)
    room.listener.speaking(None)
    assert room.words("yes") == ["yes"]


def test_phrases_that_sound_alike_are_asked_about(table, player):
    for name in ("Knight", "Night"):
        player.say("new character", "The Tide", *["Words"] * 5, name)
    names = replace(player.play.expectation(), commands=("read knight", "read night", "spark"))
    room = table(names, player.play)
    (said,) = room.say("arbiter, read night")
    assert {said.words, *map(spoken, said.rivals)} == {"read knight", "read night"}
    asked = player.send(room.decided[0].heard.requests).asks
    assert {spoken(each.label) for each in asked.choices} >= {"read knight", "read night"}
    assert room.cues == []
    same = replace(names, meanings={"read knight": "1", "read night": "1"})
    assert table(same, player.play).say("arbiter, read night")[0].rivals == ()


def test_a_name_that_the_model_lacks_leaves_no_shorter_phrase(table):
    room = table(Expectation(commands=("retire zeldrith", "retire number one")))
    room.say("arbiter, retire")
    assert "act" not in [decide(each.heard.requests) for each in room.decided]
    room.wait(7)
    assert room.words("arbiter, retire number one") == ["retire number one"]


def test_dictation_beside_answers_and_commands(table):
    room = table(WRITE)
    assert room.listener.hearing.listening == "dictation"
    assert room.say("you may never refuse a guest") == [Said("you may never refuse a guest", 8)]
    assert room.say("skip") == [Said("skip", 8)]
    assert room.say("back to the river")[0] == Said("back to the river", 8)
    assert room.say("arbiter, status") == [Said("status")]
    assert room.say("has anyone seen my keys") == []
    assert room.say("arbiter, never tell a lie") == [Said("never tell a lie", 8)]


def test_a_question_waits_for_its_likelihood(table):
    room = table()
    assert room.say("arbiter, is the door locked", then=0.9) == []
    assert len(room.say("remote")) == 1
    assert len(room.say("arbiter, is the door locked", then=2)) == 1
    assert room.say("remote") == []
    assert room.meant() == [
        ("oracle remote", "is the door locked"),
        ("oracle even odds", "is the door locked"),
    ]
    assert room.words("arbiter, is this within my grant") == ["is this within my grant"]


def test_a_note_keeps_its_recording(table, player, tmp_path):
    player.say("note")
    room, other = (table(replace(WRITE, record=each), player.play) for each in (True, False))
    (said,) = room.say("the captain lied to us")
    kept, rate = soundfile.read(tmp_path / Recordings(tmp_path).keep(room.kept[0], 1))
    (again,) = other.play(np.pad(kept, (0, 3 * RATE)))
    assert (rate, said.words, again.words) == (RATE, *["the captain lied to us"] * 2)
    assert [each.decided[0].heard.requests[0].recording for each in (room, other)] == [
        "kept.flac",
        "",
    ]
    assert not other.kept


def test_a_secret_is_not_dictated_and_its_number_is_not_shown(table):
    secret = replace(home_expectation(), answers=("number three", *STEERING), private=True)
    room = table(secret)
    assert room.words("you may never cross running water") == []
    assert room.words("arbiter, note, never cross running water") == []
    room.listener.speaking("Which?")
    room.listener.speaking(None)
    assert room.words("number three") == ["number three"]
    assert room.listener.hearing.heard == ""
    room.listener.expect(Listen(VoiceSettings(), home_expectation()))
    assert room.listener.hearing.heard == ""


@pytest.mark.parametrize(("mode", "at_table"), [("push-to-talk", False), ("auto", True)])
def test_push_to_talk(table, mode, at_table):
    room = table(replace(CONFIRM, table=at_table), mode=mode)
    assert room.words("yes") == room.words("arbiter, spark") == []
    assert room.listener.hearing.listening == "push-to-talk"

    room.listener.talk(True)
    assert room.say("oracle", then=2) == []
    heard = room.say("likely", then=0)
    room.listener.talk(False)
    assert heard + room.wait(1) == [Said("oracle likely")]
    assert room.words("spark") == []

    room.listener.talk(True)
    room.listener.talk(False)
    room.wait(1)
    assert room.words("give me a spark") == ["give me a spark"]


def test_its_own_chime_is_neither_speech_nor_in_the_way(table):
    room = table(mode="push-to-talk")
    chime = np.frombuffer(cue_samples("listening", RATE), np.int16) / 10_000
    for pause in (0.1, 3):
        room.listener.talk(True)
        room.listener.talk(False)
        assert room.wait(0.1) + room.play(chime) + room.wait(pause) == []
        assert room.words("roll grey") == ["roll grey"]
    assert room.cues == ["listening", "understood"] * 2


def test_what_is_no_command_after_talk_is_passed_on_for_suggestions(table):
    room = table()
    room.listener.talk(True)
    room.listener.talk(False)
    assert room.words("open window please") == ["open window please"]
    assert decide(room.decided[0].heard.requests) == "pass"
    assert room.cues == ["listening", "not-understood"]


def test_another_wake_word(table):
    room = table(wake_word="Hey Raven")
    assert room.words("arbiter, spark") == []
    assert room.words("hey raven, spark") == ["spark"]


@pytest.mark.parametrize("word", ["zeldrith", "", "[unk]"])
def test_a_wake_word_must_be_in_the_vocabulary(table, word):
    with pytest.raises(KioskError, match=r"does not know the wake word.*voice\.wake_word"):
        table(wake_word=word)


def test_while_it_speaks_only_an_interruption_counts(table):
    room = table(CONFIRM)
    line = (
        "Yes, and an opportunity. Say yes or no, or say stop, or else ask the Oracle for a Spark."
    )
    # A new process, since a warm espeak-ng says a line a little differently each time.
    wav = subprocess.check_output(["espeak-ng", "-v", "en", "-s", "170", "--stdout", line])
    samples, rate = soundfile.read(io.BytesIO(wav))
    own = soxr.resample(samples, rate, RATE)
    room.listener.speaking(line, wav)
    assert room.play(own) + room.say(line, "slt") + room.say("arbiter, oracle") == []
    assert room.say("arbiter, spark") + room.say("the arbiter die is a six") == []
    stop = speech("arbiter, stop")
    room.listener.speaking(line, wav)
    both = 0.5 * own + np.pad(stop, (2 * RATE, len(own) - 2 * RATE - len(stop)))
    assert room.wait(0.1) + room.play(both) == [Said("stop")]
    assert room.words("arbiter, pause") == ["pause"]


def test_it_does_not_obey_its_own_advice_to_stop(table):
    room, line = table(), 'Say "Arbiter, stop" at any time.'
    room.listener.speaking(line)
    assert room.say(line) == []


def test_words_of_its_own_that_sound_like_a_call_are_not_obeyed(table):
    """They come back too late for the echo filter, as they may on a busy machine."""
    call = recording("arbiter, stop", "rms")
    for played, obeyed in ((call, []), (recording("the slip comes out face up"), ["stop"])):
        room = table()
        room.listener.speaking("The slip comes out face up.", played.read_bytes())
        assert room.wait(0.8) == []
        assert room.words("arbiter, stop") == obeyed


def test_the_meter_rests_in_a_quiet_room(table):
    room = table()
    assert room.listener.hearing.level == 0
    room.play(speech("arbiter, spark")[: RATE // 2])
    assert room.listener.hearing.level >= 0.5
    room.wait(2)
    assert room.listener.hearing.level == 0
