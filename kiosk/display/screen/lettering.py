"""Type that is quick enough for a press to be answered within a frame or two.

Pillow shapes and hints every letter each time that a line is measured or drawn. For Latin text
this measures each pair of letters once for a face, and draws each letter once for a size. Any
other script goes the slow way, since its letters may join or change places.
"""

import math
import re
from functools import cache, lru_cache
from itertools import accumulate
from operator import add

from PIL import Image, ImageDraw

from kiosk.art import fonts
from kiosk.art.fonts import Face
from kiosk.art.text import Font

_LATIN = re.compile("[ -~À-ÿ·‘’“”–—…−]*")
_EM = 256


class _Advances(dict[str, float]):
    """A cache, by pair of letters, of the first's kerned width as a fraction of the size."""

    def __init__(self, face: Face) -> None:
        self._font = fonts.load(fonts.FILES[face], _EM)
        self._alone = cache(self._font.getlength)
        # Letters are placed one by one, so a ligature's width would be wrong.
        self._features = ["-liga"] if self._font.layout_engine else None

    def __missing__(self, pair: str) -> float:
        both = self._font.getlength(pair, features=self._features)
        self[pair] = (both - self._alone(pair[1])) / _EM
        return self[pair]


_advances = cache(_Advances)


@lru_cache(maxsize=4096)
def _glyph(face: Face, size: int, letter: str) -> Image.Image:
    """One letter's mask, with a quarter of the size spare on the left for any overhang."""
    image = Image.new("L", (size * 3 // 2 + 2, Font(face, size).height))
    origin = size // 4, Font(face, size).ascent
    ImageDraw.Draw(image).text(origin, letter, 255, fonts.load(fonts.FILES[face], size), "ls")
    return image


@lru_cache(maxsize=2048)
def _share(face: Face, line: str) -> float | None:
    if not _LATIN.fullmatch(line):
        return None
    return sum(map(_advances(face).__getitem__, map(add, line, line[1:] + " ")))


class QuickFont(Font, frozen=True):
    """A Font that measures and draws Latin text from cached letters."""

    def width(self, line: str) -> int:
        share = _share(self.face, line)
        if share is None:
            return super().width(line)
        return math.ceil((share + self.tracking * max(0, len(line) - 1)) * self.size)

    def mask(self, line: str) -> Image.Image:
        if _share(self.face, line) is None:
            return super().mask(line)
        image = Image.new("L", (self.width(line) + self.descent, self.height))
        advances = _advances(self.face)
        steps = (advances[pair] + self.tracking for pair in map(add, line, line[1:]))
        stamp = ImageDraw.Draw(image).bitmap
        for letter, at in zip(line, accumulate(steps, initial=0.0), strict=False):
            if letter != " ":
                x = round(at * self.size) - self.size // 4
                stamp((x, 0), _glyph(self.face, self.size, letter), 255)
        return image
