"""A slip as a picture, set from the top down in the house style."""

import re
from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw

from kiosk.art import clock, qr
from kiosk.art.emblems import emblem
from kiosk.art.fonts import Face
from kiosk.art.text import Align, Font, tidy
from kiosk.messages.reply import Combatant, Die, Gauge, Row, Seal
from kiosk.printing.layout import ornaments
from kiosk.printing.layout.size import PaperSize
from kiosk.printing.layout.text_sheet import run_on

INK = 255
RULE = 2  # dots; a thermal head prints a line of one dot faintly

_VERDICT_SIZES = (8.4, 7.4, 6.4, 5.6, 4.8, 4.2)


class PictureSheet:
    """Builds a slip's picture from the top down. `space` and `font` take millimetres."""

    def __init__(self, paper: PaperSize) -> None:
        self.paper = paper
        self.left = paper.mm(1)
        self.right = paper.dots - self.left
        self.width = self.right - self.left
        self.centre = paper.dots // 2
        self._bands: list[Image.Image] = []
        self._body = self.font("serif", 3)
        self._label = self.font("sans-bold", 2.2, 0.08)

    def font(self, face: Face, size: float, tracking: float = 0) -> Font:
        return Font(face, self.paper.mm(size), tracking)

    @property
    def height(self) -> int:
        return sum(band.height for band in self._bands)

    def band(self, dots: int) -> Image.Image:
        """The next stretch of paper, to draw on."""
        self._bands.append(Image.new("L", (self.paper.dots, dots)))
        return self._bands[-1]

    def space(self, length: float) -> None:
        self.band(self.paper.mm(length))

    def place(self, mask: Image.Image) -> None:
        self.band(mask.height).paste(mask, (self.centre - mask.width // 2, 0))

    def mask(self) -> Image.Image:
        whole, y = Image.new("L", (self.paper.dots, self.height)), 0
        for band in self._bands:
            whole.paste(band, (0, y))
            y += band.height
        return whole

    def write(self, text: str, font: Font, align: Align = "centre", indent: int = 0) -> None:
        width = self.width - indent
        lines = _balanced(font, text, width) if align == "centre" else font.wrap(text, width)
        x = self.centre if align == "centre" else self.left + indent
        for line in lines:
            font.draw(self.band(font.height), (x, 0), line, INK, align)

    def title(self, text: str) -> None:
        """The slip's title. Any part after " · " goes on a line of its own."""
        first, _, rest = text.partition(" · ")
        self.ruled(first)
        if rest:
            self.detail(rest)
        self.space(1.5)

    def ruled(self, text: str) -> None:
        """Spaced capitals between two rules or, if they are too long for that, under one."""
        text = " ".join(text.upper().split("\n"))
        for font in (self.font("serif-heavy", 2.8, 0.18), self.font("serif-heavy", 2.6, 0.08)):
            reach = font.width(text) // 2 + self.paper.mm(1.8)
            if reach <= self.width // 2 - self.paper.mm(2.5):
                self.write(text, font)
                band, y = self._bands[-1], font.ascent - font.cap_height // 2 - 4
                self._double_rule(band, y, self.left, self.centre - reach)
                self._double_rule(band, y, self.centre + reach, self.right)
                return
        self._double_rule(self.band(self.paper.mm(2)), 0, self.left, self.right)
        self.write(text, font)

    def _double_rule(self, band: Image.Image, y: int, start: int, end: int) -> None:
        band.paste(INK, (start, y, end, y + RULE + 1))
        band.paste(INK, (start, y + 6, end, y + 6 + RULE))

    def emblems(self, words: Sequence[str], dice: Sequence[Die]) -> None:
        """A row of emblems, and the dice. A single emblem goes between its two dice."""
        size = self.paper.mm(19 if len(words) == 1 else 14)
        masks = [emblem(word, size) for word in words]
        if len(words) == 1 and len(dice) == 2:
            first, second = (ornaments.die(die, self.paper.mm(7)) for die in dice)
            self._side_by_side([first, *masks, second], 5)
        else:
            self._side_by_side(masks, 4)
            self.dice(dice)

    def dice(self, dice: Sequence[Die]) -> None:
        if dice:
            self.space(1)
            self._side_by_side([ornaments.die(die, self.paper.mm(7)) for die in dice], 1.8)
            self.space(1.2)

    def _side_by_side(self, masks: Sequence[Image.Image], apart: float) -> None:
        gap = self.paper.mm(apart)
        count = len(masks)
        while (width := sum(mask.width + gap for mask in masks[:count]) - gap) > self.width:
            count -= 1
        band = self.band(max(mask.height for mask in masks))
        x = self.centre - width // 2
        for mask in masks[:count]:
            band.paste(mask, (x, (band.height - mask.height) // 2))
            x += mask.width + gap
        if masks[count:]:
            self.band(gap)
            self._side_by_side(masks[count:], apart)

    def clock(self, gauge: Gauge) -> None:
        size = self.paper.mm(22)
        face = clock.filled(gauge.size, gauge.marked, size)
        self.space(1.5)
        self.place(ImageChops.lighter(face, clock.rim(gauge.size, size)))
        self.space(1)

    def link(self, link: str, caption: str) -> None:
        self.place(qr.code(link, self.paper.mm(42)))
        for line in caption.split(" · "):
            self.write(line, self.font("sans-bold", 3.2))
        self.space(1.5)

    def seal(self, seal: Seal) -> None:
        self.place(ornaments.stamp(seal, self.paper.mm(17)))

    def verdict(self, text: str, largest: float = _VERDICT_SIZES[0]) -> None:
        """The verdict, in the largest type that fits on one line, or else wrapped."""
        fonts = [self.font("serif-bold", size) for size in _VERDICT_SIZES if size <= largest]
        fitting = (font for font in fonts if font.width(text) <= self.width)
        self.write(text, next(fitting, fonts[-1]))

    def detail(self, text: str) -> None:
        self.write(text, self.font("serif-italic", 3.2))

    def heading(self, text: str) -> None:
        """A heading in white on black, to be easy to find on a long slip."""
        font, pad = self.font("serif-heavy", 2.9, 0.01), self.paper.mm(1.2)
        lines = font.wrap(text, self.width - 2 * pad)
        self.space(2.2)
        band = self.band(len(lines) * font.height + 6)
        band.paste(INK, (self.left, 0, self.right, band.height))
        for n, line in enumerate(lines):
            font.draw(band, (self.left + pad, 2 + n * font.height), line, 0)
        self.space(0.3)

    def row(self, row: Row) -> None:
        """A short entry follows its label on a dotted leader. A sentence goes below it."""
        self.space(1)
        label, body, first = row.label.upper(), self._body, len(self._bands)
        start = self.left + self._label.width(label) + self.paper.mm(1)
        end = self.right - body.width(row.text) - self.paper.mm(1)
        entry = not row.text.endswith(".") and "\n" not in tidy(label + row.text)
        if label and entry and end - start >= self.paper.mm(2):
            band = self.band(body.height)
            self._label.draw(band, (self.left, body.ascent - self._label.ascent), label, INK)
            body.draw(band, (self.right, 0), row.text, INK, "right")
            for x in range(start + -start % 8, end, 8):
                band.paste(INK, (x, body.ascent - RULE, x + RULE, body.ascent))
        else:
            if label:
                self.space(0.3)
                self.write(label, self._label, "left")
            first = len(self._bands)
            self.write(row.text, body, "left")
        if row.struck:
            self._strike(self._bands[first:])

    def phrases(self, phrases: Sequence[str]) -> None:
        font, hang = self.font("sans", 2.6), self.paper.mm(2.5)
        self.space(0.6)
        for run in run_on(phrases, " • ", lambda line: font.width(line) <= self.width):
            lines = [run] if font.width(run) <= self.width else font.wrap(run, self.width - hang)
            for n, line in enumerate(lines):
                font.draw(self.band(font.height), (self.left + hang * (n > 0), 0), line, INK)

    def _strike(self, bands: Sequence[Image.Image]) -> None:
        y = self._body.ascent - self._body.size // 4
        for band in bands:
            if box := band.getbbox():
                band.paste(INK, (box[0], y, box[2], y + RULE))

    def fighter(self, fighter: Combatant, remark: str) -> None:
        self.space(1.2)
        font = self.font("serif-bold", 3.6)
        track = ornaments.wound_track(fighter.wounds, self.paper.mm(2.7))
        first = len(self._bands)
        for line in font.wrap(fighter.name, self.width - track.width - self.paper.mm(2)):
            font.draw(self.band(font.height), (self.left, 0), line, INK)
        self._bands[first].paste(track, (self.right - track.width, font.ascent - track.height + 1))
        if remark:
            self.write(remark, self.font("serif-italic", 3), "left")

    def divider(self, word: str = "") -> None:
        """A rule with a word, or a lozenge, at its middle."""
        font = self.font("serif-italic", 3)
        self.space(0.8)
        band = self.band(font.height if word else self.paper.mm(2.4))
        y = band.height // 2 + (2 if word else -1)
        reach = font.width(word) // 2 + self.paper.mm(1.5 if word else 2.4)
        arm = self.width // 2 if word else self.paper.mm(13)
        band.paste(INK, (self.centre - arm, y, self.centre - reach, y + RULE))
        band.paste(INK, (self.centre + reach, y, self.centre + arm, y + RULE))
        if word:
            font.draw(band, (self.centre, 0), word, INK, "centre")
        else:
            band.paste(ornaments.lozenge(band.height), (self.centre - band.height // 2, 0))

    def ruler(self) -> None:
        """Millimetres across the whole head and down the paper, and a patch of solid black."""
        paper, font = self.paper, self.font("sans-bold", 2.3)
        band = self.band(paper.mm(30) + RULE)
        pen = ImageDraw.Draw(band)
        pen.rectangle((0, 0, paper.dots - 1, band.height - 1), outline=INK, width=RULE)
        for n in range(1, int(paper.millimetres(paper.dots)) + 1):
            at, tick = paper.mm(n), paper.mm(3 if n % 10 == 0 else 2.2 if n % 5 == 0 else 1.2)
            band.paste(INK, (at, 0, at + RULE, tick))
            if n < 30:
                band.paste(INK, (0, at, tick, at + RULE))
            if n % 10 == 0 and at + font.size < paper.dots:
                font.draw(band, (at, tick), str(n), INK, "centre")
                if n < 30:
                    font.draw(band, (tick + 4, at - font.height // 2), str(n), INK)
        left, right = paper.mm(10), paper.dots - paper.mm(4)
        band.paste(INK, (left, paper.mm(10), right, paper.mm(15)))
        for x in range(left, right, 4):
            band.paste(INK, (x, paper.mm(16), x + 1, paper.mm(21)))
        caption = self.font("serif-italic", 2.8)
        caption.draw(band, ((left + right) // 2, paper.mm(23.5)), "millimetres", INK, "centre")


def _balanced(font: Font, text: str, width: int) -> list[str]:
    """Wrap centred text: a sentence to a line if that adds no lines, or else to even lengths."""
    lines = font.wrap(text, width)
    sentences = re.split(r"(?<=\w{3}[.?!]) ", tidy(text))
    if len(sentences) == len(lines) and all(font.wrap(s, width) == [s] for s in sentences):
        return sentences
    if 1 < len(lines) <= 4:
        longest_word = max(font.width(word) for word in text.split() or [""])
        for narrower in range(width - 12, max(width // 2, longest_word), -12):
            attempt = font.wrap(text, narrower)
            if len(attempt) > len(lines):
                break
            lines = attempt
    return lines
