"""Frames of sound in, a phrase's `Phrase` or a sentence's `Speech` out.

Its only clock is the sound itself.
"""

from kiosk.messages.hearing import (
    FOR_GOOD,
    FOR_ODDS,
    FOR_STORY,
    FOR_THOUGHT,
    FOR_WORDS,
    Phrase,
    Quiet,
    SentenceSample,
    Speech,
)
from kiosk.voice.frames import Samples, frames
from kiosk.voice.hearing.attention import Attention
from kiosk.voice.hearing.echo import EchoFilter
from kiosk.voice.hearing.free_speech import Dictation, Overhearing
from kiosk.voice.hearing.grammar import Grammar, wake_words
from kiosk.voice.hearing.interruptions import Interruptions
from kiosk.voice.hearing.language_model import LanguageModel
from kiosk.voice.hearing.recognizer import Recognizer
from kiosk.voice.hearing.silero import Silero
from kiosk.voice.hearing.utterance import Utterance
from kiosk.voice.hearing.utterance_tracker import Finished, UtteranceTracker
from kiosk.voice.hearing.voice_activity import LEAD, RISE, NoiseFloor, mean
from kiosk.voice.messages import Chime, Cue, Draft, Hearing, Listen, Notice

METER = frames(0.1)
ECHO = frames(0.1)  # of the kiosk's own voice, after it has finished
LATE = frames(0.2)  # people let go of Talk before their last word is out
CHIME = frames(0.4)  # for a chime to reach the microphone and die away
TAP = frames(0.5)
HISS = frames(0.6)  # an answer such as "skip" can be this old before it grows loud
LATELY = frames(0.8)
GAP = frames(0.5)  # of quiet, which ends speech that is being skipped
# An utterance is only noise if it is within these ratios of it: lately, and at its loudest.
MURMUR, PEAKS = 2.0, 20.0
LOUDER = 10.0  # a sound this much stronger than the utterance so far is someone else

CUT_SHORT = Notice(
    "I had to stop listening, and missed anything after that. "
    "For more than a minute of words, say take this down."
)
FELL_BEHIND = Notice("I fell behind, and missed some of that. Please say it again.")

Event = Phrase | Speech | Quiet | Draft | Chime | Notice


class Listener:
    """Turns frames of sound into what was said, one utterance at a time."""

    def __init__(self, recognizer: Recognizer, orders: Listen, sample: SentenceSample) -> None:
        self._recognizer, self._sample = recognizer, sample
        self._wake = wake_words(orders.settings.wake_word, recognizer)
        self._attention = Attention(orders)
        self._sentences = LanguageModel(recognizer, self._wake, sample, orders.expectation)
        self._room, self._detector = NoiseFloor(), Silero()
        self._echo = EchoFilter()
        self._grammars: dict[tuple[bool, bool], Grammar] = {}
        self._interruptions: Interruptions | None = None
        self._attempt: UtteranceTracker | None = None
        self._line: str | None = None
        self._events: list[Event] = []
        self._now = self._deaf_until = self._chiming_until = self._skip_until = 0
        self._pressed_at = -1
        self._release_at: int | None = None
        self._quiet, self._marks = 0, list[float]()  # frames of it, and the lengths yet to be told
        self._level, self._loud_room = 0.0, False
        self._heard = ""
        self._missed = False  # something was skipped while the kiosk was waiting to hear
        self._hush(0)

    @property
    def hearing(self) -> Hearing:
        attention = self._attention
        state = attention.state if self._line is None else attention.at_rest
        heard = self._heard
        if self._attempt and self._attempt.so_far and state != "in":
            state, heard = "dictation", self._attempt.so_far
        heard = "" if attention.orders.expectation.private else heard
        return Hearing(state, self._level, heard, "", self._mid_sentence, self._loud_room)

    @property
    def _mid_sentence(self) -> bool:
        attempt = self._attempt
        return self._attention.listening_in and bool(attempt and attempt.utterance.has_voice)

    def reset(self) -> None:
        """Forgets all that it has heard."""
        self._drop()
        self.speaking(None)
        self._deaf_until = self._chiming_until = self._skip_until = 0
        self._room = NoiseFloor()
        self._echo = EchoFilter()
        self._attention = Attention(self._attention.orders)
        self._hush(0)

    def expect(self, orders: Listen) -> None:
        old, new = self._attention.orders.expectation, orders.expectation
        self._attention.orders = orders
        if new != old:
            overhears = old.listening_in and new.listening_in and not old.dictation
            if not (overhears or (old.continuous and new.continuous)):
                if old.dictation and new.prompt != old.prompt:
                    self._drop()  # its question has been answered some other way
                self._break_off()
            self._grammars.clear()
        if new.names != self._sentences.names:
            self._sentences = LanguageModel(self._recognizer, self._wake, self._sample, new)
        if new.prompt != old.prompt:
            self._attention.ask()
        if new.listening_in != old.listening_in or new.prompt != old.prompt:
            self._hush(0)
        if old.private:
            self._heard = ""

    def speaking(self, line: str | None, sound: bytes = b"") -> None:
        """What the kiosk has begun to say, or None when it has finished."""
        self._echo.expect(sound)
        if line is not None:
            self._break_off()
            self._level = 0.0
        elif self._line is not None:
            self._deaf_until = self._now + ECHO
            self._attention.ask()
            if self._interruptions:
                self._interruptions.reset()
                self._interruptions = None
        self._line = line

    def allow_for(self, backlog: int) -> None:
        """Frames that were already waiting do not use up the time in which to answer."""
        self._attention.prolong(backlog)

    def talk(self, down: bool) -> None:
        if down:
            if not (self._attempt and self._attempt.dictating):
                self._drop()
            self._skip_until = 0
            self._attention.press()
            self._pressed_at, self._release_at = self._now, None
            self._chime("listening")
        elif self._attention.held and self._now - self._pressed_at < TAP:
            self._attention.tap()
        elif self._attention.held:
            self._release_at = self._now + LATE

    def feed(self, frame: Samples, stale: bool = False) -> list[Event]:
        """A `stale` frame is decoded only to finish an utterance: part of one would mislead."""
        self._now += 1
        released = self._now == self._release_at
        if released:
            self._attention.release()
        if self._line is not None:
            self._interrupt(frame, self._line, stale)
        elif self._now > self._deaf_until:
            self._listen(frame, released, stale)
        events, self._events = self._events, []
        return events

    def _interrupt(self, frame: Samples, line: str, stale: bool) -> None:
        if not (self._attention.hands_free and self._attention.orders.expectation.interruptions):
            return
        self._interruptions = self._interruptions or Interruptions(self._grammar())
        cleaned = self._echo.clean([frame])[0]  # even if stale, to keep in step with the speaker
        if stale:
            self._interruptions.reset()
            return
        call = self._interruptions.feed(cleaned, line)
        if call and not self._echo.is_echo(call.ages):
            self._heard = call.phrase
            self._events.append(Phrase(call.phrase))

    def _listen(self, frame: Samples, released: bool, stale: bool) -> None:
        room, attention = self._room, self._attention
        room.add(frame)
        if self._attempt and self._overtaken(self._attempt):
            self._drop()
        if self._skips(stale):
            return
        attention.tick()
        self._quiet += 1
        if self._marks and self._quiet >= frames(self._marks[0]) and not self._mid_sentence:
            self._events.append(Quiet(self._marks.pop(0)))
        if self._now % METER == 0:
            self._level = room.level if attention.state != "push-to-talk" else 0.0
            self._loud_room = room.loud
        if self._attempt:
            self._attempt.utterance.add(frame, room.powers[-1])
            outcome = self._attempt.advance(attention.held, released)
            self._events += self._attempt.drafts
            self._attempt.drafts.clear()
            if outcome:
                self._finish(outcome)
        elif attention.state != "push-to-talk" and (
            room.onset or self._now == self._pressed_at + 1
        ):
            kind = Overhearing if attention.listening_in else UtteranceTracker
            kind = Dictation if attention.orders.expectation.dictation else kind
            utterance, chime = Utterance(room, self._detector), self._chiming_until - self._now
            self._attempt = kind(utterance, self._grammar(), chime, attention.orders)

    def _skips(self, stale: bool) -> bool:
        """Whether to pass over this frame. Speech that began while skipping is skipped whole."""
        if self._attempt and not self._attempt.ignored:
            return False
        if not stale and self._now >= self._skip_until:
            if self._missed:
                self._missed = False
                self._events.append(FELL_BEHIND)
            return False
        self._drop()
        if self._room.level:
            self._skip_until = self._now + GAP
            self._missed |= self._attention.open_answers
        return True

    def _overtaken(self, attempt: UtteranceTracker) -> bool:
        """Whether something that matters more has just begun."""
        room, utterance = self._room, attempt.utterance
        if utterance.age <= (HISS if attempt.grammar.open_answers else LEAD) or not room.onset:
            return False
        if attempt.wanted and not attempt.ignored:
            return False
        earlier = utterance.powers[:-RISE]
        noise = room.noise()[1]
        mere_noise = mean(earlier[-LATELY:]) < MURMUR * noise and max(earlier) < PEAKS * noise
        return attempt.ignored or mere_noise or room.powers[-1] > LOUDER * max(earlier)

    def _grammar(self) -> Grammar:
        attention = self._attention
        key = attention.open_answers, attention.open_commands
        if key not in self._grammars:
            expectation = attention.orders.expectation
            self._grammars[key] = Grammar(
                self._recognizer, self._wake, self._sentences, expectation, *key
            )
        return self._grammars[key]

    def _hush(self, since: int) -> None:
        """Quiet began so many frames ago."""
        marks = [FOR_ODDS, FOR_WORDS, FOR_STORY, FOR_THOUGHT, FOR_GOOD]
        self._quiet, self._marks = since, marks * self._attention.listening_in

    def _finish(self, outcome: Finished) -> None:
        if (said := outcome.said) and self._attempt:
            self._hush(self._attempt.utterance.quiet)
        self._drop()
        self._heard = "" if isinstance(said, Speech) else outcome.heard or self._heard
        if outcome.cue:
            self._chime(outcome.cue)
        if outcome.cue == "listening":
            self._attention.wake()
        if outcome.cue == "not-understood" and not self._attention.by_button:
            # Talk after a stray wake word gets a chime at most, and ends the wait.
            self._attention.rest()
            return
        if said:
            self._attention.rest()
            self._events.append(said)
        if outcome.cut:
            self._events.append(CUT_SHORT)

    def _break_off(self) -> None:
        """It cannot listen on. A command is let go, but dictated words are passed on."""
        if self._attempt and self._attempt.dictating:
            self._finish(self._attempt.end_now())
        self._drop()

    def _chime(self, cue: Cue) -> None:
        self._events.append(Chime(cue))
        self._chiming_until = self._now + CHIME

    def _drop(self) -> None:
        if self._attempt:
            self._attempt.close()
            self._attempt = None
            self._recognizer.tidy()
