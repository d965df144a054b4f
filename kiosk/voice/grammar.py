"""What may be said now, in the words that the voice model knows."""

import functools
from collections.abc import Sequence

from kiosk.dialog.inputs import Expectation
from kiosk.dialog.table import canonical
from kiosk.errors import KioskError
from kiosk.voice import everyday
from kiosk.voice.recognizer import UNKNOWN, Decoder, Recognizer

# A question for the Oracle starts with one of these.
OPENERS = (
    *("is", "are", "am", "was", "were", "do", "does", "did", "has", "have", "had"),
    *("can", "could", "will", "would", "should"),
)

Words = tuple[str, ...]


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
        expectation: Expectation,
        open_answers: bool,
        open_commands: bool,
    ) -> None:
        self._recognizer = recognizer
        self.wake = wake
        self.expectation = expectation
        self.open_answers = open_answers
        self.open_commands = open_commands
        self.answers = self._known(expectation.answers)
        self.phrases = self.answers | self._known(expectation.commands)
        self.likelihoods = self._known(expectation.likelihoods)
        self.bare = self.phrases if open_commands else self.answers if open_answers else set()
        self.longest = max(map(len, self.phrases), default=0)
        self._beginnings = {words[:n] for words in self.phrases for n in range(len(words))}

    def after_wake(self, words: Sequence[str]) -> Words | None:
        """What follows the first wake word, or None if there is none."""
        size = len(self.wake)
        for start in range(len(words) - size + 1):
            if tuple(words[start : start + size]) == self.wake:
                return tuple(words[start + size :])
        return None

    def meaning(self, phrase: str) -> str:
        """The same for all phrases that do the same."""
        return canonical(phrase)

    def may_go_on(self, words: Words) -> bool:
        """Whether these words begin a longer phrase."""
        return words in self._beginnings

    def opens_question(self, words: Words) -> bool:
        return bool(self.likelihoods and words) and words[0] in OPENERS

    @functools.cached_property
    def decoder(self) -> Decoder:
        questions = {(opener, UNKNOWN) for opener in OPENERS if self.likelihoods}
        lines = [self.wake + words for words in (*self.phrases, *questions, ())]
        lines += [*self.bare, *(questions if self.open_commands else ())]
        lines += [(UNKNOWN, *words) for words in self.likelihoods] * 3
        return self._recognizer.for_phrases(sorted(" ".join(words) for words in lines))

    @functools.cached_property
    def doubter(self) -> Decoder:
        """Hears the same words, and everyday ones, in any order."""
        words = {word for words in (self.wake, *self.phrases, *self.likelihoods) for word in words}
        words.update(filter(self._recognizer.knows, everyday.WORDS))
        return self._recognizer.for_phrases(sorted(words), readings=1)

    @functools.cached_property
    def transcriber(self) -> Decoder:
        return self._recognizer.for_any_speech()

    def _known(self, phrases: Sequence[str]) -> set[Words]:
        """Vosk would drop an unknown name from its phrase, and leave a different command."""
        return {tuple(phrase.split()) for phrase in phrases if self._recognizer.knows(phrase)}
