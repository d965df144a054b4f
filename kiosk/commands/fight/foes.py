"""Reading who attacks, from words such as "two thugs and their captain"."""

import re
from collections.abc import Sequence

from kiosk.common.counted import JOINT, counted, plural, singular
from kiosk.common.wording import capital
from kiosk.game.names import same_name


def foes_in(words: str, known: Sequence[str]) -> list[str]:
    """A name for each foe. With no count, as in "some wolves", they fight as one.

    A `known` name is found first, and whole, whatever "and" or number it holds.
    """
    foes: list[str] = []
    # "Gault, using his cleaver" is one foe.
    parts = re.split(
        JOINT, re.sub(r", \w+ing (the|an?|my|his|her|their) .*", "", words).strip(" .!")
    )
    while parts:
        runs = ((end, "".join(parts[:end])) for end in range(min(len(parts), 9), 0, -2))
        found = ((end, each) for end, run in runs if (each := _known(run, known)))
        end, group = next(found, (1, []))
        foes, parts = foes + (group or _strangers(parts[0])), parts[end + 1 :]
    return foes


def is_counted(words: str, known: Sequence[str]) -> bool:
    """Whether they say how many there are, as "a guard" does and "guard" does not."""
    bare = re.sub(r"(?i)^(the|some|more)\s+", "", words.strip())
    return counted(bare)[1] != bare and not any(same_name(words, each) for each in known)


def _known(group: str, known: Sequence[str]) -> list[str]:
    for count, said in ((1, group), counted(group)):
        exact = (name for name in known if same_name(said, name))
        several = (n for n in known if any(same_name(said, each) for each in _plurals(n)))
        if name := next(exact, None) or next(several, None):
            return [name] * count
    return []


def _plurals(name: str) -> list[str]:
    """With those that people guess at, such as "Cyclopes" and "Knight of the Roses"."""
    return [plural(name), f"{name}s", f"{name.removesuffix('s')}es"]


def _strangers(group: str) -> list[str]:
    count, name = counted(re.sub(r".* (?:called|named) ", "", group))
    return [capital(singular(name) if count > 1 else name)] * count * bool(name)
