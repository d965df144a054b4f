"""Reading who attacks, from words such as "two thugs and their captain"."""

import re

from kiosk.parsing.sentence import plain_words
from kiosk.parsing.slots import read_number
from kiosk.words import NAME_LIMIT, capital

_HOW_MANY = {
    "a couple of": 2,
    "a pair of": 2,
    "both": 2,
    "a": 1,
    "an": 1,
    "their": 1,
    "his": 1,
    "her": 1,
}
_SINGULARS = (
    ("men$", "man"),
    ("(?<=[lf])ves$", "f"),
    ("thieves$", "thief"),
    ("zombies$", "zombie"),
    ("ies$", "y"),
    ("(?<=[cs]h)es$|(?<=ss)es$|(?<=x)es$|(?<!s)s$", ""),
)
_PLURALS = (
    ("man$", "men"),
    ("(?<=[le])f$", "ves"),
    ("(?<![aeou])y$", "ies"),
    ("([cs]h|s|x)$", r"\1es"),
)


def foes_in(words: str) -> list[str]:
    """A name for each foe. With no count, as in "some wolves", they fight as one."""
    foes: list[str] = []
    for group in re.split(r"\s*(?:,\s*and\b|,|&|\band\b)\s*", words.strip(" .!")):
        count, name = _counted(re.sub(r"(?i)^(the|some)\s+", "", group))
        name = re.sub(r"(?i)^more\s+", "", name)
        foes += [capital(_singular(name) if count > 1 else name)[:NAME_LIMIT]] * count * bool(name)
    return foes


def is_counted(words: str) -> bool:
    """Whether they say how many there are, as "a guard" does and "guard" does not."""
    return _counted(words.strip())[1] != words.strip()


def plural(name: str) -> str:
    """As foes who share a name are called together."""
    rule = next((rule for rule in _PLURALS if re.search(rule[0], name)), ("$", "s"))
    return re.sub(*rule, name)


def _counted(group: str) -> tuple[int, str]:
    for words, count in _HOW_MANY.items():
        if group.lower().startswith(f"{words} "):
            return count, group[len(words) + 1 :]
    first, _, rest = group.partition(" ")
    counts = [value for _, value in read_number(plain_words(first), 0)]
    return (max(counts), rest) if counts and rest else (1, group)


def _singular(name: str) -> str:
    rule = next((rule for rule in _SINGULARS if re.search(rule[0], name)), None)
    return re.sub(*rule, name) if rule else name
