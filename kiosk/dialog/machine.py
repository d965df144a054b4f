"""What the commands may know of the computer. Only the main loop provides it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from kiosk.dialog.reply import Choice

Device = Literal["microphone", "speaker", "printer", "stick"]


@dataclass(frozen=True)
class Machine:
    find: Callable[[Device], Sequence[Choice]]
    appliance: bool  # it runs as the installed service, so the computer is the kiosk's to stop
