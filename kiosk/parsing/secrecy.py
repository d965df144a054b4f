"""Finding a request to write something that only the GM may read. In doubt, it is one."""

import re
from typing import NamedTuple

_GM = r"(?:gm|dm|game ?master)"
_SECRET = rf"secret|hidden|private|confidential|{_GM}(?:['’]?s)?(?:[ -]only)?"
_THING = r"note|thread|loose end|want|can['’]?t|loophole|entry|reminder"
_FOR_GM = (
    rf"{_GM}(?:['’]s eyes)?[ -]only|(?:only |just )?(?:for|to) (?:the )?{_GM}(?:['’]s eyes)?"
    r"(?: only)?|for my eyes only|keep (?:it|this|that) (?:a )?(?:secret|hidden|private)"
    r"|do(?:n['’]?t| not) (?:tell|show) the (?:players|table|party)"
)
_MARK = rf"{_FOR_GM}|(?:in )?(?:secret|private)|secretly|privately|hidden|confidential"
_LEAD = (
    r"arbiter|hey|okay|ok|so|now|also|and|then|please|just|can|could|would|will|you|we|i|i['’]d"
    r"|want|need|like|to|let['’]?s|let|me|new|add|take|make|write|start|create|jot|down|an?"
    r"|another|one|more|quick"
)
_WRITE = r"(?:write|jot|take|put|note) (?:this |that |it )?down|note|remember|thread|loose end"
_WAYS = (
    rf"(?:{_SECRET})\W+(?:{_THING})\b",  # a secret note
    rf"(?:{_WRITE})\W+(?:(?:{_FOR_GM})\b|(?:{_MARK})(?=\s*(?:[,:;)\]–—]|- |that\b|$)))",
    rf"(?:{_MARK}),? (?:{_WRITE})\b",  # privately note
    rf"(?:{_MARK})[)\]]?(?=\s*:)",  # GM only:
)
_REQUEST = re.compile(
    r"(?:^\W*|(?<=[.!?;]) |(?P<joint>, ?| (?=(?:and|then) )))"
    rf"(?P<lead>(?:(?:{_LEAD})\W+){{0,9}})(?P<request>{'|'.join(_WAYS)})",
    re.IGNORECASE,
)
_TAGGED = re.compile(rf"(?:[,.;:–—-] ?(?:but )?(?:{_FOR_GM})|[(\[](?:{_MARK})[)\]])\W*$", re.I)
_WORD = re.compile(rf"\b(?:{_SECRET}|{_MARK})\b", re.IGNORECASE)
_HINT = re.compile(rf"\b(?:(?:{_SECRET})\W+(?:{_THING})|secretly|privately|{_FOR_GM})\b", re.I)


class SecretRequest(NamedTuple):
    """A line, cut where it asks for a secret to be written."""

    before: str
    kind: str  # "note", "thread", "want", "cant" or "loophole"
    rest: str


def secret_request(text: str) -> SecretRequest | None:
    for found in _REQUEST.finditer(text):
        rest = text[found.end() :]
        # "A secret note lies there" and "he left, secret note in hand" ask for nothing.
        doubtful = found["joint"] or found["lead"].strip().lower() in ("a", "an", "one", "another")
        if ":" in rest[:80] or not doubtful:
            named = re.search(r"thread|loose end|want|cant|loophole", _plain(found["request"]))
            kind = named[0].replace("loose end", "thread") if named else "note"
            return SecretRequest(text[: found.start()], kind, rest)
    return None


def untagged(text: str) -> str:
    """Without a closing "(secret)" or "GM only"."""
    return _TAGGED.sub("", text).strip()


def says_secret(text: str) -> bool:
    return bool(_WORD.search(text))


def may_be_secret(text: str) -> bool:
    """Whether a line must be kept off the screen, while it is typed or once it is heard."""
    return bool(_HINT.search(text) or secret_request(text) or _TAGGED.search(text))


def _plain(words: str) -> str:
    return re.sub("['’]", "", words.lower())
