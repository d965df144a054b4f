"""Finding a request to write something that only the GM may read. In doubt, it is one."""

import re
from typing import NamedTuple

from kiosk.common.english import template, word_list
from kiosk.language.sentence import plain_words

_SECRET = template("secrecy", "secret")
_THING = template("secrecy", "thing")
_FOR_GM = template("secrecy", "for_gm")
_MARK = _FOR_GM + "|" + template("secrecy", "mark")
_LEAD = template("secrecy", "lead")
_GM = template("secrecy", "gm")
_WRITE = template("secrecy", "write")
_WAYS = (
    rf"(?:(?:the|my) (?={_GM}))?(?:{_SECRET})\W+(?:{_THING})\b",  # a secret note
    rf"(?:{_WRITE}) (?:{_FOR_GM}|secretly|privately|in secret|in private)\b",  # note for the GM
    rf"(?:{_MARK}),? (?:{_WRITE})\b",  # privately note
)
# These are slow to compile, so `re` is left to do it when they are first used.
_REQUEST = (
    r"(?i)(?:^\W*|(?<=[.!?;]) |(?:, ?| )(?=(?:and|then) )|(?P<joint>, ?))"
    rf"(?P<lead>(?:(?:{_LEAD})\W+){{0,9}})(?P<request>{'|'.join(_WAYS)})"
)
_CLAUSE = re.compile(r"[(\[]?(?:[^,.;:()\[\]–—!?-]|(?<=\S)[.-](?=\S)|(?<=\b[Mm])\.)+[,.;:)\]!]*")
_WORD = rf"(?i)\b(?:{_SECRET}|{_MARK})\b"
_HINT = (
    rf"(?i)\b(?:(?:{_SECRET})\W+(?:\w+\W+segment\W+)?(?:{_THING})|secretly|privately|{_FOR_GM})\b"
)


class SecretRequest(NamedTuple):
    """A line, cut where it asks for a secret to be written."""

    before: str
    kind: str  # "note", "thread", "want", "cant", "loophole" or "clock"
    rest: str


def secret_request(text: str) -> SecretRequest | None:
    for found in re.finditer(_REQUEST, text):
        rest = text[found.end() :]
        # "A secret note lies there" and "he left, secret note in hand" ask for nothing.
        doubtful = found["joint"] or found["lead"].strip().lower() in ("a", "an", "one", "another")
        if ":" in rest[:80] or not doubtful:
            named = re.search(
                r"thread|loose end|want|cant|loophole|clock", _plain(found["request"])
            )
            kind = named[0].replace("loose end", "thread") if named else "note"
            return SecretRequest(text[: found.start()], kind, rest)
    return None


def unmarked(text: str) -> str:
    """Without each clause that speaks only of secrecy, as "but keep it from the players" does."""
    kept = _CLAUSE.sub(lambda found: "" if _is_mark(found[0]) else found[0], text)
    return text if kept == text else " ".join(kept.split()).strip(" ,;:([–—-")


def marks(text: str) -> str:
    """The clauses that `unmarked` takes out."""
    return " ".join(filter(_is_mark, _CLAUSE.findall(text)))


def _is_mark(clause: str) -> bool:
    words = plain_words(clause[:200])
    about = set(words) <= word_list("secrecy", "about_secrecy") and words != ("gm",)
    return about and bool(re.search(_WORD, clause) or {"not", "players"} <= set(words))


def asks_to_write(text: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{_WRITE}|notes)\b", text))


def says_secret(text: str) -> bool:
    return bool(re.search(_WORD, text))


def may_be_secret(text: str) -> bool:
    """Whether a line must be kept off the screen, while it is typed or once it is heard."""
    return bool(re.search(_HINT, text) or secret_request(text) or unmarked(text) != text)


def _plain(words: str) -> str:
    return re.sub("['’]", "", words.lower())
