"""Listening on a machine that is too busy, with the real model, on synthetic speech."""

import gc
import queue
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
from msgspec.structs import replace

from kiosk.common.config.settings import VoiceSettings
from kiosk.messages.hearing import Phrase, Speech
from kiosk.play import home_expectation, sentence_sample
from kiosk.voice.frames import FRAME, RATE, frames, read_frames
from kiosk.voice.hearing import worker
from kiosk.voice.hearing.listener import FELL_BEHIND
from kiosk.voice.hearing.utterance import Utterance
from kiosk.voice.messages import Listen, Speaking
from tests.support.speech import recording

WRITE = replace(home_expectation(), prompt=8, answers=("skip",), dictation=True)
WORDS = "you must help your enemy"


def silence(count):
    return list(np.zeros((count, FRAME), np.float32))


def speech(text):
    return list(read_frames(recording(text, "rms")))


@pytest.fixture
def ear(table):
    """Queues frames for the listening process's loop, and lets it take all of them, or `only`."""
    sent = []
    parent = SimpleNamespace(inbox=queue.SimpleQueue(), send=sent.append)
    ear = worker._Ear(parent, Listen(VoiceSettings(), WRITE), sentence_sample(), None)
    room = table(WRITE)
    room.wait(1.5)  # the start of the room's own noise counts as an utterance
    ear._listener = room.listener

    def hear(sound, only=None, orders=None):
        sent.clear()
        if orders:
            ear._handle(orders)
        for each in sound:
            parent.inbox.put(each if isinstance(each, Speaking) else each[np.newaxis])
        for _ in range(only or parent.inbox.qsize()):
            ear._handle(parent.inbox.get())
        heard = (event for event in sent if isinstance(event, Phrase | Speech))
        return [event.words if isinstance(event, Phrase) else event.transcript for event in heard]

    hear.sent = sent
    return hear


def test_an_utterance_is_heard_whole_however_far_behind_it_leaves_the_listener(ear):
    assert ear(speech(WORDS), only=frames(1)) == []
    assert ear(silence(worker.BACKLOG)) == [WORDS]


def test_stale_speech_is_dropped_whole_and_the_player_is_told(ear):
    assert ear(speech(WORDS) + silence(worker.BACKLOG - frames(1))) == []
    assert ear.sent == [FELL_BEHIND]
    assert ear(silence(2 * worker.BACKLOG)) == ear.sent == []


def test_narration_is_never_stale(ear):
    orders = Listen(VoiceSettings(), replace(WRITE, continuous=True))
    sound = (speech(WORDS) + silence(frames(1.5))) * 2 + silence(worker.BACKLOG)
    assert ear(sound, orders=orders) == [WORDS, WORDS]


def test_long_narration_is_not_taken_for_the_rooms_noise(ear):
    line = "by morning the river had risen over the steps of the old church"
    orders = Listen(VoiceSettings(), replace(WRITE, continuous=True))
    assert ear((speech(line) + silence(frames(2.7))) * 4, orders=orders) == [line] * 4


def test_an_utterance_is_freed_as_soon_as_it_is_over(ear):
    def alive():
        return sum(type(each) is Utterance for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = alive()
        assert ear(speech(WORDS) + silence(frames(2.6))) == [WORDS]
        assert alive() <= before
    finally:
        gc.enable()


def test_the_end_of_a_sentence_whose_start_was_dropped_is_no_answer(ear):
    words = speech(WORDS)
    assert ear(silence(worker.BACKLOG) + words[: frames(0.8)]) == []
    assert ear(words[frames(0.8) :] + silence(frames(2.6))) == []
    assert ear(words + silence(frames(2.6))) == [WORDS]


@pytest.mark.parametrize("late", [0.1, 0.4])
def test_its_own_voice_is_known_though_it_is_heard_before_it_is_announced(table, late):
    call, line = recording("arbiter, stop", "rms"), "The slip comes out face up."
    sound, cut = soundfile.read(call)[0], round(late * RATE)
    for played, obeyed in ((call, []), (recording(line), ["stop"])):
        room = table()
        room.listener.speaking("")
        said = room.wait(1) + room.play(sound[:cut])
        room.listener.speaking(line, played.read_bytes())
        said += room.play(sound[cut:]) + room.wait(1.3)
        assert [each.words for each in said] == obeyed


@pytest.mark.parametrize("gap", [0.06, 0.12])
def test_its_own_voice_is_known_though_the_sound_breaks_up(table, gap):
    call, line = recording("arbiter, stop", "rms"), "The slip comes out face up."
    sound = soundfile.read(call)[0]
    pieces = np.array_split(sound, 3)
    broken = np.concatenate([np.pad(each, (0, round(gap * RATE))) for each in pieces])
    for played, obeyed in ((call, []), (recording(line), ["stop"])):
        room = table()
        room.listener.speaking(line, played.read_bytes())
        said = room.wait(0.8) + room.play(broken) + room.wait(1.3)
        assert [each.words for each in said] == obeyed


def test_the_time_to_answer_runs_from_when_the_listener_has_caught_up(ear):
    assert ear([Speaking("Who saw it?"), Speaking(None), *silence(worker.BACKLOG - 5)]) == []
    assert ear(silence(frames(2)) + speech("skip") + silence(frames(1.5))) == ["skip"]
