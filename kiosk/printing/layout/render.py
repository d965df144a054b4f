"""A Slip as the picture, or the lines of text, that a printer is given."""

import re

from PIL import Image

from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.messages.reply import Slip
from kiosk.printing.layout import gm_sheet, open_slips, sealed
from kiosk.printing.layout.picture_sheet import PictureSheet
from kiosk.printing.layout.sealed_picture import PicturePanels
from kiosk.printing.layout.sealed_text import TextPanels
from kiosk.printing.layout.size import PaperSize
from kiosk.printing.layout.text_sheet import TextLine, TextSheet
from kiosk.store.vault import Secret

# The threshold for black is a little under half, so that thin strokes are not lost.
_INKED = [0] * 108 + [255] * 148
# Printers obey DLE EOT, DLE ENQ and DLE DC4 even in the middle of a picture.
_REAL_TIME_COMMAND = re.compile(b"\x10(?=[\x04\x05\x14])")


def picture(slip: Slip, settings: PrinterSettings, secret: Secret | None = None) -> Image.Image:
    """The whole slip in black and white. A sealed kind needs its secret."""
    paper = PaperSize.of(settings)
    if secret is None:
        sheet = PictureSheet(paper)
        open_slips.lay_out(slip, sheet, settings)
    else:
        panels = PicturePanels(paper, sealed.seal_of(slip))
        sealed.lay_out(slip, secret, settings.seal_style, panels)
        sheet = panels.sheet
    return _in_dots(sheet.mask())


def cover(slip: Slip, settings: PrinterSettings) -> Image.Image:
    """The outside of a sealed slip, made without its secret."""
    panels = PicturePanels(PaperSize.of(settings), sealed.seal_of(slip))
    if slip.hidden:
        gm_sheet.cover(slip, panels.sheet)
        return _in_dots(panels.sheet.mask())
    return _in_dots(panels.outside(sealed.title_of(slip)))


def plain_text(
    slip: Slip, settings: PrinterSettings, secret: Secret | None = None
) -> list[TextLine]:
    """The whole slip in characters of the printer's code page, none of them a control."""
    columns = PaperSize.of(settings).columns
    if secret is None:
        sheet = TextSheet(columns, settings.code_page)
        open_slips.lay_out(slip, sheet, settings)
        return sheet.lines
    panels = TextPanels(columns, settings.code_page, sealed.seal_of(slip))
    sealed.lay_out(slip, secret, settings.seal_style, panels)
    return panels.sheet.lines


def _in_dots(mask: Image.Image) -> Image.Image:
    # Where the picture's bytes happen to form such a command, add a dot to break it.
    dots = _REAL_TIME_COMMAND.sub(b"\x18", mask.point(_INKED, "1").tobytes())
    return Image.frombytes("1", mask.size, dots, "raw", "1;I")
