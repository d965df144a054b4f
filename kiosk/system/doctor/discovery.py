"""The microphones, speakers, printers and sticks that there are to choose from."""

import re
from pathlib import Path

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.wording import capital
from kiosk.dialog.context import Device
from kiosk.messages.reply import Choice
from kiosk.system.doctor.finding import read
from kiosk.system.doctor.probe_process import run_probe

PATIENCE = 10.0  # seconds. The main loop waits for this, so it is well under the watchdog's limit.


def find(device: Device, settings: Settings, folders: Folders) -> list[Choice]:
    """The devices of one kind. A choice's value is the setting to store, or a stick's path."""
    if device == "printer":
        from kiosk.printing.printer import find_printers

        return [Choice(each.target, capital(each.name), each.target) for each in find_printers()]
    if device == "stick":
        from kiosk.system.stick import sticks

        return [Choice(each.device, each.name, f"{each.size / 1e9:.1f} GB") for each in sticks()]
    # PortAudio leaves out a microphone that is in use, as the kiosk's own is. The kernel does not.
    names = sound_cards("capture") if device == "microphone" else []
    names = names or run_probe(f"{device}s", list[str], settings, folders, PATIENCE) or []
    # A card's number changes from boot to boot, and its name does not.
    lasting = dict.fromkeys(re.sub(r" \(hw:\d+,\d+\)$", "", name) for name in names)
    return [Choice(name, name) for name in lasting]


def sound_cards(way: str, root: Path = Path("/"), busy: bool = False) -> list[str]:
    """The names of the cards that can "capture" or "playback". With `busy`, only those in use."""
    alsa = root / "proc/asound"
    cards = re.findall(r"^ *(\d+) \[.*?\]: .*? - (.+)$", read(alsa / "cards"), re.MULTILINE)
    return [
        name.strip()
        for number, name in cards
        if any(not busy or _is_open(each) for each in alsa.glob(f"card{number}/pcm*{way[0]}"))
    ]


def _is_open(stream: Path) -> bool:
    return any(read(status) != "closed" for status in stream.glob("sub*/status"))
