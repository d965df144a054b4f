"""Small tools for putting the kiosk's sentences together."""

import re
from collections.abc import Iterable
from fractions import Fraction

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = _ONES.split() + [
    f"{ten} {one}".removesuffix(" zero") for ten in _TENS.split() for one in _ONES.split()[:10]
]
# A sentence ends at a stop before a space. In quotes, only one that closes them can end it.
_SENTENCE = re.compile(
    r"""(?: ["“] [^"“”]{1,400}? (?: [^.!?"”]["”] | [.!?]["”](?!\s+[A-Z]) | (?=[.!?]["”]) )
        | \b(?:Mrs?|Ms|Dr|St)\.
        | [^.!?]
        | [.!?]+ (?![.!?"”’)]*(?:\s|$))
    )* [.!?"”’)]*""",
    re.VERBOSE,
)


def number(value: int) -> str:
    return _NUMBERS[value] if 0 <= value < len(_NUMBERS) else str(value)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(text: str) -> str:
    """Takes the capital from "You" or "The guard", but not from "Wren" or "The Widow"."""
    return text[0].lower() + text[1:] if re.match(r"You(?: |$)|(?:The|An?) [a-z]", text) else text


def sentence(text: str) -> str:
    """Text with an ending, so that speech pauses after it."""
    return text if not text or text.rstrip("\"'”’)]").endswith(tuple(".!?…。！？:")) else text + "."


def sentences(*parts: str) -> str:
    return " ".join(sentence(part) for part in parts if part)


def split_sentences(text: str) -> list[str]:
    """What is in quotes stays with the sentence that it is in."""
    return [each.strip() for each in _SENTENCE.findall(text) if each.strip()]


def listing(items: Iterable[str], last: str = "and") -> str:
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def count(value: int, one: str, many: str = "") -> str:
    """Such as "two dice"."""
    return f"{number(value) if value else 'no'} {one if value == 1 else many or one + 's'}"


def numbered(items: Iterable[tuple[int, str]]) -> tuple[str, ...]:
    """For reading aloud: "One: the debt", "Two: the door"."""
    return tuple(f"{capital(number(n))}: {item}" for n, item in items)


def percent(chance: Fraction) -> str:
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def shorten(text: str, limit: int = 48) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def does(name: str, verb: str, written: str = "") -> str:
    """Such as "Wren holds", "You hold" or "You are". `verb` is given as for Wren.

    `written` stands in the name's place, as a pattern's "{who}" does.
    """
    if name == "You":
        plain = verb.removesuffix("es" if verb.endswith("sses") else "s")
        verb = {"is": "are", "has": "have"}.get(verb, plain)
    return f"{written or name} {verb}"


_PROPER = (
    "Binding Bargain Clause Collective Contract Deal Deals Desperate Escape Exchange Final GM "
    "Grant Grey I I'm Oracle Reckoning Spark Stakes Tithe Violence Wound Wounds"
)
_CAPITALS = {word.lower(): word for word in _PROPER.split()} | {"wifi": "Wi-Fi"}


def label(phrase: str) -> str:
    """A phrase as a menu shows it, with the game's terms in capitals."""
    return capital(" ".join(_CAPITALS.get(word, word) for word in phrase.split()))
