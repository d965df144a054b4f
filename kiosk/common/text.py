"""A player's text: its limits, its cleaning, and when two phrases are the same."""

import re
import unicodedata
from functools import lru_cache

from kiosk.common.english import section
from kiosk.common.wording import number

NAME_LIMIT = 60
SEALED_LIMIT = 240
TEXT_LIMIT = 500
NOTE_LIMIT = 4000

_SPELLINGS = section("spellings")
_VERBS = section("verbs")["declared"]
_STEMS = {verb + ("es" if verb.endswith("s") else "s"): verb for verb in _VERBS.split()}


@lru_cache(maxsize=8192)
def spoken(text: str) -> str:
    """Lower-case words with no punctuation but apostrophes, and with small numbers spelt."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    # Combining marks are kept, since some scripts write their vowels with them.
    kept = (c if c == "'" or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    words = filter(None, (word.strip("'") for word in "".join(kept).split()))
    return " ".join(
        number(int(word)) if word.isdecimal() and len(word) < 3 else _SPELLINGS.get(word, word)
        for word in words
    )


@lru_cache(maxsize=8192)
def key(text: str) -> str:
    """What two phrases share when only case, punctuation or a verb's ending differ."""
    return " ".join(_STEMS.get(word, word) for word in spoken(text).replace("'", "").split())


def clean_lines(text: str) -> str:
    """As `clean`, but with the line breaks that were typed."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(clean, text.splitlines()))).strip()


def clean(text: str) -> str:
    """One line of a user's text, with control characters as spaces."""
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)
    text = re.sub("[\x00-\x1f\x7f-\x9f\ufeff]", " ", text)
    return " ".join(unicodedata.normalize("NFC", text).split())
