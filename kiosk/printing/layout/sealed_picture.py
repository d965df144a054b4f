"""The panels of a sealed slip, as a picture."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from kiosk.art.sigil import chance_for
from kiosk.messages.reply import Seal
from kiosk.printing.layout import ornaments
from kiosk.printing.layout.inscription import inscribe, lines_for
from kiosk.printing.layout.picture_sheet import INK, RULE, PictureSheet
from kiosk.printing.layout.size import PaperSize

# In millimetres. The pattern reaches past the secret by enough for a careless fold.
_FOLD = 3.0
_CLEAR = 3.5  # between a secret and the band of each fold
_INSET = 2.5  # between a secret and the pattern's sides


def _quoted(texts: Sequence[str]) -> list[str]:
    return [f"“{text}”" for text in texts]


class PicturePanels:
    """Draws a sealed slip's parts: steps, fold lines, cover, secret and pattern."""

    def __init__(self, paper: PaperSize, seal: Seal) -> None:
        self.sheet = PictureSheet(paper)
        self._roll, self._seal = paper, seal
        self._font = self.sheet.font("serif", 3)
        self._width = self.sheet.width - 2 * paper.mm(_INSET)

    def steps(self, steps: Sequence[str]) -> None:
        sheet, size = self.sheet, self._roll.mm(3.2)
        font = sheet.font("sans", 2.6)
        sheet.title("To seal")
        for number, step in enumerate(steps, 1):
            lines = font.wrap(step, sheet.width - size * 4 // 3)
            band = sheet.band(len(lines) * font.height + self._roll.mm(1.1))
            band.paste(self._numbered(number, size), (sheet.left, 0))
            for n, line in enumerate(lines):
                font.draw(band, (sheet.left + size * 4 // 3, n * font.height), line, INK)
        sheet.space(1.2)

    def _numbered(self, number: int, size: int) -> Image.Image:
        disc, font = Image.new("L", (size, size)), self.sheet.font("sans-bold", 2.5)
        ImageDraw.Draw(disc).ellipse((0, 0, size - 1, size - 1), INK)
        top = (size + font.cap_height) // 2 - font.ascent
        font.draw(disc, (size // 2, top), str(number), 0, "centre")
        return disc

    def fold(self, number: int, inward: bool) -> None:
        """A line from edge to edge: dashes to fold in, a solid line to fold back."""
        sheet, paper = self.sheet, self._roll
        font, words = sheet.font("sans-bold", 2, 0.1), "FOLD IN" if inward else "FOLD BACK"
        band = sheet.band(paper.mm(_FOLD) // 2 * 2)
        size, middle = band.height, band.height // 2
        dash = paper.mm(1.5) if inward else paper.dots
        for x in range(0, paper.dots, dash * 5 // 3):
            band.paste(INK, (x, middle - RULE // 2, x + dash, middle + RULE // 2))
        tip = paper.mm(1.8)
        for edge, point in ((0, tip), (paper.dots - 1, paper.dots - 1 - tip)):
            corners = [(edge, middle - size // 3), (point, middle), (edge, middle + size // 3 - 1)]
            ImageDraw.Draw(band).polygon(corners, INK)
        start = sheet.centre - (size + 6 + font.width(words)) // 2
        band.paste(0, (start - 8, 0, paper.dots - start + 8, size))
        band.paste(self._numbered(number, size), (start, 0))
        font.draw(band, (start + size + 6, middle + font.cap_height // 2 - font.ascent), words, INK)

    def cover(self, title: str) -> None:
        self.sheet.space(2)
        self.sheet.place(self.outside(title))
        self.sheet.space(3)

    def outside(self, title: str) -> Image.Image:
        """All that shows once the slip is folded."""
        seal, sheet = self._seal, PictureSheet(self._roll)
        sheet.ruled(title)
        sheet.space(0.8)
        sheet.place(ornaments.radiant(seal, self._roll.mm(23), sheet.width))
        sheet.space(0.5)
        if seal.patron:
            sheet.verdict(seal.patron, largest=5)
        if seal.owner:
            sheet.detail(f"bound to {seal.owner}")
        sheet.space(1)
        sheet.ruled(f"Seal {seal.number}")
        return sheet.mask()

    def packet(self, title: str, secret: str, rivals: Sequence[str]) -> None:
        """The cover, the secret and the pattern, each as long as the others."""
        cover, font, paper = self.outside(title), self._font, self._roll
        heading = PictureSheet(paper)
        heading.write("The mirror writing means nothing.", heading.font("serif-italic", 2.7))
        heading.space(1)
        frame = heading.height + 2 * paper.mm(_CLEAR)
        least = lines_for(_quoted(rivals), font, self._width) * font.height + frame
        length = max(cover.height + paper.mm(4), least)
        heading.place(self._inscribed(secret, rivals, (length - frame) // font.height))
        self._centre(cover, length)
        self._hide(heading.mask(), length)

    def tab(
        self, name: str, candidate: str, verdict: str, verdicts: Sequence[str], lead: float
    ) -> None:
        """One tab: a visible candidate, tall enough to cover its verdict when folded."""
        block = self._inscribed(verdict, verdicts, 2, name, lead)
        length = block.height + 2 * self._roll.mm(_CLEAR)
        face = PictureSheet(self._roll)
        face.title(name)
        face.write(candidate, face.font("serif", 3.2))
        self._centre(
            face.mask(), max(length + self._roll.mm(_FOLD), face.height + self._roll.mm(5))
        )
        self._hide(block, length, name)
        self.sheet.space(1)

    def _inscribed(
        self, secret: str, rivals: Sequence[str], lines: int, name: str = "", lead: float = 0
    ) -> Image.Image:
        chance = chance_for(self._seal, f"filler {name}")
        return inscribe(
            f"“{secret}”", _quoted(rivals), self._font, self._width, lines, chance, lead
        )

    def _hide(self, block: Image.Image, length: int, name: str = "") -> None:
        self.fold(2, inward=False)
        # Upside down, so that someone reading the fold lines does not read it by accident.
        self._centre(block.transpose(Image.Transpose.ROTATE_180), length)
        self.fold(1, inward=True)
        self.sheet.space(1)
        size = self.sheet.width, length - self._roll.mm(1)
        chance = chance_for(self._seal, f"pattern {name}")
        self.sheet.place(ornaments.maze(size, self._roll.mm(1.5), chance))

    def _centre(self, mask: Image.Image, length: int) -> None:
        at = (self._roll.dots - mask.width) // 2, (length - mask.height) // 2
        self.sheet.band(length).paste(mask, at)
