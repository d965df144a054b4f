"""How many of something, in words: "two thugs", "a coil of rope"."""

import re

from kiosk.common.english import section
from kiosk.common.text import key
from kiosk.common.wording import number

_SINGULARS = section("singulars").items()
_PLURALS = section("plurals").items()
_NUMBERS = {number(each): each for each in range(100)}
JOINT = r"(\s*(?:,\s*and\b|,|&|\band\b)\s*)"  # between the items of a list


def counted(group: str) -> tuple[int, str]:
    group = re.sub(r"(?i)^(the|some)\s+|^(\w+ )?more\s+", r"\2", group)
    if found := re.match(r"(?i)(an?|\w+) (hundred|thousand) (.+)", group):
        times, (more, rest) = counted(f"{found[1]} x")[0], counted(found[3])
        return times * (100 if found[2].lower() == "hundred" else 1000) + more * (
            rest != found[3]
        ), rest
    for words, count in section("how_many").items():
        if group.lower().startswith(f"{words} "):
            return int(count), group[len(words) + 1 :]
    first, _, rest = group.partition(" ")
    if rest.split()[:1] and key(f"{first} {rest.split()[0]}") in _NUMBERS and rest.split()[1:]:
        first, rest = f"{first} {rest.split()[0]}", rest.partition(" ")[2]  # "twenty five"
    many = int(first[:6]) if first.isdecimal() else _NUMBERS.get(key(first))
    return (many, rest) if many is not None and rest else (1, group)


def plural(name: str) -> str:
    head, rest = _head(name)
    ending, new = next((rule for rule in _PLURALS if re.search(rule[0], head)), ("$", "s"))
    return re.sub(ending, str(new), head) + rest


def singular(name: str) -> str:
    head, rest = _head(name)
    rule = next((rule for rule in _SINGULARS if re.search(rule[0], head)), None)
    return re.sub(*rule, head) + rest if rule else name


def _head(name: str) -> tuple[str, str]:
    """The part that takes the plural, as in "Knights of the Rose", and the rest."""
    head = re.split(r" (?:of|from|in|with) ", name, maxsplit=1)[0]
    return head, name[len(head) :]
