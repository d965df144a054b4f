"""Everything that one frame shows."""

from typing import Literal

from msgspec import Struct
from PIL import Image

from kiosk.display.panel import Button, View

Device = Literal["microphone", "speaker", "printer", "buttons", "disk"]
Listening = Literal["off", "starting", "push-to-talk", "wake-word", "open", "dictation", "in"]


class Trouble(Struct, frozen=True):
    """A message about a device, usually a fault."""

    device: Device
    sentence: str


class Status(Struct, frozen=True):
    """The state of the devices, as the screen shows it."""

    listening: Listening = "off"
    wake_word: str = ""
    level: float = 0.0
    heard: str = ""
    troubles: tuple[Trouble, ...] = ()  # an icon each
    told: Trouble | None = None  # the one whose message is being shown
    down: frozenset[Button] = frozenset()
    writing: str = ""  # while listening in, the words that are not yet in the journal


class Printout(Struct, frozen=True, eq=False):
    """A slip from the virtual printer. Of a sealed one, this is only the cover."""

    picture: Image.Image | None = None  # None while it prints, to reserve its room


class FrameState(Struct, frozen=True):
    """All that a frame is drawn from. If it equals the last one, nothing is redrawn."""

    view: View
    status: Status = Status()
    printout: Printout | None = None
    folding: tuple[str, ...] = ()
    feed: float = 1.0  # how much of the printout has come out
    motion: float = 1.0  # from 0 as a card arrives to 1 once it has settled
    inviting: bool = False
    dimmed: bool = False
    large_text: bool = False
