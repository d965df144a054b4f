"""What the kiosk has found out about the box that it runs in.

It is a file beside the database, since no undo, reset or restored backup should change it.
"""

import logging
import threading
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct, structs

from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import ButtonSettings, Settings
from kiosk.common.files import write_checked

log = logging.getLogger(__name__)


class Tested(Struct, frozen=True):
    """How a device did in its last test by hand."""

    device: str
    state: str
    detail: str = ""


class Facts(Struct, frozen=True):
    """The whole file."""

    step: str = ""  # the command at which setting up goes on, while it is unfinished
    country: str = ""  # for the radio, as in "GB"
    hotspot: bool = False  # phones are to use the kiosk's own Wi-Fi
    # The pins as the settings gave them, and as the button test found them.
    wiring: tuple[ButtonSettings, ButtonSettings] | None = None
    timed_on: str = ""  # the computer on which the models were last timed
    too_slow: tuple[str, ...] = ()  # "Moonshine", "Piper"
    tested: tuple[Tested, ...] = ()


class Box:
    """The facts, kept in the data folder. Any thread may change them."""

    def __init__(self, folders: Folders) -> None:
        self._file, self._lock = folders.box, threading.RLock()
        try:
            self.facts = msgspec.json.decode(self._file.read_bytes(), type=Facts)
        except (OSError, msgspec.DecodeError):  # all of it can be found out again
            self.facts = Facts()

    def change(self, **facts: Any) -> None:
        """On a card that cannot be written, the change lasts until the kiosk stops."""
        with self._lock:
            was, self.facts = self.facts, structs.replace(self.facts, **facts)
            try:
                if self.facts != was:
                    self._file.parent.mkdir(parents=True, exist_ok=True)
                    write_checked(self._file, msgspec.json.encode(self.facts))
            except OSError as error:
                log.warning("%s cannot be written: %s", self._file, error)

    def note(self, test: Tested) -> None:
        with self._lock:
            others = (each for each in self.facts.tested if each.device != test.device)
            self.change(tested=(*others, test))

    def rewire(self, in_use: ButtonSettings, found: ButtonSettings) -> None:
        wiring = self.facts.wiring
        self.change(wiring=(wiring[0] if wiring and wiring[1] == in_use else in_use, found))

    def applied(self, settings: Settings) -> Settings:
        """The file's settings, with what they leave open filled in."""
        return _applied(self.facts, settings)


@lru_cache(maxsize=4)
def _applied(facts: Facts, settings: Settings) -> Settings:
    voice, speech, buttons = settings.voice, settings.speech, settings.buttons
    if facts.wiring and facts.wiring[0] == buttons:
        buttons = facts.wiring[1]
    if "Moonshine" in facts.too_slow and voice.moonshine is None:
        voice = structs.replace(voice, moonshine=False)
    if "Piper" in facts.too_slow and speech.natural is None:
        speech = structs.replace(speech, natural=False)
    return structs.replace(settings, voice=voice, speech=speech, buttons=buttons)
