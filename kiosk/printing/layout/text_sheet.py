"""A slip as lines in the printer's own font, for printers too slow or too simple for pictures."""

import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kiosk.art.text import clusters, tidy
from kiosk.common.config.printer_settings import CodePage
from kiosk.messages.reply import Combatant, Die, Gauge, Row, Seal

MISSING = "?"
_STAND_INS = {
    **dict.fromkeys("‘’‚′", "'"),
    **dict.fromkeys("“”„″«»", '"'),
    **dict.fromkeys("‐‑–—−·•", "-"),
    "…": "...",
    "×": "x",
    "→": "->",
}
_DICE = {"kept": "[{}]", "plain": "{}", "arbiter": "({})", "reckoning": "<{}>"}


@dataclass(frozen=True)
class TextLine:
    """A line of text for the printer, and its style."""

    text: str = ""
    bold: bool = False
    large: bool = False  # twice as wide and as tall
    inverted: bool = False


def printable(text: str, code_page: CodePage) -> str:
    """The text with nothing in it but line breaks and characters that the printer has."""
    return "".join(_printable(cluster, code_page) for cluster in clusters(tidy(text)))


def _printable(cluster: str, code_page: CodePage) -> str:
    if cluster == "\n":
        return cluster
    if unicodedata.category(cluster[0])[0] != "C" and all(
        character.encode(code_page, "ignore") for character in cluster
    ):
        return cluster
    return _STAND_INS.get(cluster, MISSING)


def run_on(phrases: Sequence[str], between: str, fits: Callable[[str], bool]) -> list[str]:
    """Pack phrases into lines. Each goes, whole, on the first line that has room for it."""
    runs: list[str] = []
    for phrase in phrases:
        for n, run in enumerate(runs):
            if fits(run + between + phrase):
                runs[n] += between + phrase
                break
        else:
            runs.append(phrase)
    return runs


class TextSheet:
    """Builds a slip as lines of text. It has the same layout methods as PictureSheet."""

    def __init__(self, columns: int, code_page: CodePage) -> None:
        self.columns = columns
        self.code_page = code_page
        self.lines: list[TextLine] = []

    @property
    def height(self) -> int:
        return len(self.lines)

    def clean(self, text: str) -> str:
        return printable(text, self.code_page)

    def write(self, text: str, centred: bool = False, bold: bool = False, indent: int = 0) -> None:
        for paragraph in self.clean(text).split("\n"):
            for line in textwrap.wrap(paragraph, self.columns - indent):
                placed = line.center(self.columns).rstrip() if centred else " " * indent + line
                self.lines.append(TextLine(placed, bold))

    def space(self, length: float) -> None:
        self.lines += [TextLine()] * round(length / 3)

    def title(self, text: str) -> None:
        first, _, rest = text.partition(" · ")
        first = self.clean(first.upper())
        if len(first) <= self.columns - 4 and "\n" not in first:
            self.lines.append(TextLine(f" {first} ".center(self.columns, "="), bold=True))
        else:
            self.lines.append(TextLine("=" * self.columns))
            self.write(first, centred=True, bold=True)
        self.detail(rest)
        self.lines.append(TextLine())

    def emblems(self, words: Sequence[str], dice: Sequence[Die]) -> None:
        self.dice(dice)

    def dice(self, dice: Sequence[Die]) -> None:
        self.detail(" ".join(_DICE[die.role].format(die.face) for die in dice))

    def clock(self, gauge: Gauge) -> None:
        self.detail(f"({'#' * gauge.marked:-<{gauge.size}})")

    def link(self, link: str, caption: str) -> None:
        self.write(caption.replace(" · ", "\n"), centred=True, bold=True)

    def seal(self, seal: Seal) -> None:
        self.detail(f"(( Seal {seal.number}{', broken' if seal.broken else ''} ))")

    def verdict(self, text: str) -> None:
        text, half = self.clean(text), self.columns // 2
        if len(text) <= half and "\n" not in text:
            self.lines.append(TextLine(text.center(half).rstrip(), large=True))
        else:
            self.write(text, centred=True, bold=True)

    def detail(self, text: str) -> None:
        self.write(text, centred=True)

    def heading(self, text: str) -> None:
        self.lines.append(TextLine())
        self.write(text, bold=True)
        self.lines.append(TextLine("-" * self.columns))

    def row(self, row: Row) -> None:
        label = self.clean(row.label.upper())
        text = self.clean(f"{row.text} (struck)" if row.struck else row.text)
        leader = self.columns - len(label) - len(text) - 2
        if label and leader >= 2 and "\n" not in label + text:
            self.lines.append(TextLine(f"{label} {'.' * leader} {text}"))
        else:
            self.write(label, bold=True)
            self.write(text, indent=2 if label else 0)

    def phrases(self, phrases: Sequence[str]) -> None:
        for run in run_on(phrases, ", ", lambda line: len(line) <= self.columns):
            self.lines += map(
                TextLine, textwrap.wrap(self.clean(run), self.columns, subsequent_indent="  ")
            )

    def fighter(self, fighter: Combatant, remark: str) -> None:
        self.write(f"[{'X' * fighter.wounds:.<4}] {fighter.name}", bold=True)
        self.write(remark, indent=7)

    def divider(self, word: str = "") -> None:
        self.detail(f"------ {word or '<>'} ------")

    def ruler(self) -> None:
        """Columns, so that a wrong paper width shows as a short or a broken line."""
        marks = "".join("....+....|"[n % 10] for n in range(self.columns))
        numbers = "".join(f"{n:>10}" for n in range(10, self.columns + 1, 10))
        self.lines += [TextLine(marks), TextLine(numbers), TextLine("#" * self.columns)]
