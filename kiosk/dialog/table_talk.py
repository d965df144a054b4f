"""Telling "Arbiter was there when I signed" from "Arbiter, was there a witness?" by its grammar."""

from collections.abc import Collection

from kiosk.parsing.sentence import plain_words
from kiosk.words import is_inflected

_ADVERBS = ("only", "just", "never", "always", "still", "really", "also", "even", "and")
_PREPOSITIONS = ("of", "or", "in", "from", "again")
_NOT_VERBS = ("status", "stakes", "wounds", "threads", "notes", "settings")
_SINGULAR = ("is", "was", "has", "had", "does", "did", "will", "would", "can", "could", "should")
_SUBJECTS = ("i", "he", "she", "we", "they", "you", "anyone", "anybody")


def goes_on_from_a_noun(text: str, names: Collection[str]) -> bool:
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
