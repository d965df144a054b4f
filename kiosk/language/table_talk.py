"""Telling "Arbiter was there when I signed" from "Arbiter, was there a witness?" by its grammar."""

from collections.abc import Collection

from kiosk.common.english import word_list
from kiosk.language.sentence import plain_words

_ADVERBS = word_list("table_talk", "adverbs")
_PREPOSITIONS = word_list("table_talk", "prepositions")
_NOT_VERBS = word_list("table_talk", "not_verbs")
_SINGULAR = word_list("verbs", "auxiliary") - word_list("verbs", "plural")
_SUBJECTS = word_list("table_talk", "subjects")


def opens_like_a_remark(text: str, names: Collection[str]) -> bool:
    """Whether it opens as no request does, but as the rest of a remark might."""
    words = plain_words(text)
    first = next((word for word in words if word not in _ADVERBS), "")
    if first in (*_SINGULAR, *_NOT_VERBS) or any(first in plain_words(each) for each in names):
        return False
    return is_inflected(first) or first in _PREPOSITIONS


def may_be_a_statement(text: str) -> bool:
    """Whether the wake word could be the subject of this seeming question."""
    verb, after = (*plain_words(text), "", "")[:2]
    return verb in _SINGULAR and after not in _SUBJECTS


def is_inflected(word: str) -> bool:
    """Whether it ends as "rolls" and "rolled" do, and so gives no order."""
    ending = word.endswith(("s", "ed")) and not word.endswith(("ss", "'s", "eed"))
    return ending and word not in word_list("table_talk", "not_inflected")
