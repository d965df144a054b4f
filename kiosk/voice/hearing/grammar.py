"""What may be said now, in the words that the voice model knows."""

import functools
from collections.abc import Sequence

from kiosk.common.english import template
from kiosk.common.errors import KioskError
from kiosk.messages.hearing import Expectation
from kiosk.voice.hearing.bigram_prior import BigramPrior
from kiosk.voice.hearing.language_model import FILLER, HAILS, LanguageModel
from kiosk.voice.hearing.lexicon import Lexicon, Words
from kiosk.voice.hearing.recognizer import UNKNOWN, Decoder, Recognizer

TALK_WEIGHT = 4  # how much likelier talk is, after the wake word, than any one command
HAILED = 20  # one call in so many has "hey" before it
CALL_WEIGHT = 40  # how much likelier an interruption is than an everyday word


def wake_words(setting: str, recognizer: Recognizer) -> Words:
    words = tuple(setting.casefold().split())
    if not recognizer.knows(" ".join(words)):
        raise KioskError(
            f"The voice model does not know the wake word '{setting}': "
            "set voice.wake_word to an ordinary English word."
        )
    return words


class Grammar:
    """The phrases of one moment.

    With `open_answers`, answers need no wake word. With `open_commands`, nothing does.
    """

    def __init__(
        self,
        recognizer: Recognizer,
        wake: Words,
        sentences: LanguageModel,
        expectation: Expectation,
        open_answers: bool,
        open_commands: bool,
    ) -> None:
        self._recognizer = recognizer
        self.wake = wake
        self.expectation = expectation
        self.open_answers = open_answers
        self.open_commands = open_commands
        self.sentences = sentences
        said = {*" ".join((*expectation.commands, *expectation.answers)).split()}
        # A word that the model lacks is somebody's name, though it may be only a suggested one.
        strange = sorted(word for word in said if not recognizer.knows(word))
        names = dict.fromkeys((*(word for word in sentences.named if word in said), *strange))
        ordinary = sentences.ordinary | said.difference(names)
        self._lexicon = Lexicon(recognizer.knows, names, ordinary)
        self.answers = self._known(expectation.answers)
        self.phrases = self.answers | self._known(expectation.commands)
        self.open_ended = self._known(expectation.open_ended)
        self.bare = self.phrases if open_commands else self.answers if open_answers else set()
        self.longest = max(map(len, self.phrases), default=0)
        self._beginnings = {words[:n] for words in self.phrases for n in range(len(words))}

    def wakes_in(self, words: Words) -> list[slice]:
        """Each place where the wake word is, with any "hey" before it, in order."""
        size = len(self.wake)
        starts = (at for at in range(len(words)) if words[at : at + size] == self.wake)
        return [slice(at - (at > 0 and words[at - 1] in HAILS), at + size) for at in starts]

    def after_wake(self, words: Words) -> Words | None:
        """What follows the first wake word, or None if there is none."""
        wakes = self.wakes_in(words)
        return words[wakes[0].stop :] if wakes else None

    def has_wake(self, words: Words) -> bool:
        """For the filler decoder, which hears "arbiter, is" as "arbiters"."""
        heard, wake = f" {' '.join(words)} ", " ".join(self.wake)
        return f" {wake} " in heard or f" {wake}s " in heard

    def meaning(self, phrase: str) -> str:
        """The same for all phrases that do the same."""
        return self.expectation.meaning(phrase)

    def may_go_on(self, words: Words) -> bool:
        """Whether these words begin a longer phrase."""
        return words in self._beginnings

    @property
    def decoder(self) -> Decoder:
        return self._recognizer.for_phrases(self._lines, lexicon=self._lexicon)

    @property
    def filler_decoder(self) -> Decoder:
        """Hears the same words, and everyday ones, in any order."""
        return self._recognizer.for_phrases(self._loose_words, 1, self._lexicon)

    @property
    def interruption_decoder(self) -> Decoder:
        """It has no unknown word, which would swallow a call with the speech around it."""
        calls = [
            " ".join(self.wake + words) for words in self._known(self.expectation.interruptions)
        ]
        others = filter(self._recognizer.knows, (*self.wake, *FILLER))
        return self._recognizer.for_phrases((*sorted(calls) * CALL_WEIGHT, *others))

    @property
    def transcriber(self) -> Decoder:
        return self._recognizer.for_any_speech()

    @functools.cached_property
    def decoders_odds(self) -> BigramPrior:
        return BigramPrior(self._lines)

    @functools.cached_property
    def filler_odds(self) -> BigramPrior:
        return BigramPrior(self._loose_words)

    @functools.cached_property
    def _lines(self) -> tuple[str, ...]:
        lines = [self.wake + words for words in (*self.phrases, (), *[(UNKNOWN,)] * TALK_WEIGHT)]
        lines += [(hail, *self.wake) for hail in HAILS] * max(len(self.phrases) // HAILED, 1)
        lines += self.bare
        if self.open_answers:
            # An answer is as likely as all the commands together.
            lines += [*self.answers] * (len(self.phrases) // max(len(self.answers), 1))
        return (*sorted(" ".join(words) for words in lines), UNKNOWN)

    @functools.cached_property
    def _loose_words(self) -> tuple[str, ...]:
        ours = {word for words in (self.wake, HAILS, *self.phrases) for word in words}
        near = {word + ending for word in ours for ending in ("s", "d", "ed", "ing")}
        words = [*ours.union(near, FILLER), *template("filler", "commonest").split() * 8]
        return (*sorted(filter(self._lexicon.can_say, words)), UNKNOWN)

    def _known(self, phrases: Sequence[str]) -> set[Words]:
        """Vosk would drop an unknown name from its phrase, and leave a different command."""
        return {tuple(phrase.split()) for phrase in phrases if self._lexicon.can_say(phrase)}
