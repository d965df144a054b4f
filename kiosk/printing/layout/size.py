"""The paper in the printer."""

from dataclasses import dataclass

from kiosk.common.config.printer_settings import PrinterSettings

_DOTS = {(58, 203): 384, (58, 180): 360, (80, 203): 576, (80, 180): 512}
_LETTER = 12  # dots across a character of a printer's own font


@dataclass(frozen=True)
class PaperSize:
    """The printable width. It comes from the settings, as some printer profiles are wrong."""

    dots: int
    dpi: int

    @classmethod
    def of(cls, settings: PrinterSettings) -> "PaperSize":
        return cls(_DOTS[settings.paper, settings.dpi], settings.dpi)

    @property
    def columns(self) -> int:
        return self.dots // _LETTER

    def mm(self, length: float) -> int:
        """Convert millimetres to dots."""
        return round(length * self.dpi / 25.4)

    def millimetres(self, dots: int) -> float:
        return dots * 25.4 / self.dpi
