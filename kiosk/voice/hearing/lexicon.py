"""Invented names, spelt for the voice model with words that it knows and that sound like them."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator

Words = tuple[str, ...]

ALIASES = 5  # for each name
MOST_CHANGES = 3.0
SPLIT = 0.8  # the cost of using two words, against 1 for the nearest respelling of one sound
_SOUND = re.compile(r"th|sh|ch|ph|ck|qu|ee|oo|ae|ai|ei|ou|(\w)\1?")
# Other ways to write each sound, or one close to it. The nearest come first.
_RESPELLINGS = {
    "a": "ah ar ay u e o", "e": "eh ee a i", "i": "ee y eye e", "o": "oh ow au aw a u",
    "u": "oo ew o", "y": "i ee ie", "ae": "ay a e", "ai": "ay y i", "ei": "ay ee i",
    "ee": "ea i y", "oo": "u ew", "ou": "oo ow", "k": "c ck que g", "c": "k s ck", "ck": "k c",
    "qu": "kw k", "q": "k c", "s": "ss z ce", "z": "s ze", "x": "ks z", "f": "ff ph v",
    "ph": "f", "v": "ve f", "th": "t f", "j": "g y", "l": "ll le", "r": "rr", "n": "nn ne m",
    "m": "mm n", "t": "tt d", "d": "dd t", "b": "bb p", "p": "pp b", "g": "gg k",
}  # fmt: skip


class Lexicon:
    """Writes names as their aliases in a grammar, and finds them again in what is heard.

    No alias is made of `ordinary` words alone, or "ask" would always be heard as Osk.
    """

    def __init__(
        self, knows: Callable[[str], bool], names: Iterable[str], ordinary: Container[str]
    ) -> None:
        self._knows = knows
        self._aliases: dict[str, list[str]] = {}
        self.names: dict[Words, str] = {}
        """The name that each alias stands for."""
        own = dict.fromkeys(name for name in names if not (name in ordinary and knows(name)))
        for name in own:
            free = (
                alias
                for alias in sound_alikes(name, knows)
                if alias not in self.names
                and (alias == (name,) or " ".join(alias) not in own)
                and not all(word in ordinary for word in alias)
            )
            for alias in itertools.islice(free, ALIASES):
                self.names[alias] = name
                self._aliases.setdefault(name, []).append(" ".join(alias))

    def can_say(self, phrase: str) -> bool:
        words = phrase.split()
        return bool(words) and all(word in self._aliases or self._knows(word) for word in words)

    def spell(self, lines: Iterable[str]) -> Iterator[str]:
        """A line with a name in it comes once for each alias."""
        for line in lines:
            choices = [self._aliases.get(word, [word]) for word in line.split()]
            for turn in range(max(map(len, choices))):
                yield " ".join(each[turn % len(each)] for each in choices)


@functools.lru_cache(maxsize=2048)
def sound_alikes(name: str, knows: Callable[[str], bool]) -> list[Words]:
    """Known words, alone or in twos and threes, that are said much as the name is. Best first."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    costs: dict[Words, float] = {(name,): 0.0} if knows(name) else {}
    for cost, spelling in _spellings(re.sub("[^a-z]", "", plain)[:16]):
        for words in _splits(spelling, knows, 2 + (len(plain) > 6)):
            costs.setdefault(words, cost + SPLIT * (len(words) - 1))
    return sorted(costs, key=costs.__getitem__)[: 4 * ALIASES]


def _spellings(name: str) -> list[tuple[float, str]]:
    found = [(0.0, "")]
    for sound in (each[0] for each in _SOUND.finditer(name)):
        others = _RESPELLINGS.get(sound, sound[0] if len(sound) > 1 else "").split()
        ways = [(0.0, sound), *((1 + rank / 4, other) for rank, other in enumerate(others))]
        longer = ((cost + more, start + way) for cost, start in found for more, way in ways)
        found = sorted(each for each in longer if each[0] <= MOST_CHANGES)[:150]
    return found


def _splits(spelling: str, knows: Callable[[str], bool], most: int) -> Iterator[Words]:
    # With no vowel, a word of the model's is an abbreviation, and is said letter by letter.
    def is_word(part: str) -> bool:
        return bool(re.search("[aeiouy]", part)) and knows(part)

    if is_word(spelling):
        yield (spelling,)
    for cut in range(2, len(spelling) - 1) if most > 1 else ():
        if is_word(head := spelling[:cut]):
            yield from ((head, *rest) for rest in _splits(spelling[cut:], knows, most - 1))
