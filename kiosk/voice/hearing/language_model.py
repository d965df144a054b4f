"""The sampled sentences, with the campaign's names filled in, as Vosk's bigram model."""

import itertools
import random
import re
from collections import Counter

from kiosk.common.english import template
from kiosk.common.text import spoken
from kiosk.messages.hearing import FREE_WORDS, Expectation, SentenceSample
from kiosk.voice.hearing.lexicon import Lexicon, Words
from kiosk.voice.hearing.recognizer import UNKNOWN, Decoder, Recognizer

# A yes-or-no question starts with one of these.
OPENERS = tuple(template("verbs", "auxiliary").split())
FILLER = tuple(template("filler", "words").split())
WOKEN_SHARE = 3  # one line in this many has the wake word: with more, any word is heard as it
NAME_WEIGHT = 6  # how much likelier a name is than an everyday word, where neither is expected
RARELY_LAST = 0.04  # a word that ends fewer of its sentences than this leaves one unfinished
_FREE_SHAPES = ("the _", "the _", "a _", "my _", "_ the _", "the _ _", "_", "_ _", UNKNOWN)
HAILS = tuple(template("addressing", "hails").split())


class LanguageModel:
    """Hears sentences. It lasts from turn to turn, until the names change."""

    def __init__(
        self, recognizer: Recognizer, wake: Words, sample: SentenceSample, now: Expectation
    ) -> None:
        self._recognizer, self._sample = recognizer, sample
        self.names, self.has_sample = now.names, bool(sample.lines)
        self.ordinary = {word for line in sample.lines for word in line.split()}
        self.ordinary.update(FILLER, wake)
        names = {slot: [spoken(name) for name in each] for slot, each in now.names.items()}
        words = [word for each in names.values() for name in each for word in name.split()]
        self.named = tuple(dict.fromkeys(words))
        self._lexicon = Lexicon(recognizer.knows, self.named, self.ordinary)
        chance = random.Random(0)
        filled = [_filled(line, names, chance) for line in sample.lines]
        called = " ".join(wake)
        lines = [line if n % WOKEN_SHARE else f"{called} {line}" for n, line in enumerate(filled)]
        lines += [f"{hail} {called} {line}" for hail in HAILS for line in filled[::100]]
        lines += [*FILLER, *self.named * NAME_WEIGHT, UNKNOWN]
        said = {w: w if self._lexicon.can_say(w) else UNKNOWN for w in {*" ".join(lines).split()}}
        self._lines = tuple(" ".join(map(said.__getitem__, line.split())) for line in lines if line)
        rows = [line.split() for line in filled if line]
        self._uses = Counter(itertools.chain.from_iterable(rows))
        self._endings = Counter(row[-1] for row in rows)

    @property
    def decoder(self) -> Decoder:
        return self._recognizer.for_phrases(self._lines, lexicon=self._lexicon)

    def is_unfinished(self, words: Words) -> bool:
        """Whether it stops at a word such as "the" or "with"."""
        uses = self._uses[words[-1]]
        return uses * RARELY_LAST > 1 and self._endings[words[-1]] < uses * RARELY_LAST

    def awaits_odds(self, words: Words) -> bool:
        """Whether it is a yes-or-no question whose odds may yet come."""
        asks = len(words) > 2 and words[0] in OPENERS and words[1] not in ("you", "a", "an")
        if (
            not asks
            or not self._sample.odds
            or (words[0] in ("can", "could") and words[2] in ("have", "get"))
        ):
            return False
        text = " ".join(words)
        return not any(text.endswith(f" {odds}") for odds in self._sample.odds)


def _filled(line: str, names: dict[str, list[str]], chance: random.Random) -> str:
    def fill(slot: re.Match[str]) -> str:
        if slot[0] != FREE_WORDS and (known := names.get(slot[1])):
            name = chance.choice(known)
            # People are often called by one part of their name.
            return chance.choice((name, *name.split()[:1], *name.split()[-1:]))
        shape = chance.choice(_FREE_SHAPES)
        return re.sub("_", lambda _: chance.choice(FILLER), shape)

    return re.sub(r"\{([^}]*)\}", fill, line) if "{" in line else line
