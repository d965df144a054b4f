"""Kinds of slot: fixed words, numbers, names and things known by their words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from kiosk.parsing.sentence import Sentence, Words, plain_words
from kiosk.parsing.templates import FREE_WORD, Found, Slot, Template
from kiosk.words import number

UNCLEAR = "?"  # a value that no question accepts, so the form asks
# Costs of loose readings. Each is less than taking the words as free text.
SYNONYM, PART_OF_NAME, BY_SOUND = 0.01, 0.1, 0.6

_SMALL_WORDS = frozenset(
    plain_words(
        "a an the my our his her their your of to in on at for with and or is are was were it that"
        " this who what why how about from by thing one business whole mystery question matter"
    )
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_PLACES = {word: n for n, word in enumerate(ORDINALS, 1)}
_FACES = {number(face): str(face) for face in range(1, 7)}
_PLURALS = {f"{word}es" if word == "six" else f"{word}s": face for word, face in _FACES.items()}
_NUMBERS = {plain_words(number(value)): value for value in range(100)}


class Choices:
    """A fixed set of values. Each has exact phrases, and may have a template of looser ones."""

    def __init__(
        self,
        exact: Iterable[str] | Mapping[str, str],
        loose: Mapping[str, str] | None = None,
        rules: Mapping[str, str] | None = None,
    ) -> None:
        self._exact = dict(exact) if isinstance(exact, Mapping) else {e: e for e in exact}
        self._loose, self._rules = loose or {}, rules

    def phrases(self) -> Mapping[str, str]:
        return self._exact

    def read_exactly(self, sentence: Sentence, at: int) -> Iterator[Found]:
        for words, value in self._exact_words:
            if sentence.words[at : at + len(words)] == words:
                yield Found(at + len(words), value)

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        yield from self.read_exactly(sentence, at)
        for template, value in self._templates.get(sentence.words[at], ()):
            yield from (Found(m.end, value, SYNONYM) for m in template.matches(sentence, at, {}))

    @cached_property
    def _exact_words(self) -> list[tuple[Words, str]]:
        return [(words, v) for said, v in self._exact.items() if (words := plain_words(said))]

    @cached_property
    def _templates(self) -> dict[str, list[tuple[Template, str]]]:
        by_first_word = defaultdict(list)
        for value, text in self._loose.items():
            template = Template(text, self._rules)
            for word in template.first_words():
                by_first_word[word].append((template, value))
        return by_first_word


class Number:
    """A whole number under ten thousand, in words or digits."""

    def __init__(self, *usual: int) -> None:
        """`usual` are the ones that the listener is told of."""
        self._phrases = {" ".join(plain_words(str(each))): str(each) for each in usual}

    def phrases(self) -> Mapping[str, str]:
        return self._phrases

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        return (Found(end, str(value)) for end, value in read_number(sentence.words, at))


def read_number(
    words: Words, at: int, scales: Words = ("thousand", "hundred")
) -> Iterator[tuple[int, int]]:
    """Each number that starts here, with where it ends."""
    for end in range(at + 1, min(at + 2, len(words)) + 1):
        value = _NUMBERS.get(words[at:end])
        if value is not None:
            yield end, value
        value = 1 if words[at:end] == ("a",) else value
        if value and words[end : end + 1] in [(scale,) for scale in scales]:
            value *= 1000 if words[end] == "thousand" else 100
            yield end + 1, value
            rest = end + 1 + (words[end + 1 : end + 2] == ("and",))
            smaller = scales[scales.index(words[end]) + 1 :]
            yield from ((last, value + more) for last, more in read_number(words, rest, smaller))


class Starting:
    """Any words that begin in a given way. The beginning is kept, as in "I need the ledger"."""

    def __init__(self, beginning: str) -> None:
        self._beginning = beginning

    @cached_property
    def _template(self) -> Template:
        return Template(self._beginning)

    def phrases(self) -> Mapping[str, str]:
        return {}

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        for begun in self._template.matches(sentence, at, {}):
            for end in range(begun.end + 1, len(sentence) + 1):
                yield Found(end, sentence.typed(at, end), FREE_WORD * (end - begun.end))


class Subject:
    """A few words that name something, but not one of the speaker's own things."""

    def phrases(self) -> Mapping[str, str]:
        return {}

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        for end in range(at + 1, min(at + 6, len(sentence)) + 1):
            if sentence.words[end - 1] in ("my", "our", "i", "we", "you", "your", "me", "again"):
                return
            yield Found(end, sentence.typed(at, end), FREE_WORD * (end - at))


class Faces:
    """Dice that a player has rolled: "a four and a two", "double six" or "351"."""

    def phrases(self) -> Mapping[str, str]:
        return _FACES

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        faces: list[str] = []
        while at < len(sentence):
            word, following = (*sentence.words[at : at + 2], "")[:2]
            times = {"double": "2", "triple": "3"}.get(word) or _FACES.get(word)
            plural = _PLURALS.get(following) or (word.endswith("le") and _FACES.get(following))
            if times and plural:
                faces, at = faces + [plural] * int(times), at + 1
            elif word in _FACES:
                faces.append(_FACES[word])
            elif word not in ("a", "and"):
                return
            at += 1
            if faces and word not in ("a", "and"):
                yield Found(at, " ".join(faces))


class NewName:
    """A name that is not known yet: up to four words, short of whatever is said next."""

    _NEXT = frozenset(("and", "who", "he", "she", "they", "at", "in", "on", "is", "but", "a", "to"))

    def phrases(self) -> Mapping[str, str]:
        return {}

    def read(self, sentence: Sentence, at: int) -> Iterator[Found]:
        if sentence.words[at] in ("his", "her", "their", "my", "your", "with", "up", "someone"):
            return
        for end in range(at + 1, min(at + 4, len(sentence)) + 1):
            if sentence.words[end - 1] in self._NEXT or end - 1 in sentence.pauses - {at}:
                return
            yield Found(end, sentence.typed(at, end).rstrip(".!"), FREE_WORD * (end - at) * 0.9)


class Named(NamedTuple):
    """Something that players have named, the answer that picks it, and its number."""

    name: str
    value: str
    number: int = 0


class Names:
    """Matches a whole name, a part that belongs to one name alone, or a part by its sound."""

    def __init__(self, noun: str, things: tuple[Named, ...]) -> None:
        """With `noun`, a thing also answers to its number, as in "person two"."""
        self._noun, self._things = noun, things
        # The first of two namesakes has the name; the other has its number.
        self._whole = {plain_words(each.name): each.value for each in reversed(things)}
        self._longest = max(map(len, self._whole), default=0)
        self._numbered = {each.number: each.value for each in things if each.number}

    def phrases(self) -> Mapping[str, str]:
        numbers = {f"{self._noun} {number(n)}".strip(): v for n, v in self._numbered.items()}
        return {each.name: each.value for each in reversed(self._things)} | numbers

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
        for words, value in ((plain_words(each.name), each.value) for each in self._things):
            for start in range(len(words)):
                for end in range(start + 1, len(words) + 1):
                    part = words[start:end]
                    if not (_SMALL_WORDS & {part[0], part[-1]} or part in _NUMBERS):
                        parts[part].add(value)
        return parts

    @cached_property
    def _sounds(self) -> dict[str, list[Words]]:
        sounds = defaultdict(list)
        for part in self._parts:
            sounds[_sound(part)].append(part)
        return sounds

    def _sounding_like(self, words: Words) -> set[str]:
        import jellyfish

        said = "".join(words)
        if len(said) < 3 or not self._things or _SMALL_WORDS & set(words):
            return set()
        # The code ignores vowels, so the spelling must be close too: Marra is Mara, but not More.
        alike = self._sounds.get(_sound(words), ())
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
        for each in self._things:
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
def names(noun: str, things: tuple[Named, ...], kind: type[Names] = Names) -> Names:
    """Indexing 300 names takes longer than a turn, so it is done only when they change."""
    return kind(noun, things)


def _only(values: set[str]) -> str:
    return next(iter(values)) if len(values) == 1 else UNCLEAR


@lru_cache(maxsize=2048)
def _sound(words: Words) -> str:
    import jellyfish  # here, since a whole name never needs it

    return jellyfish.metaphone("".join(words)).lstrip("AEIOU")


def _stem(word: str) -> str:
    return word.replace("our", "or").removesuffix("s").removesuffix("ed").removesuffix("ing")[:5]
