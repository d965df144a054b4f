"""Reading who attacks, from words such as "two thugs and their captain"."""

import re
from collections.abc import Sequence

from kiosk.common.english import section
from kiosk.common.text import key
from kiosk.common.wording import capital, number
from kiosk.game.names import same_name

_SINGULARS = section("singulars").items()
_PLURALS = section("plurals").items()


_NUMBERS = {number(each): each for each in range(100)}


def foes_in(words: str, known: Sequence[str]) -> list[str]:
    """A name for each foe. With no count, as in "some wolves", they fight as one.

    A `known` name is found first, and whole, whatever "and" or number it holds.
    """
    foes: list[str] = []
    parts = re.split(r"(\s*(?:,\s*and\b|,|&|\band\b)\s*)", words.strip(" .!"))
    while parts:
        runs = ((end, "".join(parts[:end])) for end in range(min(len(parts), 9), 0, -2))
        found = ((end, each) for end, run in runs if (each := _known(run, known)))
        end, group = next(found, (1, []))
        foes, parts = foes + (group or _strangers(parts[0])), parts[end + 1 :]
    return foes


def is_counted(words: str, known: Sequence[str]) -> bool:
    """Whether they say how many there are, as "a guard" does and "guard" does not."""
    bare = re.sub(r"(?i)^(the|some|more)\s+", "", words.strip())
    return _counted(bare)[1] != bare and not any(same_name(words, each) for each in known)


def plural(name: str) -> str:
    """As foes who share a name are called together."""
    head, rest = _head(name)
    ending, new = next((rule for rule in _PLURALS if re.search(rule[0], head)), ("$", "s"))
    return re.sub(ending, str(new), head) + rest


def _known(group: str, known: Sequence[str]) -> list[str]:
    for count, said in ((1, group), _counted(group)):
        exact = (name for name in known if same_name(said, name))
        several = (n for n in known if any(same_name(said, each) for each in _plurals(n)))
        if name := next(exact, None) or next(several, None):
            return [name] * count
    return []


def _plurals(name: str) -> list[str]:
    """With those that people guess at, such as "Cyclopes" and "Knight of the Roses"."""
    return [plural(name), f"{name}s", f"{name.removesuffix('s')}es"]


def _strangers(group: str) -> list[str]:
    count, name = _counted(group)
    return [capital(_singular(name) if count > 1 else name)] * count * bool(name)


def _head(name: str) -> tuple[str, str]:
    """The part that takes the plural, as in "Knights of the Rose", and the rest."""
    head = re.split(r" (?:of|from|in|with) ", name, maxsplit=1)[0]
    return head, name[len(head) :]


def _counted(group: str) -> tuple[int, str]:
    group = re.sub(r"(?i)^(the|some)\s+|^(\w+ )?more\s+", r"\2", group)
    for words, count in section("how_many").items():
        if group.lower().startswith(f"{words} "):
            return int(count), group[len(words) + 1 :]
    first, _, rest = group.partition(" ")
    many = int(first[:4]) if first.isdecimal() else _NUMBERS.get(key(first))
    return (many, rest) if many is not None and rest else (1, group)


def _singular(name: str) -> str:
    head, rest = _head(name)
    rule = next((rule for rule in _SINGULARS if re.search(rule[0], head)), None)
    return re.sub(*rule, head) + rest if rule else name
