"""A secret as a block of print whose shape and weight do not depend on which secret it is.

Its owner wrote the rivals, and would know them apart by length alone. So the block is sized for
the longest, and filled to its corners with nonsense made from the letters of them all.
"""

import random
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageOps, ImageStat

from kiosk.art.text import Font, tidy

END = "//"  # in plain text, where the secret stops

_COMMON = "eeeetttaaaooiinnsshhrrdlcumwfgypb"
_WIDEST_GAP = 2.6  # spaces; a line looser than this is filled out


def lines_for(rivals: Sequence[str], font: Font, width: int) -> int:
    """One more than the longest needs, so that even it is followed by nonsense."""
    return 1 + max(len(font.wrap(_one_line(rival), width)) for rival in rivals)


def inscribe(
    secret: str, rivals: Sequence[str], font: Font, width: int, lines: int, chance: random.Random
) -> Image.Image:
    """Justified lines. The nonsense is in mirror writing, so a reader sees where it starts."""
    filler = _Filler(rivals, font, chance)
    written = font.wrap(_one_line(secret), width)
    block = Image.new("L", (width + font.descent, lines * font.height))
    space = font.width(" ")
    for n in range(lines):
        words = _words(written[n]) if n < len(written) else []
        masks = [_word(font, word) for word in words]
        filler.allow(width, sum(map(_ink, masks)))
        room = width - sum(mask.width + space for mask in masks)
        loose = room > (_WIDEST_GAP - 1) * space * (len(masks) - 1)
        if n >= len(written) - 1 or loose:
            while word := filler.word(room):
                masks.append(ImageOps.mirror(_word(font, word)))
                room -= masks[-1].width + space
        gap = (width - sum(mask.width for mask in masks)) / max(1, len(masks) - 1)
        x = 0.0
        for mask in masks:
            block.paste(255, (round(x), n * font.height), mask)
            x += mask.width + gap
    return block.crop((0, 0, width, block.height))


class _Filler:
    """Makes up words, heavier or lighter as needed to keep the ink even."""

    def __init__(self, rivals: Sequence[str], font: Font, chance: random.Random) -> None:
        self._font, self._chance = font, chance
        own = [c for c in tidy("".join(rivals)) if c.isalpha() and not _right_to_left(c)]
        self._letters = own + list(_COMMON)
        longest = max(map(_one_line, rivals), key=font.width) or _COMMON
        self._density = 0.94 * _ink(font.mask(longest)) / max(1, font.width(longest))
        self._owed = 0.0

    def allow(self, width: int, ink: float) -> None:
        """Start a line that already holds this much ink."""
        self._owed += self._density * width - ink

    def word(self, room: int) -> str:
        """A word that fits, and that takes the rest of the line if little would be left."""
        font, word = self._font, ""
        length = 2 + int(self._chance.random() * 6)
        heavy = self._owed > self._density * room
        while len(word) < length or room - font.width(word) < font.size:
            pair = sorted((self._letter(), self._letter()), key=self._weight, reverse=heavy)
            fitting = [c for c in (*pair, "r", "i") if font.width(word + c) <= room]
            if not fitting:
                break
            word += fitting[0]
        self._owed -= _ink(_word(font, word))
        return word

    def _letter(self) -> str:
        return self._letters[int(self._chance.random() * len(self._letters))]

    def _weight(self, letter: str) -> float:
        return _weight(self._font, letter)


@lru_cache(maxsize=256)
def _weight(font: Font, letter: str) -> float:
    return _ink(font.mask(letter)) / max(1, font.width(letter))


def _word(font: Font, word: str) -> Image.Image:
    mask = font.mask(word)
    box = mask.getbbox()
    return mask.crop((box[0], 0, box[2], mask.height)) if box else mask


def _ink(mask: Image.Image) -> float:
    return float(ImageStat.Stat(mask).sum[0]) / 255


def _one_line(text: str) -> str:
    return " ".join(filter(None, tidy(text).replace("\n", " ").split(" ")))


def _right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def _words(line: str) -> list[str]:
    return [line] if _right_to_left(line) else list(filter(None, line.split(" ")))


def inscribe_plain(
    secret: str, rivals: Sequence[str], columns: int, least: int, dot: str, chance: random.Random
) -> list[str]:
    """Full lines that hold the very same characters for every rival, in another order.

    Dots stand for spaces, so that no gap shows the length of a word.
    """
    stock: Counter[str] = Counter()
    for rival in rivals:
        stock |= Counter(_one_line(rival).replace(" ", dot))
    lines = max(least, (stock.total() + len(END)) // columns + 2)
    spare = lines * columns - stock.total() - len(END)
    stock.update((_COMMON + dot * 7)[n * 7 % 40] for n in range(spare))
    secret = _one_line(secret).replace(" ", dot)
    rest = sorted((stock - Counter(secret)).elements(), key=lambda _: chance.random())
    whole = secret + END + "".join(rest)
    return [whole[start : start + columns] for start in range(0, len(whole), columns)]
