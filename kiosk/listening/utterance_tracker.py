"""Follows one utterance until it can be acted on or let go."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from kiosk.listening import dictation, oracle_question, scoring
from kiosk.listening.grammar import Grammar
from kiosk.listening.recognizer import UNKNOWN
from kiosk.listening.scoring import Verdict
from kiosk.listening.utterance import Utterance
from kiosk.messages.inputs import Said
from kiosk.sound.frames import frames
from kiosk.sound.messages import Cue
from kiosk.words import key

START = frames(0.3)  # of sound, to set the gain by
STEP = frames(0.1)
WAKE_WITHIN = frames(1.2)
SHORTEST = frames(0.08)  # less is a click
SHORTEST_CALL = frames(0.26)  # less cannot hold the wake word
SHORTEST_QUESTION = frames(1.2)
LONGEST = frames(10)
LONGEST_ANSWER = frames(3)
LONGEST_DICTATION = frames(60)

# The quiet that ends a phrase. Noise hides soft sounds, and so needs more.
PAUSE = frames(0.26)
NOISY_PAUSE = frames(0.36)
# The quiet that ends a phrase that may go on, the wake word alone, and anything else.
LONG_PAUSE = frames(0.42)
WAKE_PAUSE = frames(0.6)
FULL_STOP = frames(1.0)
THOUGHT = frames(1.5)  # between a question and its likelihood

STRAYS = 3  # words that a loud room can add to a phrase
SURE = 2.5  # less doubt than is tolerated, by enough to act at once
UNSURE = 4.0  # more doubt than is tolerated, but little enough to ask


class Heard(NamedTuple):
    """What came of an utterance: any input for the game, a chime, and the words to show."""

    said: Said | None = None
    cue: Cue | None = None
    heard: str = ""


class Plan(NamedTuple):
    """What to do once there has been this much quiet."""

    wait: int = 0
    conclude: Callable[[], Heard] = Heard


class UtteranceTracker:
    """`chime` is how many of its first frames may hold the kiosk's own chime."""

    longest = LONGEST

    def __init__(self, utterance: Utterance, grammar: Grammar, chime: int) -> None:
        self.utterance = utterance
        self.grammar = grammar
        self.ignored = False
        self.woken = False  # it seems to hold the wake word
        self.so_far = ""
        self._asking: bool | None = None  # whether it is a question for the Oracle, once known
        self._shortest = max(chime, SHORTEST if grammar.open_answers else SHORTEST_CALL)
        self._plan: Plan | None = None

    def advance(self, held: bool, released: bool) -> Heard | None:
        """Call it after each frame. While Talk is held, only a finished phrase ends speech."""
        utterance = self.utterance
        over = released or utterance.age >= self.longest
        pause = PAUSE + round((NOISY_PAUSE - PAUSE) * utterance.noisiness)
        paused = over or utterance.quiet >= pause
        brief = utterance.age - utterance.quiet < self._shortest
        if self.ignored:
            return Heard() if paused else None
        if not utterance.quiet:
            self._plan = None
        if self._plan is None and paused:
            self._plan = self._nothing_yet() if brief else self._judge()
        if self._plan is None:
            if utterance.age >= START and utterance.age % STEP == 0 and not brief:
                self._follow()
            return None
        wait = self._plan.wait
        if over or (utterance.quiet >= wait and not (held and wait)):
            return self._plan.conclude()
        return None

    def _follow(self) -> None:
        """Works while the speaker does, so that little is left to do at the end."""
        utterance, grammar = self.utterance, self.grammar
        if self._asking:
            self._follow_question()
            return
        guess = utterance.follow(grammar.decoder)
        after = grammar.after_wake(guess)
        words = guess if after is None else after
        hopeless = False
        if after is None and not grammar.bare:
            hopeless = utterance.age >= WAKE_WITHIN * (1 + utterance.noisiness)
        elif words and (words in grammar.phrases or grammar.may_go_on(words)):
            utterance.follow(grammar.filler_decoder)
        elif words:
            if self._asking is None and grammar.likelihoods and (after or grammar.open_commands):
                self._follow_question()
            longest = grammar.longest + STRAYS * utterance.noisiness
            clearly_talk = self._asking is False and UNKNOWN in words and not utterance.noisiness
            hopeless = len(words) > longest or (clearly_talk and not grammar.bare)
        self.ignored = hopeless and not (grammar.open_commands or self._asking)

    def _follow_question(self) -> None:
        self._asking = oracle_question.follow(self.utterance, self.grammar)
        self.woken |= bool(self._asking)

    def _judge(self) -> Plan:
        if self._asking and (plan := self._as_question()):
            return plan
        grammar = self.grammar
        weighed, guess = scoring.weigh(self.utterance, grammar)
        after = grammar.after_wake(guess)
        self.woken = after is not None
        if weighed and weighed.doubt <= 0:
            return self._accept(weighed)
        called = after or grammar.open_commands
        if self._asking is None and called and (plan := self._as_question()):
            return plan
        close = weighed if weighed and weighed.match.words and weighed.doubt <= UNSURE else None
        if grammar.open_commands:
            if close:
                return Plan(LONG_PAUSE, lambda: self._phrase(close))
            return Plan(FULL_STOP, self._not_understood)
        if self._asking or (after is not None and grammar.may_go_on(after)):
            return Plan(FULL_STOP)
        if close:
            return Plan(WAKE_PAUSE, lambda: Heard(cue="not-understood"))
        return Plan(WAKE_PAUSE) if self.woken else self._nothing_yet()

    def _as_question(self) -> Plan | None:
        grammar = self.grammar
        if not grammar.likelihoods or self.utterance.age < SHORTEST_QUESTION:
            return None
        weighed, guess = oracle_question.weigh(self.utterance, grammar)
        if weighed and weighed.doubt <= 0:
            return Plan(0, lambda: self._phrase(weighed))
        begun = oracle_question.begun(grammar, guess)
        self._asking = len(begun) > 1 or None
        # One command starts as a question does.
        if self._asking and not grammar.may_go_on(begun[:2]):
            self.woken = True
            return Plan(THOUGHT, self._not_understood if grammar.open_commands else Heard)
        return None

    def _nothing_yet(self) -> Plan:
        """Noise can hide most of a wake word, and make a pause of it."""
        return Plan(round(WAKE_PAUSE * self.utterance.noisiness))

    def _accept(self, weighed: Verdict) -> Plan:
        match = weighed.match
        if not match.words:
            return Plan(WAKE_PAUSE, lambda: Heard(cue="listening"))
        wait = LONG_PAUSE if self.grammar.may_go_on(match.words) else 0
        # "Arbiter helped, for once" shows itself to be talk only by going on.
        return Plan(WAKE_PAUSE if weighed.doubt > -SURE else wait, lambda: self._phrase(weighed))

    def _phrase(self, weighed: Verdict) -> Heard:
        match, grammar = weighed.match, self.grammar
        answer = match.words in grammar.answers and not match.question
        said = Said(
            match.phrase,
            "phrase",
            grammar.expectation.prompt if answer else None,
            caption=oracle_question.caption(self.utterance, grammar, match.question)
            if match.question
            else "",
            rivals=weighed.rivals,
            unsure=weighed.doubt > 0 and not weighed.rivals,
        )
        heard = f"{said.caption}, {' '.join(match.words)}" if said.caption else match.phrase
        return Heard(said, None if said.rivals or said.unsure else "understood", heard)

    def _not_understood(self) -> Heard:
        """The kiosk gets the rough words, so that it can suggest the nearest commands."""
        words = self.utterance.best(self.grammar.filler_decoder).texts
        words = tuple(word for word in self.grammar.after_wake(words) or words if word != UNKNOWN)
        heard = " ".join(words)
        expectation = self.grammar.expectation
        if not heard or expectation.answers:
            return Heard(None, "not-understood", heard)
        command = key(heard) in map(key, expectation.commands)
        return Heard(Said(heard, "phrase", unsure=command), "not-understood", heard)


class Dictation(UtteranceTracker):
    """Free speech, unless it is a command or one of the answers."""

    longest = LONGEST_DICTATION

    @functools.cached_property
    def _start(self) -> float:
        return dictation.end_of_wake_word(self.utterance, self.grammar)

    def _follow(self) -> None:
        utterance, grammar = self.utterance, self.grammar
        woken = utterance.age >= WAKE_WITHIN and self._start
        if woken or grammar.open_answers:
            self.so_far = " ".join(utterance.follow(grammar.transcriber))
        elif utterance.age >= WAKE_WITHIN:
            self.ignored = True

    def _judge(self) -> Plan:
        utterance, grammar = self.utterance, self.grammar
        if utterance.age < (LONGEST // 2 if self._start else LONGEST_ANSWER):
            weighed, _ = scoring.weigh(utterance, grammar)
            if weighed and weighed.doubt <= 0:
                plan = self._accept(weighed)
                # "Back, before the war, ..." is no answer.
                return plan if weighed.match.woken else plan._replace(wait=FULL_STOP)
        return Plan(FULL_STOP, self._words) if self._start or grammar.open_answers else Plan()

    def _words(self) -> Heard:
        text = dictation.transcript(self.utterance, self.grammar, self._start)
        said = Said(text, "dictation", self.grammar.expectation.prompt)
        return Heard(said, "understood", text) if text else Heard()
