"""The panels of a sealed slip, as text. All lines are one height, so that the folds line up."""

import textwrap
from collections.abc import Sequence

from kiosk.art.sigil import chance_for
from kiosk.common.config.printer_settings import CodePage
from kiosk.messages.reply import Seal
from kiosk.printing.layout.inscription import END, inscribe_plain
from kiosk.printing.layout.text_sheet import TextLine, TextSheet

_INSET = 2  # columns between a secret and the pattern's sides
_CLEAR = [TextLine()] * 2  # between a secret and each fold
_DENSE = "#@%&WM8B"
_MIRROR = str.maketrans("/\\<>()", "\\/><)(")


class TextPanels:
    """Writes a sealed slip's parts as text. It has the same layout methods as PicturePanels."""

    def __init__(self, columns: int, code_page: CodePage, seal: Seal) -> None:
        self.sheet = TextSheet(columns, code_page)
        self._seal = seal

    def _spare(self) -> TextSheet:
        return TextSheet(self.sheet.columns, self.sheet.code_page)

    def steps(self, steps: Sequence[str]) -> None:
        sheet = self.sheet
        sheet.title("To seal")
        for number, step in enumerate(steps, 1):
            lines = textwrap.wrap(
                sheet.clean(f"{number}. {step}"), sheet.columns, subsequent_indent="   "
            )
            sheet.lines += map(TextLine, lines)
        sheet.lines.append(TextLine())

    def fold(self, number: int, inward: bool) -> None:
        words, columns = f" {number} FOLD {'IN' if inward else 'BACK'} ", self.sheet.columns
        self.sheet.lines.append(TextLine(f">{words.center(columns - 2, '.' if inward else '-')}<"))

    def cover(self, title: str) -> None:
        self.sheet.lines += self._outside(title)

    def _outside(self, title: str) -> list[TextLine]:
        seal, sheet = self._seal, self._spare()
        chance = chance_for(seal, "sigil")
        sheet.title(title)
        sheet.detail(".-------.")
        for edge in "/|\\":
            half = edge + " " + "".join("/\\<>()o+-="[int(chance.random() * 10)] for _ in range(3))
            sheet.detail(f"{half}|{half[::-1].translate(_MIRROR)}")
        sheet.detail("'-------'")
        sheet.write(seal.patron, centred=True, bold=True)
        sheet.detail(seal.owner and f"bound to {seal.owner}")
        sheet.write(f"SEAL {seal.number}", centred=True, bold=True)
        return [TextLine(), *sheet.lines, TextLine()]

    def packet(self, title: str, secret: str, rivals: Sequence[str]) -> None:
        cover = self._outside(title)
        heading = TextLine(f"Read as far as {END}".center(self.sheet.columns).rstrip())
        block = self._inscribed(secret, rivals, len(cover) - 2 * len(_CLEAR) - 1)
        self._hide(cover, [heading, *block])

    def tab(
        self, name: str, candidate: str, verdict: str, verdicts: Sequence[str], lead: float
    ) -> None:
        face = self._spare()
        face.title(name)
        face.detail(candidate)
        block = self._inscribed(verdict, verdicts, 2, name, lead)
        self._hide([TextLine(), *face.lines, TextLine()], block, name)

    def _inscribed(
        self, secret: str, rivals: Sequence[str], least: int, name: str = "", lead: float = 0
    ) -> list[TextLine]:
        sheet = self.sheet
        lines = inscribe_plain(
            sheet.clean(secret),
            [sheet.clean(rival) for rival in rivals],
            sheet.columns - 2 * _INSET,
            least,
            sheet.clean("·"),
            chance_for(self._seal, f"filler {name}"),
            lead,
        )
        return [TextLine(" " * _INSET + line) for line in lines]

    def _hide(self, face: list[TextLine], block: list[TextLine], name: str = "") -> None:
        upside_down = [TextLine(line.text, inverted=True) for line in reversed(block)]
        sheet, panel = self.sheet, [*_CLEAR, *upside_down, *_CLEAR]
        short = max(0, len(panel) - len(face))
        sheet.lines += [TextLine()] * (short // 2) + face + [TextLine()] * (short - short // 2)
        self.fold(2, inward=False)
        sheet.lines += panel
        self.fold(1, inward=True)
        chance = chance_for(self._seal, f"pattern {name}")
        for _ in panel:
            marks = (_DENSE[int(chance.random() * len(_DENSE))] for _ in range(sheet.columns))
            sheet.lines.append(TextLine("".join(marks), bold=True))
