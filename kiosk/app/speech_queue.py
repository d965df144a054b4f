"""What was heard, in order, each waiting no longer than it must for the judge.

The microphone and recordings both come this way.
"""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from kiosk.common.wording import sentences
from kiosk.dialog.turn import Refusal
from kiosk.language.interpreter import Heard, Interpreter
from kiosk.language.overheard import Overheard, Part
from kiosk.messages.hearing import FOR_GOOD, Judge, NotYetError, Phrase, Quiet, Sound, Speech
from kiosk.messages.request import Request
from kiosk.voice.messages import Notice

log = logging.getLogger(__name__)

PATIENCE = 20.0  # seconds for the judge, which may include loading its model from a slow card
Said = Phrase | Speech | Quiet | Notice
_GONE_QUIET = Heard("stop listening", (Request("stop listening", {"why": "quiet"}),))


class Judging(Judge, Protocol):
    @property
    def available(self) -> bool: ...


class Caption(NamedTuple):
    """Better words for narration that was written in haste."""

    rough: str
    better: str


class SpeechQueue:
    """`add` is for any thread. `keep` stores a recording, and gives its name."""

    def __init__(
        self,
        judge: Judging,
        interpreter: Callable[[], Interpreter] | None,
        keep: Callable[[Sound], str],
    ) -> None:
        self._judge, self._new_interpreter, self._keep = judge, interpreter, keep
        self.notices: list[str] = []  # whose turn has come. Whoever tells them clears it.
        self.held = Part()
        """While listening in, what has been said and may yet go on."""
        self._waiting: deque[tuple[Said, float]] = deque()
        self._uncaptioned: deque[tuple[str, str, Speech, float]] = deque()
        self._decided_at = 0.0  # time spent behind other speech does not use up the patience

    def add(self, said: Said) -> None:
        self._waiting.append((said, time.monotonic()))

    @property
    def unwritten(self) -> str:
        """What has been overheard and is not yet in the journal. Dots stand for what is to come."""
        coming = any(isinstance(each, Speech) and each.overheard for each, _ in [*self._waiting])
        return f"{self.held.text} {'…' * coming}".strip()

    def ready(self) -> Iterator[Heard]:
        """Each is read as it is asked for, in the light of the turn before."""
        while self._waiting:
            first, since = self._waiting[0]
            done = True
            try:
                heard, done = self._step(first, max(since, self._decided_at))
            except NotYetError:
                return
            except Refusal as refusal:
                heard = Heard()
                self.notices.append(str(refusal))
            except Exception:  # as in a turn, a bug in one sentence must not end the evening
                log.exception("a sentence could not be interpreted")
                heard = Heard()
            if done:
                self._waiting.popleft()
            self._decided_at = time.monotonic()
            if isinstance(first, Speech) and heard.record and heard.requests:
                kept = replace(heard.requests[0], recording=self._keep(first.sound))
                heard = heard._replace(requests=(kept, *heard.requests[1:]))
            yield heard

    def captions(self) -> Iterator[Caption]:
        while self._uncaptioned and self._new_interpreter:
            rough, before, speech, since = self._uncaptioned[0]
            hearings = self._new_interpreter().hearings
            try:
                better = hearings.spelt(
                    speech, hearings.transcript(speech, self._in_time(speech, since))
                )
            except NotYetError:
                return
            self._uncaptioned.popleft()
            if better not in ("", speech.transcript):
                yield Caption(rough, f"{before} {better}".strip())

    def _step(self, said: Said, since: float) -> tuple[Heard, bool]:
        """What to act on next, and whether that was all of `said`."""
        if isinstance(said, Notice):
            self.notices.append(said.sentence)
            return Heard(), True
        if not self._new_interpreter:
            return Heard(_phrase_in(said)), True
        overheard = Overheard(interpreter := self._new_interpreter())
        if isinstance(said, Speech) and said.overheard:
            return self._overhear(overheard, said, since)
        if isinstance(said, Quiet):
            if self.held.text and said.seconds >= overheard.wait_after(self.held):
                return self._release(overheard), False
            return _GONE_QUIET if said.seconds == FOR_GOOD else Heard(), True
        if self.held.text:
            return self._release(overheard), False
        if isinstance(said, Phrase):
            return interpreter.phrase(said), True
        return interpreter.interpret(said, self._in_time(said, since)), True

    def _overhear(self, overheard: Overheard, speech: Speech, since: float) -> tuple[Heard, bool]:
        try:
            judge = self._in_time(speech, since)
            whole = overheard.joined(self.held, overheard.part(speech, judge), judge)
        except NotYetError:
            if not self._holds_up_a_request(overheard, speech):
                raise
            # It is written now in Vosk's words, to keep its place in the story, and mended later.
            before, self.held = self.held.text, Part()
            rough = sentences(f"{before} {speech.transcript}".strip())
            self._uncaptioned.append((rough, before, speech, since))
            return overheard.narration(rough), True
        if whole is None:
            return self._release(overheard), False
        self.held = whole
        if whole.text and not overheard.wait_after(whole):
            return self._release(overheard), True
        return Heard(), True

    def _holds_up_a_request(self, overheard: Overheard, first: Speech) -> bool:
        """Whether `first` seems to be narration, and a request after it has been judged."""
        later = [
            each for each, _ in [*self._waiting][1:] if isinstance(each, Speech) and each.overheard
        ]
        if not later or not overheard.is_narration(f"{self.held.text} {first.transcript}"):
            return False
        with suppress(NotYetError):
            part = overheard.part(later[-1], self._judge)
            return part.sure and bool(part.text) and not overheard.is_narration(part.text)
        return False

    def _release(self, overheard: Overheard) -> Heard:
        held, self.held = self.held, Part()
        return overheard.meant(held)

    def _in_time(self, speech: Speech, since: float) -> Judge | None:
        """None if Vosk must stand in."""
        late = time.monotonic() - since > PATIENCE * len(speech.sound)
        return self._judge if self._judge.available and not late else None


def _phrase_in(said: Said) -> str:
    proposals = said.proposals if isinstance(said, Speech) else ()
    fitting = (each.text for each in proposals if each.exact and each.margin >= 0)
    return said.words if isinstance(said, Phrase) else next(fitting, "")
