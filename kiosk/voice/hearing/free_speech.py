"""Following speech in a player's own words: overheard, or dictated as an answer."""

import functools

from msgspec.structs import replace

from kiosk.messages.hearing import Speech
from kiosk.voice.frames import frames
from kiosk.voice.hearing import dictation, scoring
from kiosk.voice.hearing.recognizer import Decoder
from kiosk.voice.hearing.utterance_tracker import (
    DICTATION_PAUSE,
    FULL_STOP,
    HOPELESS,
    LONG_PAUSE,
    LONGEST_PHRASE,
    WAKE_PAUSE,
    WAKE_WITHIN,
    Finished,
    Plan,
    UtteranceTracker,
)
from kiosk.voice.messages import Draft

LONGEST_ANSWER = frames(3)
LONGEST_REQUEST = frames(8)  # that is listened for with no wake word
LONG_PART = frames(30)  # after this much narration, any pause ends a part
PHRASE_WORDS = 5  # the most that are tried as a phrase with no wake word


class Overhearing(UtteranceTracker):
    """While listening in, each short pause ends a part. The kiosk joins them by their sense."""

    @property
    def dictating(self) -> bool:
        return bool(self.so_far)

    def _follow(self) -> None:
        utterance = self.utterance
        self.wanted = utterance.has_voice
        self.so_far = " ".join(utterance.follow(self._rough))

    @property
    def _rough(self) -> Decoder:
        """The whole vocabulary would take half of a slow machine, so it only stands in."""
        return self.grammar.sentences.decoder if self._transcribed else self.grammar.transcriber

    def _judge(self) -> Plan:
        self.drafts.append(Draft(self.utterance.sound(0)))
        return Plan(LONG_PAUSE * (self.utterance.age < LONGEST_REQUEST), self._part)

    def _part(self) -> Finished:
        utterance, grammar = self.utterance, self.grammar
        brief = utterance.age < LONGEST_ANSWER and len(self.so_far.split()) <= PHRASE_WORDS
        phrases = scoring.phrases(utterance, grammar) if brief else []
        phrases = [each for each in phrases if each.words and each.margin > HOPELESS]
        spoken = self._read_sentence()
        text = " ".join(spoken.words) if spoken else ""
        long = utterance.age > LONGEST_REQUEST + LONG_PAUSE and not (spoken and spoken.wake)
        speech = self._proposed(phrases, None if long else spoken)
        self.drafts.clear()
        if not self._transcribed:
            text = dictation.transcript(utterance, grammar, self._words_from)
        if dictation.is_noise(text.split()) and not (phrases and phrases[0].margin >= 0):
            return Finished()
        return Finished(replace(speech, transcript=text, invited=False, overheard=True))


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
            for best in (each for each in scoring.phrases(utterance, grammar) if each.margin >= 0):
                plan = self._accept(best)
                # "Back, before the war, ..." is no answer.
                return plan._replace(wait=max(plan.wait, WAKE_PAUSE) if best.wake else FULL_STOP)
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
        grammar, now = self.grammar, self.grammar.expectation
        speech = Speech(
            sound,
            transcript=text,
            prompt=self._prompt,
            wake=" ".join(grammar.wake) * bool(self._start),
            invited=grammar.open_answers,
            dictated=True,
            record=now.record and not now.listening_in,
        )
        return Finished(speech) if text else Finished()
