"""Internal: the settings, one module for each device's section."""

from msgspec import Struct

from kiosk.config.printer import PrinterSettings
from kiosk.config.screen import ButtonSettings, ScreenSettings
from kiosk.config.voice import SpeechSettings, VoiceSettings


class RuleSettings(Struct, frozen=True):
    """The house rules of any campaign that has not chosen its own."""

    plain_ones: bool = False
    spiral: bool = True
    single_stage_wounds: bool = False
    ties_need_press: bool = False


class KioskSettings(Struct, frozen=True):
    guest: bool = False


class Settings(Struct, frozen=True):
    kiosk: KioskSettings = KioskSettings()
    screen: ScreenSettings = ScreenSettings()
    buttons: ButtonSettings = ButtonSettings()
    voice: VoiceSettings = VoiceSettings()
    speech: SpeechSettings = SpeechSettings()
    printer: PrinterSettings = PrinterSettings()
    rules: RuleSettings = RuleSettings()
