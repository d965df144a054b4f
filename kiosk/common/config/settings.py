"""The settings, a class for each section of the file."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from kiosk.common.config.printer_settings import PrinterSettings

Pin = Annotated[int, Meta(ge=0, le=27)]


class ScreenSettings(Struct, frozen=True):
    """The [screen] section."""

    large_text: bool = False
    reduced_motion: bool = False
    rotation: Literal[0, 90, 180, 270] = 0  # clockwise
    idle_minutes: Annotated[int, Meta(ge=0, le=1440)] = 5  # 0: never go idle


class ButtonSettings(Struct, frozen=True):
    """The [buttons] section: each button's BCM pin number."""

    oracle: Pin = 5
    spark: Pin = 6
    roll: Pin = 12
    talk: Pin = 13
    previous: Pin = 23
    next: Pin = 24
    ok: Pin = 25
    back: Pin = 27

    def __post_init__(self) -> None:
        taken: dict[int, str] = {}
        for name, pin in structs.asdict(self).items():
            if taken.setdefault(pin, name) != name:
                raise ValueError(f"{taken[pin]} and {name} are both on pin {pin}.")


class VoiceSettings(Struct, frozen=True):
    """The [voice] section: how the kiosk listens."""

    # "auto" is the wake word in solo play, and push-to-talk in table mode.
    mode: Literal["auto", "wake-word", "push-to-talk", "off"] = "auto"
    wake_word: str = "arbiter"
    model: str = ""
    microphone: str = ""
    recordings_mb: Annotated[int, Meta(ge=0, le=100_000)] = 200
    moonshine: bool | None = None  # None: if it is installed, and quick enough here


class SpeechSettings(Struct, frozen=True):
    """The [speech] section: how the kiosk speaks."""

    volume: Annotated[int, Meta(ge=0, le=100)] = 80
    rate: Annotated[int, Meta(ge=100, le=300)] = 170
    terse: bool = False
    speaker: str = ""
    natural: bool | None = None  # with Piper. None: if it is installed, and quick enough here
    piper_voice: str = ""


class RuleSettings(Struct, frozen=True):
    """The [rules] section: the house rules of any campaign that has not chosen its own."""

    plain_ones: bool = False
    spiral: bool = True
    single_stage_wounds: bool = False
    ties_need_press: bool = False


class KioskSettings(Struct, frozen=True):
    """The [kiosk] section."""

    guest: bool = False


class WebSettings(Struct, frozen=True):
    """The [web] section: the page for phones."""

    enabled: bool = False
    address: str = "0.0.0.0:8080"

    def __post_init__(self) -> None:
        host, _, port = self.address.rpartition(":")
        if not re.fullmatch(r"[\w.:\[\]-]+ [0-9]{1,5}", f"{host} {port}") or int(port) > 65535:
            raise ValueError(
                f"{self.address[:60]!r} is not an address. Give HOST:PORT, as in 0.0.0.0:8080."
            )

    @property
    def host_and_port(self) -> tuple[str, int]:
        host, _, port = self.address.rpartition(":")
        return host.strip("[]"), int(port)


class Settings(Struct, frozen=True):
    """The whole settings file."""

    kiosk: KioskSettings = KioskSettings()
    screen: ScreenSettings = ScreenSettings()
    buttons: ButtonSettings = ButtonSettings()
    voice: VoiceSettings = VoiceSettings()
    speech: SpeechSettings = SpeechSettings()
    printer: PrinterSettings = PrinterSettings()
    rules: RuleSettings = RuleSettings()
    web: WebSettings = WebSettings()
