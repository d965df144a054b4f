"""Follows one utterance until it can be acted on or let go."""

from collections.abc import Callable
from typing import NamedTuple

from kiosk.dialog.inputs import Said
from kiosk.voice import verdict
from kiosk.voice.audio import frames
from kiosk.voice.grammar import Grammar
from kiosk.voice.messages import Cue
from kiosk.voice.recognizer import UNKNOWN, Reading
from kiosk.voice.utterance import Utterance
from kiosk.voice.verdict import Match, Verdict

START = frames(0.3)  # of sound, to set the gain by
STEP = frames(0.1)
WAKE_WITHIN = frames(1.2)
SHORTEST = frames(0.1)  # less is a click
SHORTEST_CALL = frames(0.26)  # less cannot hold the wake word
LONGEST = frames(10)
LONGEST_DICTATION = frames(60)

# The quiet that ends a phrase. Noise hides soft sounds, and so needs more.
PAUSE = frames(0.26)
NOISY_PAUSE = frames(0.36)
# The quiet that ends a phrase that may go on, the wake word alone, and anything else.
LONG_PAUSE = frames(0.42)
WAKE_PAUSE = frames(0.6)
FULL_STOP = frames(1.0)

UNSURE = 3.0  # more doubt than is tolerated, but little enough to ask


class Outcome(NamedTuple):
    said: Said | None = None
    cue: Cue | None = None
    heard: str = ""


class _Plan(NamedTuple):
    """What to do once there has been this much quiet."""

    wait: int = 0
    conclude: Callable[[], Outcome] = Outcome


class Attempt:
    def __init__(self, utterance: Utterance, grammar: Grammar) -> None:
        self.utterance = utterance
        self.ignored = False
        self.so_far = ""  # of a dictation
        self._grammar = grammar
        self._dictating = grammar.expectation.dictation
        self._plan: _Plan | None = None

    def advance(self, held: bool, released: bool) -> Outcome | None:
        """Call it after each frame. While Talk is held, only a finished phrase ends speech."""
        utterance = self.utterance
        over = released or utterance.age >= (LONGEST_DICTATION if self._dictating else LONGEST)
        pause = PAUSE + round((NOISY_PAUSE - PAUSE) * utterance.noisiness)
        paused = over or utterance.quiet >= pause
        if self.ignored:
            return Outcome() if paused else None
        if not utterance.quiet:
            self._plan = None
        if self._plan is None and paused:
            self._plan = self._judge()
        if self._plan is None:
            if utterance.age >= START and utterance.age % STEP == 0 and not self._brief:
                self._follow()
            return None
        wait = self._plan.wait
        if over or (utterance.quiet >= wait and not (held and wait)):
            return self._plan.conclude()
        return None

    @property
    def _brief(self) -> bool:
        shortest = SHORTEST if self._grammar.open_answers else SHORTEST_CALL
        return self.utterance.age - self.utterance.quiet < shortest

    def _follow(self) -> None:
        """Works while the speaker does, so that little is left to do at the end."""
        utterance, grammar = self.utterance, self._grammar
        if self._dictating and grammar.open_answers:
            self.so_far = " ".join(utterance.follow(grammar.transcriber))
            return
        guess = utterance.follow(grammar.decoder)
        after = grammar.after_wake(guess)
        words = guess if after is None else after
        if after is None and not grammar.bare:
            self.ignored = utterance.age >= WAKE_WITHIN * (1 + utterance.noisiness)
        elif words and (words in grammar.phrases or grammar.may_go_on(words)):
            utterance.follow(grammar.doubter)
        elif grammar.opens_question(words):
            talk = grammar.after_wake(utterance.follow(grammar.doubter))
            if talk and len(talk) > 1 and grammar.opens_question(talk):
                utterance.follow(grammar.transcriber)
            elif len(words) > 3 and not (grammar.open_commands or self._dictating):
                self.ignored = True
        elif len(words) > grammar.longest and not (grammar.open_commands or self._dictating):
            self.ignored = True

    def _judge(self) -> _Plan:
        utterance, grammar = self.utterance, self._grammar
        # Noise can hide most of a wake word, and make a pause of it.
        maybe_more = _Plan(round(WAKE_PAUSE * utterance.noisiness))
        if self._brief:
            return maybe_more
        if self._dictating and grammar.open_answers and utterance.age > LONGEST // 2:
            return _Plan(FULL_STOP, self._dictation)
        readings = utterance.read(grammar.decoder)
        found = verdict.matches(utterance, grammar, readings)
        weighed = verdict.weigh(utterance, grammar, found) if found else None
        if weighed and weighed.doubt <= 0:
            if not weighed.match.words:
                return _Plan(WAKE_PAUSE, lambda: Outcome(cue="listening"))
            return _Plan(self._wait_after(weighed.match), lambda: self._phrase(weighed))
        guess = readings[0].texts if readings else ()
        after = grammar.after_wake(guess)
        if self._dictating and (grammar.open_answers or after):
            return _Plan(FULL_STOP, self._dictation)
        invited = grammar.open_commands
        if weighed and weighed.match.words and invited and weighed.doubt <= UNSURE:
            return _Plan(LONG_PAUSE, lambda: self._phrase(weighed))
        if invited:
            return _Plan(FULL_STOP, lambda: Outcome(cue="not-understood"))
        if after is not None and (grammar.may_go_on(after) or grammar.opens_question(after)):
            return _Plan(FULL_STOP)
        return maybe_more

    def _wait_after(self, match: Match) -> int:
        if self._dictating and not match.woken:
            return FULL_STOP  # "Back, before the war, ..."
        return LONG_PAUSE if self._grammar.may_go_on(match.words) and not match.question else 0

    def _phrase(self, weighed: Verdict) -> Outcome:
        match, grammar = weighed.match, self._grammar
        answer = match.words in grammar.answers and not match.question
        said = Said(
            match.phrase,
            "phrase",
            grammar.expectation.prompt if answer else None,
            caption=self._transcript(*match.question) if match.question else "",
            rivals=weighed.rivals,
            unsure=weighed.doubt > 0 and not weighed.rivals,
        )
        heard = f"{said.caption}, {' '.join(match.words)}" if said.caption else match.phrase
        return Outcome(said, None if said.rivals or said.unsure else "understood", heard)

    def _dictation(self) -> Outcome:
        grammar = self._grammar
        text = self._transcript(0, self.utterance.seconds)
        if not text:
            return Outcome()
        return Outcome(Said(text, "dictation", grammar.expectation.prompt), "understood", text)

    def _transcript(self, start: float, end: float) -> str:
        reading = next(iter(self.utterance.read(self._grammar.transcriber)), Reading((), 0))
        inside = (word for word in reading.words if start < (word.start + word.end) / 2 < end)
        return " ".join(word.text for word in inside if word.text != UNKNOWN)
