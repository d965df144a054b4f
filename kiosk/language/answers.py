"""Matching words to the open question, and the phrases that would answer it."""

from collections.abc import Callable
from itertools import product

from kiosk.common.english import template
from kiosk.common.text import TEXT_LIMIT, spoken
from kiosk.common.wording import number
from kiosk.dialog.command import Command
from kiosk.dialog.questions import GUESS
from kiosk.dialog.turn import Refusal
from kiosk.language import courtesy
from kiosk.language.matcher import Matcher
from kiosk.language.name_slots import Named, Topics, names
from kiosk.language.sentence import Sentence, plain_words
from kiosk.language.slots import ORDINALS, Choices, Faces, read_number
from kiosk.language.templates import Answers, Slot
from kiosk.messages.reply import Choice, Question
from kiosk.rules import FACES

_MOST_DICE_SAID = 3
_FACE_WORDS = {number(face): face for face in FACES}
_SHOWING = template("answers", "showing")
_PICKING = template("answers", "picking")
_YES_KIN, _NO_KIN = ("yes", "keep", "accept"), ("no", "decline", "refuse", "reject")


def answer_phrases(question: Question, reserved: Callable[[str], bool]) -> dict[str, str]:
    """Each way to say an answer, with the value that it gives.

    A name that players gave never takes `reserved` words from the kiosk. It still has its number.
    """
    if question.kind == "die":
        sizes = range(1, min(question.count, _MOST_DICE_SAID) + 1)
        throws = (throw for size in sizes for throw in product(_FACE_WORDS, repeat=size))
        return {" ".join(throw): " ".join(throw) for throw in throws}
    if question.kind == "secret":
        return {f"number {number(n)}": str(n) for n in range(1, question.count + 1)}
    phrases = {}
    if question.kind == "choice":
        # The first of two namesakes has the name; the other has its number.
        for choice in reversed(question.choices):
            for words in filter(None, map(spoken, _ways(question, choice))):
                if not (reserved(words) and _named_by_players(choice, words)):
                    phrases[words] = choice.value
    for n, choice in question.numbered:
        if question.kind == "text":
            phrases[f"suggestion {number(n)}"] = choice.value
        if _numbered(question):
            phrases[f"number {number(n)}"] = choice.value
            if question.kind == "choice":
                phrases[number(n)] = choice.value
    return phrases


def _ways(question: Question, choice: Choice) -> tuple[str, ...]:
    return choice.label, *((choice.typed,) * (question.key != GUESS)), *choice.words


def _named_by_players(choice: Choice, words: str) -> bool:
    return choice.typed != choice.value or spoken(choice.value) != words


def match(question: Question, words: str, reserved: Callable[[str], bool]) -> str | None:
    """The value that these words choose, if they are exactly one of its phrases."""
    wanted = plain_words(words[:TEXT_LIMIT])
    if question.kind == "text" and _is_number(words):
        wanted = ("number", *wanted)
    phrases = answer_phrases(question, lambda each: plain_words(each) == wanted and reserved(each))
    return next((value for said, value in phrases.items() if plain_words(said) == wanted), None)


def match_loosely(
    question: Question, words: str, matcher: Matcher, command: Command | None
) -> Answers:
    """A choice in a player's own words, with any later answers given in the same breath."""
    sentence = Sentence(words[:TEXT_LIMIT])
    said = {spoken(w): c.value for c in question.choices for w in (c.label, c.typed, *c.words)}
    if (agreed := courtesy.yes_or_no(sentence)) is not None:
        kin = _YES_KIN if agreed else _NO_KIN
        return next(({question.key: said[word]} for word in kin if word in said), {})
    if not _numbered(question):
        return {}
    start = max(
        at for at in courtesy.after(_PICKING, sentence, max(courtesy.starts(sentence), default=0))
    )
    choices = tuple(Named(c.label, c.value, n) for n, c in question.numbered)
    places = {w: c.value for w, c in zip(ORDINALS, question.choices, strict=False)}
    readers: list[Slot] = [Choices(said | places | {"last": question.choices[-1].value})]
    slots = matcher.slot_keys(command) if command else {}
    own = [name for name, keys in slots.items() if question.key in keys]
    readers += [matcher[name] for name in own]
    # Names, threads and candidates are told by a few of their words. "Not the bell" tells nothing.
    worded = any(each.value.lstrip("#").isdecimal() for each in question.choices)
    if worded and not courtesy.NEGATIONS & set(sentence.words):
        readers += [names("", choices), names("", choices, Topics)]
    values, ends = {each.value for each in question.choices}, courtesy.ends(sentence)
    # "Hard grey", when only the pool was asked for.
    whole = Sentence(f"{command.name} {words[:TEXT_LIMIT]}") if command else None
    for request in matcher.sentences(whole) if whole else ():
        if request.command is command and request.answers.get(question.key) in values:
            return dict(request.answers)
    for at, reader in product((start, 0) if start < len(sentence) else (), readers):
        for found in reader.read(sentence, at):
            if found.value in values and ends & courtesy.after(
                "one|odds|roll", sentence, found.end
            ):
                return {question.key: found.value}
    return {}


def is_quoted(words: str) -> bool:
    """Quotes around the whole answer keep it from being taken as a command or a number."""
    words = words.strip()
    return len(words) > 2 and words[0] == words[-1] == '"' and '"' not in words[1:-1]


def own_words(question: Question, words: str) -> str:
    """A typed line as the answer to a question that takes free words."""
    if is_quoted(words):
        return words.strip()[1:-1]
    if question.kind == "secret" and question.count and _is_number(words):
        return str(max(read_number(plain_words(words), 0))[1])
    if question.choices and _is_number(words):
        raise Refusal(
            f"The suggestions run from 1 to {len(question.choices)}. "
            "To give a number as your answer, type it in quotes."
        )
    return words


def _is_number(words: str) -> bool:
    said = plain_words(words[:40])
    return any(end == len(said) for end, _ in read_number(said, 0))


def faces(words: str) -> list[int]:
    """The dice in "3 5 1", "351" or "I rolled a three and a five". Empty if it is not that."""
    sentence = Sentence("".join(f" {c} " if c.isdecimal() else c for c in words[:TEXT_LIMIT]))
    start = max(courtesy.after(f"{courtesy.INTERJECTIONS}|{_SHOWING}", sentence))
    whole = [each.value for each in Faces().read(sentence, start) if each.end == len(sentence)]
    return [int(face) for value in whole for face in value.split()]


def _numbered(question: Question) -> bool:
    """A stray "one" must never count as a yes."""
    return [choice.label for choice in question.choices] != ["Yes", "No"]
