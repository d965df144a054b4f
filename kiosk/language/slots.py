"""Kinds of slot: fixed words, numbers and dice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from kiosk.common.wording import number
from kiosk.language.sentence import Sentence, Words, plain_words
from kiosk.language.templates import FREE_WORD, Found, Template

UNCLEAR = "?"  # a value that no question accepts, so the form asks
# Costs of loose readings. Each is less than taking the words as free text.
SYNONYM, PART_OF_NAME, BY_SOUND = 0.01, 0.1, 0.6

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_FACES = {number(face): str(face) for face in range(1, 7)}
_PLURALS = {f"{word}es" if word == "six" else f"{word}s": face for word, face in _FACES.items()}
NUMBERS = {plain_words(number(value)): value for value in range(100)}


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

    def synonyms(self) -> list[Template]:
        return list(dict.fromkeys(t for each in self._templates.values() for t, _ in each))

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
        value = NUMBERS.get(words[at:end])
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
                # Its beginning is good evidence, so each further word costs less than a free one.
                yield Found(end, sentence.typed(at, end), FREE_WORD * (0.5 + (end - begun.end) / 2))


class FewWords:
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
