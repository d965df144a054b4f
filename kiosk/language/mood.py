"""Whether a sentence orders, asks or tells, and whether what it tells is so."""

from collections.abc import Iterable
from typing import Literal

from kiosk.common.english import template, word_list
from kiosk.language import courtesy
from kiosk.language.sentence import Sentence, plain_words

# A wish, as "I need to rest" is, may be a request or a part of the story.
Mood = Literal["order", "wish", "question", "statement"]
_ORDERS = word_list("mood", "orders")
_OPENING = 4  # words, among which a statement has its subject and its verb
_BEFORE_WHAT = {(word,) for word in word_list("questions", "prepositions")}


def mood(sentence: Sentence) -> Mood:
    first = _first(sentence)
    lead = sentence.words[first : max(courtesy.starts(sentence), default=0)]
    words = set(sentence.words)
    if lead and lead[0] in word_list("verbs", "auxiliary"):
        return "order"  # "could you"
    if opens_as_question(sentence) or sentence.text.rstrip("!").endswith("?"):
        return "question"
    if "please" in words or sentence.words[first] in _ORDERS or _orders_later(sentence):
        return "order"
    # With no subject, words about the game ask for something: "short rest", "scene over".
    opening = sentence.typed(first, first + 1)
    unsubjected = sentence.words[first] not in word_list("mood", "subjects") | word_list(
        "mood", "not_so"
    )
    if sentence.words[first : first + 2] == ("you", "can") or (
        unsubjected
        and is_about_play(sentence)
        and (opening.islower() or sentence.words[first] in word_list("mood", "of_play"))
    ):
        return "order"
    return "wish" if lead else "statement"


def _orders_later(sentence: Sentence) -> bool:
    """As "that was filler, cut the scene" does. "I kneel, say a prayer and wait" does not."""
    joints = {at + 1 for at, word in enumerate(sentence.words) if word in ("so", "but")}
    for at in sorted(sentence.pauses | joints) if _has(sentence, "of_play") else ():
        starts = courtesy.after(
            f"{courtesy.INTERJECTIONS}|let (us|me)|(can|could) you", sentence, at
        )
        if any(word in _ORDERS for each in starts for word in sentence.words[each : each + 1]):
            return not is_conditional(sentence)
    return False


def opens_as_question(sentence: Sentence) -> bool:
    verb, subject = (*sentence.words[_first(sentence) :], "")[:2]
    if verb in word_list("questions", "not_yes_or_no"):
        # "When the bell rings, we run" and "What changed is…" ask nothing.
        told = subject in word_list("mood", "subjects") and verb in ("when", "where", "what", "how")
        cleft = (
            verb == "what"
            and subject not in word_list("verbs", "auxiliary")
            and "is" in sentence.words[2:4]
        )
        return not told and not ((cleft or sentence.pauses) and sentence.text.endswith("."))
    return verb in word_list("verbs", "auxiliary") and subject not in word_list(
        "questions", "orders"
    ) | {"not"}


def is_open_question(sentence: Sentence) -> bool:
    starts = (
        max(courtesy.after(courtesy.INTERJECTIONS, sentence, at)) for at, _ in sentence.clauses()
    )
    # "On what date", "with whom".
    starts = (at + (sentence.words[at:][:1] in _BEFORE_WHAT) for at in starts)
    openers = {word for at in starts for word in sentence.words[at : at + 1]}
    return bool(openers & word_list("questions", "not_yes_or_no"))


def is_quotation(sentence: Sentence) -> bool:
    return sentence.text[:1] in '"“'


def is_so(sentence: Sentence, loose: Iterable[str] | None = None) -> bool:
    """False if a statement is denied, wished, feared, conditional, past or someone else's.

    With `loose`, only those words are in doubt, since a template has read the rest.
    """
    words = sentence.words[_first(sentence) :]
    doubtful = set(words)
    if loose is not None:
        doubtful = set(words[:_OPENING]) & {word for each in loose for word in plain_words(each)}
    return not doubtful & word_list("mood", "not_so")


def is_conditional(sentence: Sentence) -> bool:
    return sentence.words[_first(sentence)] in word_list("mood", "conditions")


def is_put_off(sentence: Sentence) -> bool:
    return _has(sentence, "put_off")


def is_about_play(sentence: Sentence) -> bool:
    """Whether it speaks of the game or the kiosk, as the story itself seldom does."""
    return _has(sentence, "of_play")


def has_game_words(sentence: Sentence) -> bool:
    return _has(sentence, "game_words")


def is_aside(sentence: Sentence) -> bool:
    """As "Ouch" and "Okay, great" are, which belong in no journal."""
    reactions = f"{courtesy.INTERJECTIONS}|{template('mood', 'reactions')}"
    return len(sentence) in courtesy.after(reactions, sentence)


def _has(sentence: Sentence, words: str) -> bool:
    return not word_list("mood", words).isdisjoint(sentence.words)


def _first(sentence: Sentence) -> int:
    return min(max(courtesy.after(courtesy.INTERJECTIONS, sentence)), len(sentence) - 1)
