"""How speech waits for the judge, on a clock that the test moves."""

from types import SimpleNamespace

import pytest

from kiosk.app import speech_queue
from kiosk.app.speech_queue import PATIENCE, SpeechQueue
from kiosk.messages.hearing import NotYetError, Speech, Transcript


@pytest.fixture
def queue(player, monkeypatch):
    """`ready` gives the words that are ready at a time, once these transcripts have come."""
    clock, transcripts = SimpleNamespace(now=100.0), {}
    monkeypatch.setattr(speech_queue, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def transcribe(sound, *_):
        if sound.decode() not in transcripts:
            raise NotYetError
        return Transcript(transcripts[sound.decode()])

    def at(seconds, **done):
        clock.now = 100.0 + seconds
        transcripts.update(done)
        return [
            (player.send(heard.requests), heard.words)[1] for heard in queue.ready() if heard.words
        ]

    judge = SimpleNamespace(available=True, transcribe=transcribe)
    queue = SpeechQueue(judge, player.play.interpreter, keep=None)
    queue.at = at
    return queue


def dictate(queue):
    for part in ("first", "second"):
        queue.add(Speech((part.encode(),), transcript=f"rough {part}", dictated=True))


def test_vosks_words_stand_in_for_a_transcript_that_never_comes(queue):
    dictate(queue)
    assert queue.at(PATIENCE - 1) == []
    assert queue.at(PATIENCE + 1) == ["rough first"]


def test_time_spent_behind_other_speech_does_not_use_up_the_wait(queue):
    dictate(queue)
    assert queue.at(PATIENCE - 1, first="The first.") == ["The first."]
    assert queue.at(PATIENCE + 1) == []
    assert queue.at(PATIENCE + 2, second="The second.") == ["The second."]


def test_a_request_does_not_wait_behind_narration_which_keeps_its_place(queue, player):
    player.dice.strict = False
    queue.add(Speech((b"story",), transcript="the fairy man poles us out", overheard=True))
    queue.add(Speech((b"asked",), transcript="is it deep and likely", overheard=True))
    assert queue.at(1) == []
    assert queue.at(2, asked="Is it deep? Unlikely.")[1] == "Is it deep? Unlikely."
    queue.at(3, story="The ferryman poles us out.")
    for caption in queue.captions():
        player.play.recaption(*caption)
    assert player.journal[0] == "The ferryman poles us out."
    assert player.journal[1].startswith("Is it deep? Unlikely: ")
