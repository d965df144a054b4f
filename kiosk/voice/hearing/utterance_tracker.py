"""Follows one utterance until it can be acted on or let go."""

import functools
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from kiosk.messages.hearing import Hypothesis, Phrase, Speech
from kiosk.voice.frames import frames
from kiosk.voice.hearing import dictation, scoring, sentences
from kiosk.voice.hearing.grammar import Grammar
from kiosk.voice.hearing.scoring import Verdict
from kiosk.voice.hearing.utterance import Utterance
from kiosk.voice.messages import Cue, Draft, Listen

START = frames(0.3)  # of sound, to set the gain by
STEP = frames(0.1)
WAKE_WITHIN = frames(1.2)
SHORTEST = frames(0.08)  # less is a click
SHORTEST_CALL = frames(0.26)  # less cannot hold the wake word
WORDY = frames(2.5)  # a sentence this long is worth loading the dictation model for
LONGEST = frames(60)
LONGEST_PHRASE = frames(5)
LONGEST_ANSWER = frames(3)
LONGEST_TALK = frames(10)  # that is being ignored
LONG_PART = frames(30)  # after this much narration, any pause ends a part

# The quiet that ends a phrase. Noise hides soft sounds, and so needs more.
PAUSE = frames(0.26)
NOISY_PAUSE = frames(0.36)
# The quiet that ends a phrase that may go on, the wake word alone, and anything else.
LONG_PAUSE = frames(0.42)
SENTENCE_PAUSE = frames(0.5)
WAKE_PAUSE = frames(0.6)
OPEN_PAUSE = frames(0.8)  # after or among free words
FULL_STOP = frames(1.0)
THOUGHT = frames(1.5)  # in an unfinished sentence
DICTATION_PAUSE = frames(2.5)  # in a note or an answer in words, where people stop to think

STRAYS = 3  # words that a loud room can add to a phrase
# Margins of a phrase over the filler model, beyond what is tolerated.
ACCEPT_MARGIN = 2.5  # at which to act without waiting
LONE = 4.5  # the same, for one word with no wake word in a loud room, which clatter can pass for
CERTAIN = 7.0  # enough not to try hearing it as a sentence
RUNNER_UP = 1.0  # how far a passable phrase counts as behind the sentence that beat it
UNSURE = 4.0  # short by so little that it is worth asking


class Finished(NamedTuple):
    """What came of an utterance: any input for the game, a chime, and the words to show."""

    said: Phrase | Speech | None = None
    cue: Cue | None = None
    heard: str = ""
    cut: bool = False  # the player had not finished


class Plan(NamedTuple):
    """What to do once there has been this much quiet."""

    wait: int = 0
    conclude: Callable[[], Finished] = Finished


class UtteranceTracker:
    """Endpointing, and the choice between a phrase, a sentence and table talk."""

    def __init__(self, utterance: Utterance, grammar: Grammar, chime: int, orders: Listen) -> None:
        """`chime` is how many of its first frames may hold the kiosk's own chime."""
        self.utterance = utterance
        self.grammar = grammar
        self.ignored = False
        self.wanted = False  # it seems to hold the wake word, or to be words that were asked for
        self.so_far = ""
        self.drafts: list[Draft] = []  # for the listener to send on
        self._transcribed, self._naming = orders.transcribed, orders.expectation.naming
        self._note: sentences.Spoken | None = None  # its opening; the transcript has the rest
        self._sentence = False  # it is addressed to the kiosk, and is not going like a phrase
        self._no_phrase = False  # it is too long to be one
        self._announced = False
        self._called: bool | None = None
        self._shortest = max(chime, SHORTEST if grammar.open_answers else SHORTEST_CALL)
        self._plan: Plan | None = None

    def advance(self, held: bool, released: bool) -> Finished | None:
        """Call it after each frame. While Talk is held, only a finished phrase ends speech."""
        utterance = self.utterance
        if utterance.age >= LONGEST and utterance.quiet < FULL_STOP and not self.ignored:
            # Narration goes on in its next part, so nothing of it is cut.
            return self.end_now(cut=not self.grammar.expectation.continuous)
        over = released or (self.ignored and utterance.age >= LONGEST_TALK)
        pause = PAUSE + round((NOISY_PAUSE - PAUSE) * utterance.noisiness)
        paused = over or utterance.quiet >= pause
        brief = utterance.age - utterance.quiet < self._shortest or not utterance.has_voice
        if self.ignored:
            return Finished() if paused else None
        if not utterance.quiet:
            self._plan = None
        if self._plan is None and paused:
            self._plan = self._nothing_yet() if brief else self._judge()
        if self._plan is None:
            if utterance.age >= START and utterance.age % STEP == 0 and not brief:
                self._follow()
            return None
        wait = self._plan.wait
        if over or (utterance.quiet >= wait and not (held and wait and utterance.age < LONGEST)):
            return self._plan.conclude()
        return None

    @property
    def dictating(self) -> bool:
        """Whether it holds words of the player's own, which must not be dropped."""
        if self._note or not self._sentence:
            return bool(self._note)
        guess = self.utterance.follow(self.grammar.sentences.decoder)
        return dictation.follows(dictation.PROSE, self.grammar.after_wake(guess) or guess)

    def end_now(self, cut: bool = True) -> Finished:
        """Makes the best of what has been said so far."""
        if not self.utterance.has_voice:
            return Finished()
        cut = cut and self.dictating and self.utterance.quiet < FULL_STOP
        heard = (self._plan or self._judge()).conclude()
        return heard._replace(cut=cut and isinstance(heard.said, Speech))

    def close(self) -> None:
        self.utterance.close()
        self._plan = None  # it refers back to this, and would keep the sound and grammar alive

    def _follow(self) -> None:
        """Works while the speaker does, so that little is left to do at the end."""
        utterance, grammar = self.utterance, self.grammar
        if not self._no_phrase:
            self._follow_phrase()
        if self._sentence:
            if not self._note:
                utterance.follow(grammar.sentences.decoder)
            if utterance.age >= WORDY and not self._announced:
                self._announced = True
                self.drafts.append(Draft())
            if self._note or (not self._transcribed and utterance.noisiness < 1):
                utterance.follow(grammar.transcriber)

    def _follow_phrase(self) -> None:
        utterance, grammar = self.utterance, self.grammar
        guess = utterance.follow(grammar.decoder)
        after = grammar.after_wake(guess)
        words = guess if after is None else after
        if after is None and not grammar.open_answers:
            self.ignored = utterance.age >= WAKE_WITHIN * (1 + utterance.noisiness)
        elif words and (words in grammar.phrases or grammar.may_go_on(words)):
            utterance.follow(grammar.filler_decoder)
        elif words:
            if not self._sentence and (after or grammar.open_commands) and self._is_called():
                self._sentence = self.wanted = True
            too_long = len(words) > grammar.longest + STRAYS * utterance.noisiness
            self._no_phrase = too_long or utterance.age > LONGEST_PHRASE
            talk = self._no_phrase or (self._called is False and not grammar.open_answers)
            talk &= self._no_phrase or not utterance.noisiness
            self.ignored = talk and not (self._sentence or grammar.open_commands)

    def _is_called(self) -> bool:
        """Whether a sentence may be meant for the kiosk. A secret is never heard as one."""
        utterance, grammar = self.utterance, self.grammar
        if grammar.expectation.private or not grammar.sentences.has_sample:
            return False
        if self._called is None:
            # The phrases' grammar hears the wake word in anything like it, so others are asked.
            decoders = grammar.filler_decoder, grammar.sentences.decoder
            guesses = [] if grammar.open_commands else [utterance.follow(d) for d in decoders]
            guesses = guesses if utterance.noisiness else guesses[:1]
            if grammar.open_commands or any(grammar.has_wake(each[:4]) for each in guesses):
                self._called = True
            elif min(map(len, guesses)) > len(grammar.wake) + 2:
                self._called = False
        return bool(self._called)

    def _judge(self) -> Plan:
        grammar = self.grammar
        weighed, guess = (None, ()) if self._no_phrase else scoring.weigh(self.utterance, grammar)
        after = grammar.after_wake(guess)
        self.wanted = self._sentence or after is not None
        fits = weighed if weighed and weighed.doubt <= 0 else None
        if fits and self._is_whole(fits):
            return self._accept(fits)
        close = weighed if weighed and weighed.match.words and weighed.doubt <= UNSURE else None
        if (self._sentence or after or grammar.open_commands) and (
            plan := self._as_sentence(close)
        ):
            return plan
        if fits:
            return self._accept(fits)
        if grammar.open_commands:
            if close:
                return Plan(LONG_PAUSE, lambda: self._phrase(close))
            return Plan(FULL_STOP, lambda: Finished(cue="not-understood"))
        if after is not None and grammar.may_go_on(after):
            return Plan(FULL_STOP)
        if close:
            return Plan(WAKE_PAUSE, lambda: Finished(cue="not-understood"))
        return Plan(WAKE_PAUSE) if self.wanted else self._nothing_yet()

    def _is_whole(self, phrase: Verdict) -> bool:
        """Whether it need not be tried as a sentence, whose softer words can pass for noise."""
        if phrase.match.words:
            return phrase.doubt <= -CERTAIN and not self._sentence
        return self.utterance.age - self.utterance.quiet < WAKE_WITHIN * len(self.grammar.wake)

    def _as_sentence(self, phrase: Verdict | None) -> Plan | None:
        """None if it is no sentence, or if `phrase` explains it as well."""
        utterance, grammar = self.utterance, self.grammar
        if grammar.expectation.private or not grammar.sentences.has_sample:
            return None
        known = self._note or self._called or grammar.open_commands or utterance.noisiness
        if not (known or grammar.has_wake(utterance.best(grammar.filler_decoder).texts[:4])):
            return None
        spoken = self._note or sentences.read(utterance, grammar)
        if spoken is None or (phrase and sentences.is_only(phrase, spoken)):
            return None
        self._sentence = self.wanted = True
        sound, words = utterance.sound(spoken.start), spoken.words
        self.drafts.append(Draft(sound))
        hypotheses = spoken.hypotheses
        if phrase:
            hypotheses += (Hypothesis(phrase.match.phrase, -RUNNER_UP),)
        wait = SENTENCE_PAUSE
        if dictation.follows(dictation.PROSE, words):
            wait = DICTATION_PAUSE
            # With a few words of its own it is surely a note, and need not be read again.
            if not phrase and dictation.follows(dictation.NOTE, words[:-2]):
                self._note, self._no_phrase = spoken, True
        elif grammar.sentences.is_unfinished(words) or grammar.sentences.awaits_odds(words):
            wait = THOUGHT
        elif any(words[:size] in grammar.open_ended for size in range(1, 4)):
            wait = OPEN_PAUSE

        def conclude() -> Finished:
            # In a loud room the whole vocabulary is slow, and does no better than the grammar.
            stands_in = not self._transcribed and utterance.noisiness < 1
            stands_in |= bool(self._note)  # whose words would be lost if no transcript came
            text = dictation.transcript(utterance, grammar, spoken.start) if stands_in else ""
            invited = grammar.open_commands
            speech = Speech(
                sound, hypotheses, text, None, invited, spoken.addressed, runs_on=spoken.runs_on
            )
            return Finished(replace(speech, alternative=self._said(phrase)) if phrase else speech)

        return Plan(wait, conclude)

    def _nothing_yet(self) -> Plan:
        """Noise can hide most of a wake word, and make a pause of it."""
        return Plan(round(WAKE_PAUSE * self.utterance.noisiness))

    def _accept(self, weighed: Verdict) -> Plan:
        words = weighed.match.words
        if not words:
            return Plan(WAKE_PAUSE, lambda: Finished(cue="listening"))
        wait = LONG_PAUSE if self.grammar.may_go_on(words) else 0
        # "Arbiter helped, for once" shows itself to be talk only by going on.
        wait = WAKE_PAUSE if weighed.doubt > -ACCEPT_MARGIN else wait
        wait = OPEN_PAUSE if words in self.grammar.open_ended else wait
        return Plan(wait, lambda: self._phrase(weighed))

    def _said(self, weighed: Verdict) -> Phrase:
        match, grammar = weighed.match, self.grammar
        # In noise, a lone word with a thin margin is as often wrong as right.
        margin = 0 if match.woken or len(match.words) > 1 else LONE * self.utterance.noisiness
        return Phrase(
            match.phrase,
            self._prompt if match.words in grammar.answers else None,
            rivals=weighed.rivals,
            unsure=weighed.doubt > -margin and not weighed.rivals,
        )

    def _phrase(self, weighed: Verdict) -> Finished:
        said, match, grammar = self._said(weighed), weighed.match, self.grammar
        if said.rivals and self._transcribed and not grammar.expectation.private:
            sound = self.utterance.sound(match.start)
            return Finished(Speech(sound, alternative=said))
        return Finished(said, None, match.phrase)

    @property
    def _prompt(self) -> int | None:
        """Narration runs on while its last part is being written, so it is never stale."""
        expectation = self.grammar.expectation
        return None if expectation.continuous else expectation.prompt


class Dictation(UtteranceTracker):
    """Free speech, unless it is a command or one of the answers."""

    @functools.cached_property
    def _start(self) -> float:
        return dictation.end_of_wake_word(self.utterance, self.grammar)

    @property
    def dictating(self) -> bool:
        return self.wanted and bool(self.so_far) and self.utterance.age >= FULL_STOP

    def _follow(self) -> None:
        utterance, grammar = self.utterance, self.grammar
        if grammar.open_answers or (utterance.age >= WAKE_WITHIN and self._start):
            # Long speech raises the noise floor, and must not then be dropped as noise.
            self.wanted = utterance.has_voice
            self.so_far = " ".join(utterance.follow(grammar.transcriber))
        else:
            self.ignored = utterance.age >= WAKE_WITHIN

    def _judge(self) -> Plan:
        utterance, grammar = self.utterance, self.grammar
        if utterance.age < (LONGEST_PHRASE if self._start else LONGEST_ANSWER):
            weighed, _ = scoring.weigh(utterance, grammar)
            if weighed and weighed.doubt <= 0:
                plan = self._accept(weighed)
                # "Back, before the war, ..." is no answer.
                return plan if weighed.match.woken else plan._replace(wait=FULL_STOP)
        if not (self._start or grammar.open_answers):
            return Plan()
        sound = utterance.sound(self._start)
        self.drafts.append(Draft(sound))
        wait = FULL_STOP if self._naming else DICTATION_PAUSE
        if grammar.expectation.continuous:
            wait = 0 if utterance.age > LONG_PART else FULL_STOP
        return Plan(wait, lambda: self._words(sound))

    def _words(self, sound: tuple[bytes, ...]) -> Finished:
        text = dictation.transcript(self.utterance, self.grammar, self._start)
        invited, record = self.grammar.open_answers, self.grammar.expectation.record
        speech = Speech(sound, (), text, self._prompt, invited, bool(self._start), record)
        return Finished(speech) if text else Finished()
