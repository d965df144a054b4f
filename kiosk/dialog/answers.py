"""Matching words to the open question, and the phrases that would answer it."""

from collections.abc import Callable
from itertools import product

from kiosk.dialog.turn import Ask
from kiosk.messages.reply import Choice, Question
from kiosk.rules import FACES
from kiosk.words import capital, key, listing, number, numbered, sentences, spoken

MOST_READ_ALOUD = 12
_MOST_DICE_SAID = 3
_FACE_WORDS = {number(face): face for face in FACES}
_FILLER = {"i", "rolled", "got", "a", "and"}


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
            for words in filter(None, map(spoken, (choice.label, choice.typed, *choice.words))):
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


def _named_by_players(choice: Choice, words: str) -> bool:
    return choice.typed != choice.value or spoken(choice.value) != words


def match(question: Question, words: str, reserved: Callable[[str], bool]) -> str | None:
    """The value that these words choose, if they choose one."""
    wanted = key(words)
    if question.kind == "text" and words.strip().isdecimal():
        wanted = f"number {wanted}"
    return next(
        (v for p, v in answer_phrases(question, reserved).items() if key(p) == wanted), None
    )


def faces(words: str) -> list[int]:
    """The dice in "3 5 1", "351" or "I rolled a three and a five". Empty if it is not that."""
    spaced = "".join(f" {c} " if c.isdecimal() else c for c in words)
    named = [word for word in spoken(spaced).split() if word not in _FILLER]
    return [_FACE_WORDS[word] for word in named] if set(named) <= _FACE_WORDS.keys() else []


def read_out(ask: Ask, terse: bool) -> str:
    """The question as it is spoken."""
    question = ask.question
    labels = [choice.label for choice in question.choices]
    choices = ""
    if ask.aloud == "numbers":
        choices = numbered((n, each.label) for n, each in question.numbered[:MOST_READ_ALOUD])
        if len(labels) > MOST_READ_ALOUD:
            choices += " Say read choices for the rest."
    elif ask.aloud == "labels" and not terse:
        choices = capital(listing(labels, "or")) + "?"
    return sentences(ask.complaint, ask.preface, question.prompt, choices)


READ_BACK = Question(
    "read back",
    "Keep it, try again, or add to it?",
    choices=(
        Choice("yes", "Keep it", words=("keep",)),
        Choice("retry", "Try again", words=("no",)),
        Choice("add", "Add to it", words=("add more",)),
    ),
    default="yes",
)


def which(phrases: list[str]) -> Question:
    """The kiosk is not sure what it heard."""
    if len(phrases) == 1:
        choices = [Choice(phrases[0], "Yes"), Choice("-", "No")]
    else:
        choices = [*(Choice(each, capital(each)) for each in phrases), Choice("-", "Neither")]
    return Question(
        "which", f"Did you say {listing(phrases, 'or')}?", "choice", tuple(choices), "-"
    )


def _numbered(question: Question) -> bool:
    """A stray "one" must never count as a yes."""
    return [choice.label for choice in question.choices] != ["Yes", "No"]
