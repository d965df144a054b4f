"""Slots for what players have named: people, characters, tables and threads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from kiosk.common.english import word_list
from kiosk.common.wording import number
from kiosk.language.sentence import Sentence, Words, plain_words
from kiosk.language.slots import (
    BY_SOUND,
    NUMBERS,
    ORDINALS,
    PART_OF_NAME,
    SYNONYM,
    Choices,
    read_number,
)
from kiosk.language.templates import FREE_WORD, Found, Slot
from kiosk.messages.request import UNCLEAR

_SMALL_WORDS = word_list("small", "in_names")
_PLACES = {word: n for n, word in enumerate(ORDINALS, 1)}


class NewName:
    """A name that is not known yet: up to four words, short of whatever is said next."""

    def phrases(self) -> Mapping[str, str]:
        return {}

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        if sentence.words[at] in word_list("small", "before_no_name"):
            return
        for end in range(at + 1, min(at + 4, len(sentence)) + 1):
            if sentence.words[end - 1] in word_list(
                "small", "after_a_name"
            ) or end - 1 in sentence.pauses - {at}:
                return
            yield Found(end, sentence.typed(at, end).rstrip(".!"), FREE_WORD * (end - at) * 0.9)


class Capitalised:
    """A few words that open with a capital, and so with a name: "Voss and two dockhands"."""

    def phrases(self) -> Mapping[str, str]:
        return {}

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        if sentence.words[at] in word_list("mood", "subjects") | word_list("mood", "not_so"):
            return
        for end in range(at + 1, min(at + 6, len(sentence)) + 1):
            words = sentence.typed(at, end).rstrip(".!")
            if not words[:1].isupper() or end - 1 in sentence.pauses - {at}:
                return
            yield Found(end, words, FREE_WORD * (end - at) * 0.9)


class Named(NamedTuple):
    """Something that players have named, the answer that picks it, and its number."""

    name: str
    value: str
    number: int = 0


class Names:
    """Matches a whole name, a part that belongs to one name alone, or a part by its sound."""

    def __init__(self, noun: str, things: tuple[Named, ...]) -> None:
        """With `noun`, a thing also answers to its number, as in "person two"."""
        self._noun, self.things = noun, things
        # The first of two namesakes has the name; the other has its number.
        self._whole = {plain_words(each.name): each.value for each in reversed(things)}
        self._longest = max(map(len, self._whole), default=0)
        self._numbered = {each.number: each.value for each in things if each.number}

    def phrases(self) -> Mapping[str, str]:
        return self._phrases

    @cached_property
    def _phrases(self) -> dict[str, str]:
        numbers = {f"{self._noun} {number(n)}".strip(): v for n, v in self._numbered.items()}
        return {each.name: each.value for each in reversed(self.things)} | numbers

    def read_exactly(self, sentence: Sentence, at: int) -> Iterator[Found]:
        words = sentence.words
        yield from self._by_number(words, at)
        for end in range(at + 1, min(at + self._longest, len(words)) + 1):
            if value := self._whole.get(words[at:end]):
                yield Found(end, value)

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        yield from self.read_exactly(sentence, at)
        words = sentence.words
        start = at + (words[at] == "the")
        for end in range(start + 1, min(start + self._longest, len(words)) + 1):
            if values := self._parts.get(words[start:end]):
                yield Found(end, _only(values), PART_OF_NAME)
            elif values := self._sounding_like(words[start:end]):
                yield Found(end, _only(values), BY_SOUND)
        yield from self._by_place(words, start)
        for end in range(start + 1, min(start + self._longest + 1, len(words))):
            if words[end] == "one" and (*words[start:end], "two") in self._whole:
                yield Found(end + 1, self._whole.get(words[start:end], UNCLEAR), SYNONYM)

    def _by_place(self, words: Words, at: int) -> Iterator[Found]:
        """Of Thug and Thug 2, "first thug" and "second thug"."""
        place = _PLACES.get(words[at]) if at < len(words) else None
        for end in range(at + 2, min(at + self._longest, len(words)) + 1) if place else ():
            name = words[at + 1 : end] + (plain_words(str(place)) if place != 1 else ())
            if value := self._whole.get(name) or self._whole.get(("the", *name)):
                yield Found(end, value, SYNONYM)

    def _by_number(self, words: Words, at: int) -> Iterator[Found]:
        if self._noun and words[at] != self._noun:
            return
        start = at + bool(self._noun)
        spelt = words[start : start + 1] == ("number",)
        for end, n in read_number(words, start + spelt):
            if n in self._numbered:
                yield Found(end, self._numbered[n], SYNONYM * spelt)

    @cached_property
    def _parts(self) -> dict[Words, set[str]]:
        parts = defaultdict(set)
        for each in self.things:
            for part in _parts_of(each.name):
                parts[part].add(each.value)
        return parts

    @cached_property
    def _sounds(self) -> dict[str, list[Words]]:
        sounds = defaultdict(list)
        for part in self._parts:
            sounds[sound(part)].append(part)
        return sounds

    def _sounding_like(self, words: Words) -> set[str]:
        import jellyfish

        said = "".join(words)
        if len(said) < 3 or not self.things or _SMALL_WORDS & set(words):
            return set()
        # The code ignores vowels, so the spelling must be close too: Marra is Mara, but not More.
        alike = self._sounds.get(sound(words), ())
        close = [p for p in alike if jellyfish.jaro_winkler_similarity(said, "".join(p)) >= 0.77]
        return {value for part in close for value in self._parts[part]}


class Topics(Names):
    """Things such as threads, which are called by some of their words, in any order."""

    def phrases(self) -> Mapping[str, str]:
        return {f"{self._noun} {number(n)}".strip(): v for n, v in self._numbered.items()}

    def read_exactly(self, sentence: Sentence, at: int) -> Iterator[Found]:
        return self._by_number(sentence.words, at)

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        yield from self._by_number(sentence.words, at)
        if (place := _PLACES.get(sentence.words[at])) in self._numbered:
            yield Found(at + 1, self._numbered[place], SYNONYM)
        shared: set[str] | None = None
        known = strange = 0
        for end, word in enumerate(sentence.words[at : at + 20], at + 1):
            if holders := self._holders.get(_stem(word)):
                shared, known = holders if shared is None else shared & holders, known + 1
            elif word not in _SMALL_WORDS:
                strange += 1
            if shared and strange <= known:
                yield Found(end, _only(shared), PART_OF_NAME + BY_SOUND * strange)

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        holders = defaultdict(set)
        for each in self.things:
            for word in set(plain_words(each.name)) - _SMALL_WORDS:
                holders[_stem(word)].add(each.value)
        return holders


class Exactly:
    """A slot without its loose readings, which are slower to prepare."""

    def __init__(self, slot: Slot) -> None:
        self._slot = slot

    def phrases(self) -> Mapping[str, str]:
        return self._slot.phrases()

    def read(self, sentence: Sentence, at: int) -> Iterable[Found]:
        if isinstance(self._slot, Choices | Names):
            return self._slot.read_exactly(sentence, at)
        return self._slot.read(sentence, at)


@lru_cache(maxsize=16)
def names(
    noun: str, things: tuple[tuple[str, int | str, int], ...], kind: type[Names] = Names
) -> Names:
    """Indexing 300 names takes longer than a turn, so it is done only when they change.

    Each thing is its name, its id or other value, and its number.
    """
    named = (Named(name, f"#{v}" if isinstance(v, int) else v, n) for name, v, n in things)
    return kind(noun, tuple(named))


@lru_cache(maxsize=4096)
def _parts_of(name: str) -> tuple[Words, ...]:
    words = plain_words(name)
    runs = (words[start:end] for start, end in combinations(range(len(words) + 1), 2))
    return tuple(p for p in runs if not (_SMALL_WORDS & {p[0], p[-1]} or p in NUMBERS))


def _only(values: set[str]) -> str:
    return next(iter(values)) if len(values) == 1 else UNCLEAR


@lru_cache(maxsize=2048)
def sound(words: Words) -> str:
    import jellyfish  # here, since a whole name never needs it

    return jellyfish.metaphone("".join(words)).lstrip("AEIOUY").replace("Z", "S")


def _stem(word: str) -> str:
    return word.replace("our", "or").removesuffix("s").removesuffix("ed").removesuffix("ing")[:5]
