"""The GM's sheet. Folded in, its print faces itself; the cover then folds back over it."""

from itertools import accumulate

from kiosk.messages.reply import Row, Slip
from kiosk.printing.layout.folding import SHEET_STEPS
from kiosk.printing.layout.picture_sheet import PictureSheet
from kiosk.printing.layout.sealed_picture import PicturePanels
from kiosk.printing.layout.sealed_text import TextPanels
from kiosk.printing.layout.text_sheet import TextSheet
from kiosk.store.vault import Secret

_CLEAR = 4  # millimetres on each side of a fold


def cover(slip: Slip, sheet: PictureSheet | TextSheet) -> None:
    sheet.title("For the GM alone")
    sheet.verdict(slip.card.title)
    sheet.detail(slip.card.detail)
    sheet.space(_CLEAR)


def lay_out(slip: Slip, secret: Secret, panels: PicturePanels | TextPanels) -> None:
    sheet = panels.sheet
    panels.steps(SHEET_STEPS)
    sheet.space(2)
    cover(slip, sheet)
    panels.fold(2, inward=False)
    rows = [Row(r.label, words) for r, words in zip(slip.card.rows, secret.candidates, strict=True)]
    lengths = list(accumulate(40 + len(row.text) for row in rows))
    half = 1 + sum(length < lengths[-1] / 2 for length in lengths)
    top = sheet.height
    _write(sheet, rows[:half])
    upper = sheet.height - top
    panels.fold(1, inward=True)
    top = sheet.height
    _write(sheet, rows[half:])
    # The lower half must cover all of the upper one.
    while sheet.height - top < upper:
        sheet.space(3)
    sheet.divider()


def _write(sheet: PictureSheet | TextSheet, rows: list[Row]) -> None:
    sheet.space(_CLEAR)
    for row in rows:
        sheet.row(row)
        sheet.space(1.5)
    sheet.space(_CLEAR)
