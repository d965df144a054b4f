"""What was heard, in order, each waiting no longer than it must for its transcript.

The microphone and recordings both come this way.
"""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from kiosk.dialog.turn import Refusal
from kiosk.language.interpreter import Heard, Interpreter
from kiosk.messages.hearing import Phrase, Speech
from kiosk.voice.messages import Notice

log = logging.getLogger(__name__)

PATIENCE = 20.0  # seconds for a transcript, which may include loading its model from a slow card
Sound = tuple[bytes, ...]


class Transcribing(Protocol):
    @property
    def available(self) -> bool: ...

    def start(self, sound: Sound, names: tuple[str, ...]) -> None: ...

    def result(self, sound: Sound) -> str | None: ...


class Caption(NamedTuple):
    """Better words for those that a roll was made with."""

    rough: str
    better: str


class SpeechQueue:
    """`add` is for any thread. `keep` stores a recording, and gives its name."""

    def __init__(
        self,
        transcriber: Transcribing,
        interpreter: Callable[[], Interpreter] | None,
        keep: Callable[[Sound], str],
    ) -> None:
        self._transcriber, self._interpreter, self._keep = transcriber, interpreter, keep
        self.notices: list[str] = []  # whose turn has come. Whoever tells them clears it.
        self._waiting: deque[tuple[Phrase | Speech | Notice, float]] = deque()
        self._uncaptioned: deque[tuple[Speech, float, str]] = deque()
        self._unhurried: tuple[Speech, tuple[str, ...]] | None = None  # it needs its transcript
        self._decided_at = 0.0  # time spent behind other speech does not use up the patience

    def add(self, heard: Phrase | Speech | Notice) -> None:
        self._waiting.append((heard, time.monotonic()))

    def ready(self) -> Iterator[Heard]:
        """Each is read as it is asked for, in the light of the turn before."""
        while self._waiting:
            first, since = self._waiting[0]
            try:
                heard = self._interpret(first, max(since, self._decided_at))
            except Refusal as refusal:
                heard = self._interpret(Notice(str(refusal)), since)
            except (
                Exception
            ):  # as in a turn, a bug that one sentence finds must not end the evening
                log.exception("a sentence could not be interpreted")
                heard = Heard()
            if heard is None:
                return
            self._waiting.popleft()
            self._decided_at = time.monotonic()
            if isinstance(first, Speech) and heard.rough:
                self._uncaptioned.append((first, since, heard.rough))
            if isinstance(first, Speech) and heard.record and heard.requests:
                kept = replace(heard.requests[0], recording=self._keep(first.sound))
                heard = heard._replace(requests=(kept, *heard.requests[1:]))
            yield heard

    def captions(self) -> Iterator[Caption]:
        while self._uncaptioned and self._interpreter:
            speech, since, rough = self._uncaptioned[0]
            interpreter = self._interpreter()
            if (transcript := self._transcript(speech, since, interpreter.names)) is None:
                return
            self._uncaptioned.popleft()
            try:
                better = interpreter.caption(speech, transcript) if transcript else ""
            except Exception:
                log.exception("a caption could not be interpreted")
                continue
            if better not in ("", rough):
                yield Caption(rough, better)

    def _interpret(self, given: Phrase | Speech | Notice, since: float) -> Heard | None:
        """None while it must wait."""
        if isinstance(given, Notice):
            self.notices.append(given.sentence)
            return Heard()
        if not self._interpreter:
            return Heard(given.words if isinstance(given, Phrase) else "")
        if isinstance(given, Phrase):
            return self._interpreter().phrase(given)
        interpreter = None
        if not (self._unhurried and self._unhurried[0] is given):
            interpreter = self._interpreter()
            if heard := interpreter.interpret_early(given):
                return heard
            self._unhurried = given, interpreter.names
        if (transcript := self._transcript(given, since, self._unhurried[1])) is None:
            return None
        return (interpreter or self._interpreter()).interpret(given, transcript)

    def _transcript(self, speech: Speech, since: float, names: tuple[str, ...]) -> str | None:
        """None while it may yet come. Vosk's stands in if it will not."""
        transcriber = self._transcriber
        if transcriber.available:
            transcriber.start(speech.sound, names)
        if (text := transcriber.result(speech.sound)) is not None:
            return text
        waiting = transcriber.available and time.monotonic() - since < PATIENCE * len(speech.sound)
        return None if waiting else speech.transcript
