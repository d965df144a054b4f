"""Measuring, wrapping and drawing text. No character is ever dropped."""

import math
import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct
from PIL import Image, ImageDraw

from kiosk.art import fonts
from kiosk.art.fonts import Face

Align = Literal["left", "centre", "right"]
Ink = int | tuple[int, ...]

_MARK_WIDTH = 0.72  # of the size
_JOINERS = "\u200c\u200d"
# These steer layout and have no shape of their own.
_SHAPELESS = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufe00-\ufe0f\ufeff]")
_BLANKS = re.compile("[\t\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_BREAKS = re.compile("\r\n|[\n\r\u2028\u2029]")


def tidy(text: str) -> str:
    """The same text with accents composed, and one kind of space and of line break."""
    text = _BREAKS.sub("\n", _BLANKS.sub(" ", _SHAPELESS.sub("", text)))
    return unicodedata.normalize("NFC", text)


def clusters(text: str) -> list[str]:
    """Each letter with the accents that sit on it."""
    found: list[str] = []
    for character in text:
        if found and (unicodedata.category(character)[0] == "M" or character in _JOINERS):
            found[-1] += character
        else:
            found.append(character)
    return found


class Font(Struct, frozen=True):
    """A face at a size in pixels. `tracking` spaces capitals out, as a fraction of the size."""

    face: Face
    size: int
    tracking: float = 0.0

    @property
    def ascent(self) -> int:
        """From the top of a line to its baseline, with room for an accented capital."""
        return math.ceil(self.size * 0.96)

    @property
    def descent(self) -> int:
        return math.ceil(self.size * 0.28)

    @property
    def height(self) -> int:
        return self.ascent + self.descent

    @property
    def cap_height(self) -> int:
        return round(self.size * 0.665)

    def width(self, line: str) -> int:
        return math.ceil(_layout(self, line)[1])

    def wrap(self, text: str, width: int) -> list[str]:
        """Lines no wider than `width`. A word too long for a line is split, at a hyphen if any."""
        lines: list[str] = []
        for paragraph in tidy(text).split("\n"):
            line = ""
            for word in filter(None, paragraph.split(" ")):
                if line and self.width(f"{line} {word}") <= width:
                    line += f" {word}"
                    continue
                if line:
                    lines.append(line)
                *whole, line = self._split(word, width)
                lines += whole
            lines.append(line)
        return lines

    def _split(self, word: str, width: int) -> list[str]:
        if self.width(word) <= width:
            return [word]
        parts = [""]
        for cluster in clusters(word):
            if parts[-1] and self.width(parts[-1] + cluster) > width:
                head, hyphen, tail = parts[-1].rpartition("-")
                fits = head and self.width(tail + cluster) <= width
                parts[-1:] = [head + hyphen, tail] if fits else [parts[-1], ""]
            parts[-1] += cluster
        return parts

    def draw(
        self, image: Image.Image, at: tuple[int, int], line: str, ink: Ink, align: Align = "left"
    ) -> None:
        """Draw one line, with the top of its box at `at`."""
        x = at[0] - {"left": 0, "centre": self.width(line) // 2, "right": self.width(line)}[align]
        baseline = at[1] + self.ascent
        pen = ImageDraw.Draw(image)
        for offset, file, run in _layout(self, line)[0]:
            if file is None:
                self._mark(pen, x + round(offset), baseline, ink)
            else:
                font = fonts.load(file, self.size)
                pen.text((x + round(offset), baseline), run, ink, font, anchor="ls")

    def mask(self, line: str) -> Image.Image:
        """One line as a mask, `height` tall, with `descent` spare on the right for overhangs."""
        image = Image.new("L", (self.width(line) + self.descent, self.height))
        self.draw(image, (0, 0), line, 255)
        return image

    def _mark(self, pen: ImageDraw.ImageDraw, x: int, baseline: int, ink: Ink) -> None:
        """A boxed question mark stands for a character that no font has."""
        size = self.size
        box = (x + size * 0.06, baseline - size * 0.72, x + size * 0.66, baseline + size * 0.04)
        pen.rectangle(box, outline=ink, width=max(1, size // 18))
        font = fonts.load(fonts.FILES["sans-bold"], max(1, round(size * 0.66)))
        pen.text((x + size * 0.38, baseline - size * 0.1), "?", ink, font, anchor="ms")


def _runs(line: str, face: Face) -> list[tuple[Path | None, str]]:
    """The line in stretches of one font each. A missing character is a run with no font."""
    if line.isascii() and line.isprintable():
        return [(fonts.FILES[face], line)]
    runs: list[tuple[Path | None, str]] = []
    for cluster in clusters(tidy(line).replace("\n", " ")):
        last = runs[-1][0] if runs else None
        file = fonts.file_for(cluster.strip(_JOINERS) or cluster, face)
        # Spaces stay with a fallback font, so that right-to-left words keep their order.
        if last and (file == last or (cluster in " ,." and fonts.has(last, cluster.strip()))):
            runs[-1] = (last, runs[-1][1] + cluster)
        else:
            runs.append((file, cluster))
    return runs


@lru_cache(maxsize=4096)
def _layout(font: Font, line: str) -> tuple[tuple[tuple[float, Path | None, str], ...], float]:
    runs = _runs(line, font.face)
    gap = font.tracking * font.size
    if gap:  # a fallback font's script may join its letters, so it is not spaced out
        own = fonts.FILES[font.face]
        runs = [(f, part) for f, run in runs for part in (clusters(run) if f == own else [run])]
    placed, x = [], 0.0
    for file, run in runs:
        placed.append((x, file, run))
        x += gap + (fonts.load(file, font.size).getlength(run) if file else font.size * _MARK_WIDTH)
    return tuple(placed), max(0.0, x - gap)
