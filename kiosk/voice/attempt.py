"""Follows one utterance until it can be acted on or let go."""

from typing import NamedTuple

from kiosk.dialog.inputs import Said
from kiosk.voice import verdict
from kiosk.voice.audio import frames
from kiosk.voice.grammar import Grammar
from kiosk.voice.messages import Cue
from kiosk.voice.utterance import Utterance
from kiosk.voice.verdict import Match

START = frames(0.3)  # of sound, to set the gain by
STEP = frames(0.1)
WAKE_WITHIN = frames(1.3)
BLIP = frames(0.16)  # a click, or the kiosk's own chime
# The quiet that ends a phrase, one that may go on, the wake word alone, and anything else.
PAUSE = frames(0.22)
LONG_PAUSE = frames(0.4)
WAKE_PAUSE = frames(0.6)
FULL_STOP = frames(1.0)
LONGEST = frames(10)
LONGEST_DICTATION = frames(60)


class Outcome(NamedTuple):
    said: Said | None = None
    cue: Cue | None = None
    heard: str = ""


class Attempt:
    def __init__(self, utterance: Utterance, grammar: Grammar) -> None:
        self.utterance = utterance
        self.grammar = grammar
        self.ignored = False
        self.so_far = ""  # of a dictation
        self._pending: tuple[Outcome, int] | None = None  # with the quiet that it waits for

    def advance(self, held: bool, released: bool) -> Outcome | None:
        """Call it after each frame. The Talk button, if it is used, says when speech has ended."""
        utterance = self.utterance
        over = released or utterance.age >= (LONGEST_DICTATION if self._dictating else LONGEST)
        if self.ignored:
            return Outcome() if over or utterance.quiet >= PAUSE else None
        if not utterance.quiet:
            self._pending = None
        if self._pending is None and (over or utterance.quiet >= PAUSE):
            self._pending = self._judge()
        if self._pending is None:
            if utterance.age >= START and utterance.age % STEP == 0:
                self._follow()
            return None
        outcome, wait = self._pending
        if not over and (utterance.quiet < wait or (held and wait)):
            return None
        return self._dictation() if outcome is _DICTATION else self._captioned(outcome)

    @property
    def _dictating(self) -> bool:
        return self.grammar.expectation.dictation

    def _follow(self) -> None:
        """Works while the speaker does, so that little is left to do at the end."""
        utterance, grammar = self.utterance, self.grammar
        guess = tuple(utterance.follow(grammar.decoder))
        after = grammar.after_wake(guess)
        if self._dictating and (grammar.open_answers or after):
            self.so_far = " ".join(utterance.follow(grammar.transcriber))
            return
        words = guess if after is None else after
        if after is None and not grammar.bare:
            self.ignored = utterance.age >= WAKE_WITHIN
        elif (
            grammar.opens_question(words)
            or words in grammar.phrases
            or (words and grammar.may_go_on(words))
        ):
            utterance.follow(grammar.doubter)
        elif len(words) > grammar.longest + 1 and not grammar.open_commands:
            self.ignored = True

    def _judge(self) -> tuple[Outcome, int]:
        utterance, grammar = self.utterance, self.grammar
        if utterance.age - utterance.quiet < BLIP and not grammar.bare:
            return Outcome(), 0
        readings = utterance.read(grammar.decoder)
        found = verdict.matches(utterance, grammar, readings)
        if found:
            best = found[0]
            lead = verdict.weigh(utterance, grammar, found).lead
            if lead >= verdict.SURE:
                return self._accept(best, found)
        guess = tuple(readings[0].text.split()) if readings else ()
        after = grammar.after_wake(guess)
        if self._dictating and (grammar.open_answers or after):
            return _DICTATION, FULL_STOP
        if grammar.open_commands:
            return Outcome(cue="not-understood"), FULL_STOP
        if after is not None and (grammar.may_go_on(after) or grammar.opens_question(after)):
            return Outcome(), FULL_STOP
        return Outcome(), 0

    def _accept(self, best: Match, found: list[Match]) -> tuple[Outcome, int]:
        grammar = self.grammar
        if not best.words:
            return Outcome(cue="listening"), WAKE_PAUSE
        phrase = " ".join(best.words)
        if best.question:
            phrase = f"oracle {phrase}"
        prompt = grammar.expectation.prompt if best.words in grammar.answers else None
        said = Said(phrase, "phrase", prompt)
        return Outcome(said, "understood", phrase), LONG_PAUSE * grammar.may_go_on(best.words)

    def _captioned(self, outcome: Outcome) -> Outcome:
        return outcome

    def _dictation(self) -> Outcome:
        readings = self.utterance.read(self.grammar.transcriber)
        text = readings[0].text if readings else ""
        if not text:
            return Outcome()
        return Outcome(Said(text, "dictation", self.grammar.expectation.prompt), "understood", text)


_DICTATION = Outcome()
