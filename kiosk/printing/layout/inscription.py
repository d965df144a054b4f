"""A secret as a block of print whose size and darkness do not give away which one it is.

The player wrote all the candidates (`rivals`), and could tell them apart by length. So the block
is sized for the longest, and padded with nonsense made from the letters of them all.
"""

import random
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace
from PIL import Image, ImageOps, ImageStat

from kiosk.art.text import Font, tidy

END = "//"  # in plain text, where the secret stops

_COMMON = "eeeetttaaaooiinnsshhrrdlcumwfgypb"
# Fractions of the width: pad a line to at least _FULL, and pad any shorter than _TOO_SHORT.
_FULL, _TOO_SHORT = 0.86, 0.62


def lines_for(rivals: Sequence[str], font: Font, width: int) -> int:
    """The block's lines: one more than the longest rival needs, so that each gets nonsense."""
    return 1 + max(len(font.wrap(_one_line(rival), width)) for rival in rivals)


def inscribe(
    secret: str,
    rivals: Sequence[str],
    font: Font,
    width: int,
    lines: int,
    chance: random.Random,
    lead: float = 0,
) -> Image.Image:
    """Justified lines. The nonsense is in mirror writing, so a reader sees where it starts.

    `lead` is the share of the first line that comes before a secret of a few words.
    """
    longest = max(map(_one_line, rivals), key=font.width)
    written, model = font.wrap(_one_line(secret), width), font.wrap(longest, width)
    filler = _Filler(rivals, font, chance)
    block = Image.new("L", (width, lines * font.height))
    for n in range(lines):
        line = written[n] if n < len(written) else ""
        # Each line is made as loose and as dark as a line of the longest rival.
        like = model[n % max(1, len(model) - 1)]
        filled = max(font.width(like), round(width * _FULL))
        density = _ink(font.mask(like)) / max(1, font.width(like))
        filler.allow(density * filled - _ink(font.mask(line)), density)
        before = filler.words(round(width * lead)) if n == 0 else []
        after = []
        if n >= len(written) - 1 or font.width(line) < width * _TOO_SHORT:
            after = filler.words(filled - font.width(" ".join([*before, line, ""]).lstrip()))
        block.paste(_justified(line, before, after, font, width), (0, n * font.height))
    return block


def _justified(
    line: str, before: Sequence[str], after: Sequence[str], font: Font, width: int
) -> Image.Image:
    """One justified line. Letter spacing takes half the slack, so gaps do not outline words."""
    whole = " ".join([*before, line, *after]).strip()
    tracking = (width - font.width(whole)) / 2 / max(1, len(whole)) / font.size
    spaced = replace(font, tracking=tracking) if tracking > 0.025 else font
    words = [line] if _right_to_left(line) else list(filter(None, line.split(" ")))
    masks = [ImageOps.mirror(_word(spaced, word)) for word in (*before, *after)]
    masks[len(before) : len(before)] = [_word(spaced, word) for word in words]
    if len(masks) == 1:  # no gap to widen
        return masks[0].resize((width, font.height))
    gap = (width - sum(mask.width for mask in masks)) / max(1, len(masks) - 1)
    image, x = Image.new("L", (width, font.height)), 0.0
    for mask in masks:
        image.paste(255, (round(x), 0), mask)
        x += mask.width + gap
    return image


class _Filler:
    """Makes up words, heavier or lighter as needed to keep the ink even."""

    def __init__(self, rivals: Sequence[str], font: Font, chance: random.Random) -> None:
        self._font, self._chance = font, chance
        own = [c for c in tidy("".join(rivals)) if c.isalpha()]
        self._letters = own + list(_COMMON)
        self._owed = self._density = 0.0

    def allow(self, ink: float, density: float) -> None:
        """Start a line that needs this much more ink. Any shortfall carries to the next."""
        self._owed, self._density = self._owed + ink, density

    def words(self, room: int) -> list[str]:
        made = []
        while word := self._next(room):
            made.append(word)
            room -= self._font.width(f"{word} ")
        return made

    def _next(self, room: int) -> str:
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


def inscribe_plain(
    secret: str,
    rivals: Sequence[str],
    columns: int,
    least: int,
    dot: str,
    chance: random.Random,
    lead: float = 0,
) -> list[str]:
    """Full lines that hold the very same characters for every rival, in another order.

    Dots stand for spaces, so that no gap shows the length of a word.
    """
    stock: Counter[str] = Counter()
    for rival in rivals:
        stock |= Counter(_one_line(rival).replace(" ", dot))
    skipped = round(columns * lead)
    opening = END if skipped else ""
    needed = stock.total() + len(opening + END)
    lines = max(least, needed // columns + 2)
    spare = lines * columns - needed
    stock.update((_COMMON + dot * 7)[n * 7 % 40] for n in range(spare))
    secret = _one_line(secret).replace(" ", dot)
    rest = sorted((stock - Counter(secret)).elements(), key=lambda _: chance.random())
    whole = "".join([*rest[:skipped], opening, secret, END, *rest[skipped:]])
    return [whole[start : start + columns] for start in range(0, len(whole), columns)]
