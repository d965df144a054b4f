"""How long speech waits for its transcript, on a clock that the test moves."""

from types import SimpleNamespace

import pytest

from kiosk.app import speech_queue
from kiosk.app.speech_queue import PATIENCE, SpeechQueue
from kiosk.messages.hearing import Speech


@pytest.fixture
def queued(player, monkeypatch):
    """Two dictated parts, heard together. Gives the words that are ready at a time."""
    clock, transcripts = SimpleNamespace(now=100.0), {}
    monkeypatch.setattr(speech_queue, "time", SimpleNamespace(monotonic=lambda: clock.now))
    transcriber = SimpleNamespace(available=True, result=transcripts.get, start=lambda *_: None)
    queue = SpeechQueue(transcriber, player.play.interpreter, keep=None)
    for part in ("first", "second"):
        queue.add(Speech((part.encode(),), transcript=f"rough {part}", addressed=False))

    def ready(seconds, **done):
        clock.now = 100.0 + seconds
        transcripts.update({(part.encode(),): text for part, text in done.items()})
        return [heard.words for heard in queue.ready()]

    return ready


def test_vosks_words_stand_in_for_a_transcript_that_never_comes(queued):
    assert queued(PATIENCE - 1) == []
    assert queued(PATIENCE + 1) == ["rough first"]


def test_time_spent_behind_other_speech_does_not_use_up_the_wait(queued):
    assert queued(PATIENCE - 1, first="The first.") == ["The first."]
    assert queued(PATIENCE + 1) == []
    assert queued(PATIENCE + 2, second="The second.") == ["The second."]
