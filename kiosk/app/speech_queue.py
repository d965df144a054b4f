"""What was heard, in order, each waiting no longer than it must for its transcript."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from kiosk.dialog.interpreter import Decision, Interpreter
from kiosk.listening.transcriber import Transcriber
from kiosk.messages.inputs import Expectation, Said, Speech
from kiosk.sound.messages import Notice

log = logging.getLogger(__name__)

PATIENCE = 20.0  # seconds for a transcript, which may include loading its model from a slow card


class Caption(NamedTuple):
    """Better words for those that a roll was made with."""

    rough: str
    better: str


class _Waiting(NamedTuple):
    """Something heard, and when. With `rough`, it has been acted on and lacks only its caption."""

    heard: Said | Speech | Notice
    since: float
    rough: str = ""


class SpeechQueue:
    """`add` is for any thread. `keep` stores a recording, and gives its name."""

    def __init__(
        self,
        transcriber: Transcriber,
        interpreter: Callable[[], Interpreter] | None,
        keep: Callable[[tuple[bytes, ...]], str],
    ) -> None:
        self._transcriber, self._interpreter, self._keep = transcriber, interpreter, keep
        self._waiting: deque[_Waiting] = deque()
        self._uncaptioned: deque[_Waiting] = deque()
        self.notices: list[str] = []  # whose turn has come. Whoever tells them clears it.
        self._unhurried: _Waiting | None = None  # known to need its transcript
        self._decided_at = 0.0  # time spent behind other speech does not use up the patience

    def add(self, heard: Said | Speech | Notice) -> None:
        self._waiting.append(_Waiting(heard, time.monotonic()))

    def decided(self, now: Expectation) -> Iterator[tuple[Said | None, Decision | None]]:
        """Each input that is ready, with the decision if it was `Speech`."""
        while self._waiting:
            first = self._waiting[0]
            if isinstance(first.heard, Notice):
                self._waiting.popleft()
                self.notices.append(first.heard.sentence)
            elif isinstance(first.heard, Said):
                self._waiting.popleft()
                yield first.heard, None
            elif decision := self._decide(first, first.heard, now):
                self._waiting.popleft()
                self._decided_at = time.monotonic()
                said = decision.said
                if said and decision.record:
                    said = replace(said, recording=self._keep(first.heard.sound))
                if decision.rough:
                    self._uncaptioned.append(first._replace(rough=decision.rough))
                yield said, decision
            else:
                return

    def captions(self, now: Expectation) -> Iterator[Caption]:
        while self._uncaptioned:
            speech, since, rough = self._uncaptioned[0]
            assert isinstance(speech, Speech)
            if (transcript := self._transcript(speech, since, now)) is None:
                return
            self._uncaptioned.popleft()
            assert self._interpreter
            try:
                better = self._interpreter().caption(speech, transcript) if transcript else ""
            except Exception:
                log.exception("a caption could not be interpreted")
                continue
            if better not in ("", rough):
                yield Caption(rough, better)

    def _decide(self, first: _Waiting, speech: Speech, now: Expectation) -> Decision | None:
        if not self._interpreter:
            return Decision()
        transcript = self._transcript(speech, max(first.since, self._decided_at), now)
        try:
            if first is self._unhurried and transcript is None:
                return None
            interpreter = self._interpreter()
            if first is not self._unhurried and (decision := interpreter.hasten(speech)):
                return decision
            self._unhurried = first
            return None if transcript is None else interpreter.decide(speech, transcript)
        except Exception:  # as in a turn, a bug that one sentence finds must not end the evening
            log.exception("a sentence could not be interpreted")
            return Decision()

    def _transcript(self, speech: Speech, since: float, now: Expectation) -> str | None:
        """None while it may yet come. Vosk's stands in if it will not."""
        transcriber = self._transcriber
        if (text := transcriber.result(speech.sound)) is not None:
            return text
        if not transcriber.available or time.monotonic() - since > PATIENCE * len(speech.sound):
            return speech.transcript
        transcriber.start(speech.sound, now.proper_names)
        return None
