"""A slip as ESC/POS, in strips that can be sent at the pace of the paper."""

import logging
import shutil
from functools import cache
from typing import Any, NamedTuple

from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.messages.reply import Slip
from kiosk.printing.layout.render import picture, plain_text
from kiosk.printing.layout.size import PaperSize
from kiosk.printing.layout.text_sheet import TextLine
from kiosk.store.vault import Secret

STRIP_ROWS = 96
LINE_ROWS = 24  # the height of a printer's own font

_PAGE_NUMBERS = {"ascii": 0, "cp437": 0, "cp1252": 16, "cp858": 19}
_RESET = b"\x1b@"
_WESTERN = b"\x1c."  # many printers start in a Chinese mode that pairs up accented letters


class Strip(NamedTuple):
    """The ESC/POS bytes for a short length of a slip."""

    data: bytes
    length: float  # of paper, in millimetres


class Encoded(NamedTuple):
    """A whole slip as ESC/POS: its strips, then the feed or cut."""

    strips: list[Strip]
    ending: bytes


@cache
def load_escpos() -> Any:
    """Import python-escpos, which is slow, and clear up after its import."""
    root = logging.getLogger()
    before = list(root.handlers)
    from escpos import capabilities
    from escpos.printer import Dummy

    for handler in list(root.handlers):
        if handler not in before and type(handler) is logging.StreamHandler:
            root.removeHandler(handler)
    if capabilities.pickle_dir != capabilities.environ.get("ESCPOS_CAPABILITIES_PICKLE_DIR"):
        shutil.rmtree(capabilities.pickle_dir, ignore_errors=True)
    return Dummy


def _encoder() -> Any:
    # Only the profile's width counts: 576 dots. With none, image() writes to standard output.
    return load_escpos()(profile="TM-T20II")


def encode(slip: Slip, settings: PrinterSettings, secret: Secret | None = None) -> Encoded:
    paper = PaperSize.of(settings)
    if settings.mode == "text":
        start = _RESET + _WESTERN + b"\x1bt" + bytes([_PAGE_NUMBERS[settings.code_page]])
        # A sealed slip's lines touch, so that its pattern has no gaps to read through.
        start += b"\x1b3" + bytes([LINE_ROWS]) if secret else b""
        strips = _text(plain_text(slip, settings, secret), settings, paper)
    else:
        start, strips, whole = _RESET, [], picture(slip, settings, secret)
        for top in range(0, whole.height, STRIP_ROWS):
            part = whole.crop((0, top, whole.width, min(whole.height, top + STRIP_ROWS)))
            encoder = _encoder()
            encoder.image(part, impl="bitImageRaster")
            strips.append(Strip(encoder.output, paper.millimetres(part.height)))
    strips[0] = strips[0]._replace(data=start + strips[0].data)
    return Encoded(strips, _ending(settings))


def _text(lines: list[TextLine], settings: PrinterSettings, paper: PaperSize) -> list[Strip]:
    strips, count = [], STRIP_ROWS // LINE_ROWS
    for first in range(0, len(lines), count):
        data, rows = b"", 0
        for line in lines[first : first + count]:
            style = 0x08 * line.bold + 0x30 * line.large
            text = b"\x1b!" + bytes([style]) + line.text.encode(settings.code_page) + b"\n"
            data += b"\x1b{\1" + text + b"\x1b{\0" if line.inverted else text
            rows += LINE_ROWS * (1 + line.large)
        strips.append(Strip(data, paper.millimetres(rows)))
    return strips


def _ending(settings: PrinterSettings) -> bytes:
    """Bring the last of the slip out past the blade, or past the tear bar."""
    if settings.paper == 80 if settings.cutter is None else settings.cutter:
        encoder = _encoder()
        encoder.cut(feed=False)  # the printer feeds as far as its own blade needs
        return bytes(encoder.output)
    return _feed(PaperSize.of(settings).mm(settings.tear_gap + 2))


def _feed(dots: int) -> bytes:
    return b"".join(b"\x1bJ" + bytes([min(255, left)]) for left in range(dots, 0, -255))


def recovery(settings: PrinterSettings) -> Strip:
    """What to send after a job that was cut short.

    The printer may still be counting the bytes of a picture, and would swallow the next job.
    NULs complete it and are otherwise ignored. Then the spoilt slip is fed out, well clear.
    """
    paper = PaperSize.of(settings)
    padding = bytes(paper.dots // 8 * STRIP_ROWS + 8) if settings.mode == "picture" else b"\0"
    return Strip(padding + b"\n" + _ending(settings), paper.millimetres(STRIP_ROWS))
