"""How to mend each device."""

import importlib.util
from pathlib import Path

from kiosk.system.doctor.finding import read

NO_PINS = "Install python3-lgpio, and put this user in the gpio group. scripts/install does both."
PINS_TAKEN = (
    "Another program, a HAT or an overlay in config.txt may have those pins. "
    "Free them, or choose others under [buttons] in the settings."
)
STUCK = (
    "Each switch must be open until it is pressed. Use its NO tag, not NC; "
    "on a four-legged switch, use opposite corners."
)
UNPRESSED = "Check the wire from each to its pin, and the wire to ground."
LOUD_ROOM = "The room is loud. Quieten it, or bring the microphone closer."
TOO_FAR = "The room is quiet, but you are faint. Bring the microphone within half a metre."
MUTED = "Look for a mute switch. Then run alsamixer, pick it with F6 and raise Capture under F4."
CLIPS = "Run alsamixer, pick it with F6 and lower Capture under F4."
UNCLEAR = "Speak from about half a metre, pause before and after, and keep it clear of the speaker."
SILENT = (
    "Choose another speaker in the Machine menu, and check its power and its own volume. "
    "alsamixer shows whether the card is muted. A Codec Zero needs alsactl restore."
)
MODEL = "Run: bound-kiosk model. With no network, add --from and a copy of its zip file."
PAGE = (
    "Blank paper is in upside down. Stray letters mean a wrong baud rate, or a printer that "
    'needs mode = "text". Pale print means a weak supply.'
)
STUCK_DRIVER = "Unplug it, plug it in again, and run this once more."
IN_USE = (
    "On the kiosk, open Menu, Machine, Check the machine. Or stop the kiosk and run this again."
)


def microphone(trouble: str) -> str:
    if "libportaudio2" in trouble:
        return "Run: sudo apt install libportaudio2"
    if "model" in trouble:
        return MODEL
    return "Plug in a USB microphone, or choose another microphone."


def speaker(trouble: str) -> str:
    if "espeak-ng" in trouble:
        return "Run: sudo apt install espeak-ng"
    if "'piper' extra" in trouble:
        return "Run: sudo scripts/install --piper. On a desktop, pip install '.[piper]'."
    if "Piper" in trouble:
        return (
            "Correct speech.piper_voice in the settings, or leave it out. An installed kiosk "
            "cannot read /home: keep the voice in /var/lib/bound-kiosk/voices."
        )
    return "Plug in a speaker, then choose it in the Machine menu. A Pi 5 has no headphone socket."


def monitors(root: Path) -> dict[str, bool]:
    """Each of the computer's video sockets, and whether a monitor answers on it."""
    return {
        status.parent.name.partition("-")[2]: read(status) == "connected"
        for status in sorted(root.glob("sys/class/drm/card*-*/status"))
        if "Writeback" not in status.parent.name
    }


def display(root: Path = Path("/")) -> str:
    sockets = monitors(root)
    if not sockets:
        return (
            "On a Pi, /boot/firmware/config.txt needs dtoverlay=vc4-kms-v3d. "
            "With no screen, bound-kiosk console plays in a terminal."
        )
    if not any(sockets.values()):
        return "Switch the monitor on, and check its cable. The installed kiosk waits for it."
    pygame = importlib.util.find_spec("pygame")
    if pygame and "dist-packages" not in (pygame.origin or ""):
        return (
            "This pygame came from pip, and cannot draw without a desktop. "
            "scripts/install uses the system's own."
        )
    return "Put this user in the video, render and input groups, and stop any desktop."
