"""Follows one utterance until it can be acted on or let go."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from kiosk.messages.hearing import FOR_ODDS, FOR_WORDS, Phrase, Proposal, Speech
from kiosk.voice.frames import frames
from kiosk.voice.hearing import dictation, scoring, sentences
from kiosk.voice.hearing.grammar import Grammar
from kiosk.voice.hearing.language_model import HAILS
from kiosk.voice.hearing.lexicon import Words
from kiosk.voice.hearing.scoring import PhraseMatch
from kiosk.voice.hearing.utterance import Utterance
from kiosk.voice.messages import Cue, Draft, Listen

START = frames(0.3)  # of sound, to set the gain by
STEP = frames(0.1)
WAKE_WITHIN = frames(1.2)
SHORTEST = frames(0.08)  # less is a click
SHORTEST_CALL = frames(0.26)  # less cannot hold the wake word
LONGEST = frames(60)
LONGEST_PHRASE = frames(5)
LONGEST_TALK = frames(10)  # that is being ignored

# The quiet that ends a phrase. Noise hides soft sounds, and so needs more.
PAUSE = frames(0.26)
NOISY_PAUSE = frames(0.36)
# The quiet that ends a phrase that may go on, the wake word alone, and anything else.
LONG_PAUSE = frames(0.42)
SENTENCE_PAUSE = frames(0.5)
WAKE_PAUSE = frames(0.6)
OPEN_PAUSE = frames(0.8)  # after or among free words
FULL_STOP = frames(1.0)
THOUGHT = frames(FOR_ODDS)  # in an unfinished sentence
DICTATION_PAUSE = frames(FOR_WORDS)  # in a note or an answer in words, where people stop to think

STRAYS = 3  # words that a loud room can add to a phrase
BEFORE_WAKE = 0.15  # seconds of sound that the judge is given
# Margins of a phrase over everyday words: to act with no judge, and to be worth judging.
CERTAIN, HOPELESS = 7.0, -12.0
LEAD = 4.0  # over any other phrase, to act with no judge
FEW = 20  # answers, which are all proposed for a word or two that is said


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
    """Endpointing, and Vosk's proposals for what was said."""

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
        self._words_from = 0.0  # seconds, just after any wake word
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
        utterance, grammar = self.utterance, self.grammar
        phrases = [] if self._no_phrase else scoring.phrases(utterance, grammar)
        best = phrases[0] if phrases and phrases[0].margin >= 0 else None
        self.wanted = self._sentence or any(each.wake for each in phrases)
        if best and self._is_sure(best, phrases[1:]):
            return self._accept(best)
        spoken = self._note or self._read_sentence()
        phrases = [each for each in phrases if each.words and each.margin > HOPELESS]
        if best and not best.words and not spoken:
            return self._accept(best)
        if not (spoken or phrases or self._few_answers()):
            if grammar.open_commands:
                return Plan(FULL_STOP, lambda: Finished(cue="not-understood"))
            # Noise can hide most of a wake word, and make a pause of it.
            return Plan(FULL_STOP) if self.wanted else self._nothing_yet()
        self._sentence |= bool(spoken)
        self.wanted |= bool(spoken)
        words = best.words if best else spoken.words if spoken else ()
        # With a few words of its own it is surely a note, and need not be read again.
        if spoken and not phrases and dictation.follows(dictation.NOTE, words[:-2]):
            self._note, self._no_phrase = spoken, True
        speech = self._proposed(phrases, spoken)
        return Plan(self._wait_after(words), lambda: Finished(self._with_transcript(speech)))

    def _is_sure(self, best: PhraseMatch, others: list[PhraseMatch]) -> bool:
        if not best.words:
            return self.utterance.age - self.utterance.quiet < WAKE_WITHIN * len(best.wake)
        leads = all(best.margin - each.margin >= LEAD for each in others)
        return leads and best.margin >= CERTAIN and not self._sentence

    def _read_sentence(self) -> sentences.Spoken | None:
        grammar = self.grammar
        if grammar.expectation.private or not grammar.sentences.has_sample:
            return None
        return sentences.read(self.utterance, grammar)

    def _few_answers(self) -> list[str]:
        """Vosk can miss a lone word that Moonshine would know."""
        grammar, spoken = self.grammar, self.utterance.age - self.utterance.quiet
        if not (grammar.open_answers and self._transcribed and spoken < WAKE_WITHIN):
            return []
        answers = {grammar.meaning(each): each for each in reversed(grammar.expectation.answers)}
        return [*answers.values()] if len(answers) <= FEW else []

    def _proposed(self, phrases: list[PhraseMatch], spoken: sentences.Spoken | None) -> Speech:
        utterance, grammar = self.utterance, self.grammar
        wake = spoken.wake if spoken else phrases[0].wake if phrases else ()
        loosely = utterance.best(grammar.filler_decoder).texts[:4] if wake else ()
        called = grammar.has_wake(loosely)
        hailed = called and len(wake) > len(grammar.wake) and loosely[0] in HAILS
        if grammar.open_answers and not called and not (phrases and phrases[0].wake):
            wake = ()
        margins = dict.fromkeys([] if wake else self._few_answers(), HOPELESS)
        margins |= {each.phrase: each.margin for each in phrases}
        proposals = [Proposal(text, margin, exact=True) for text, margin in margins.items()]
        if spoken and (wake or grammar.open_commands):
            proposals += spoken.proposals
        start = max(wake[-len(grammar.wake)].start - BEFORE_WAKE, 0) if wake else 0
        self._words_from = wake[-1].end if wake else 0
        sound = () if grammar.expectation.private else utterance.sound(start)
        wake_word = " ".join(grammar.wake) * bool(wake)
        self.drafts.append(Draft(sound, wake_word))
        return Speech(
            sound,
            tuple(proposals),
            prompt=self._prompt,
            wake=wake_word,
            invited=grammar.open_commands,
            clues={"noise": utterance.noisiness, "called": called, "hailed": hailed},
        )

    def _with_transcript(self, speech: Speech) -> Speech:
        # In a loud room the whole vocabulary is slow, and does no better than the grammar.
        stands_in = self._sentence and not self._transcribed and self.utterance.noisiness < 1
        if not (stands_in or self._note):  # whose words would be lost if no transcript came
            return speech
        text = dictation.transcript(self.utterance, self.grammar, self._words_from)
        return replace(speech, transcript=text)

    def _wait_after(self, words: Words) -> int:
        grammar = self.grammar
        if not words:
            return SENTENCE_PAUSE
        if dictation.follows(dictation.PROSE, words):
            return DICTATION_PAUSE
        unfinished = grammar.sentences.is_unfinished(words) or grammar.sentences.awaits_odds(words)
        if unfinished and words not in grammar.phrases:
            return THOUGHT
        open_ended = any(words[:size] in grammar.open_ended for size in (1, 2, 3, len(words)))
        return OPEN_PAUSE if open_ended else SENTENCE_PAUSE

    def _nothing_yet(self) -> Plan:
        return Plan(round(WAKE_PAUSE * self.utterance.noisiness))

    def _accept(self, match: PhraseMatch) -> Plan:
        if not match.words:
            return Plan(WAKE_PAUSE, lambda: Finished(cue="listening"))
        wait = LONG_PAUSE if self.grammar.may_go_on(match.words) else 0
        wait = OPEN_PAUSE if match.words in self.grammar.open_ended else wait
        said = Phrase(match.phrase, self._prompt if match.words in self.grammar.answers else None)
        return Plan(wait, lambda: Finished(said, heard=match.phrase))

    @property
    def _prompt(self) -> int | None:
        """Narration runs on while its last part is being written, so it is never stale."""
        expectation = self.grammar.expectation
        return None if expectation.continuous else expectation.prompt
