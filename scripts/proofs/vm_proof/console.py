"""What sets a Pi's console apart: several graphics cards, touch with no desktop, raw sound cards.

The machine is booted with a card that has no monitor on each side of the one that has.
"""

from scripts.proofs.vm_proof.guest import require
from scripts.proofs.vm_proof.image import CHECKOUT
from scripts.proofs.vm_proof.kiosk import DATA, SETTINGS, Kiosk

_PYTHON = "SDL_VIDEODRIVER=kmsdrm /opt/bound-kiosk/current/bin/python"
_SWAP_INTERVAL = """import ctypes; from kiosk.display.screen.window import Window; \
Window(None).flip(); print(ctypes.CDLL("libSDL2-2.0.so.0").SDL_GL_GetSwapInterval())"""


def cards(kiosk: Kiosk) -> str:
    kiosk.playing()
    states = kiosk.run("cat /sys/class/drm/card*-*/status").split()
    require(states == ["disconnected", "connected", "disconnected"], f"the cards are {states}")
    kiosk.see("Ask the Oracle", "three-cards")
    return "of three graphics cards, it drew on the one with a monitor"


def touch(kiosk: Kiosk) -> str:
    kiosk.spark()
    _ask_by_touch(kiosk, 50, 465)
    kiosk.screen("touch")
    return "on a touch screen plugged in later, each of two taps on Oracle was one press"


def raw_speaker(kiosk: Kiosk) -> str:
    kiosk.run("modprobe snd-dummy model=ice1712 && udevadm settle")
    mono = kiosk.run("aplay -D hw:Dummy -f S32_LE -c 1 -d 1 /dev/zero", check=False)
    require("Channels count non available" in mono, f"the card takes mono: {mono}")
    kiosk.pick("choose speaker")
    kiosk.see("Dummy", "choose-raw-speaker")
    kiosk.type("two")  # after the USB speaker
    kiosk.see("Speaker chosen")
    stream = "/proc/asound/Dummy/pcm0p/sub0"
    kiosk.until(f"grep -q RUNNING {stream}/status")
    kiosk.run(f"grep 'channels: 10' {stream}/hw_params")
    return "a card that takes only ten channels of 32 bits was chosen, and its stream runs"


def vsync(kiosk: Kiosk) -> str:
    kiosk.run("systemctl stop bound-kiosk")
    interval = kiosk.run(f"{_PYTHON} -c '{_SWAP_INTERVAL}'").split()[-1]
    require(interval == "1", f"the swap interval is {interval}")
    return "the kiosk's window has a swap interval of 1"


def turned_touch(kiosk: Kiosk) -> str:
    kiosk.run(f"sed -i 's/^# rotation = 90/rotation = 90/' {SETTINGS}")
    kiosk.restart()
    _ask_by_touch(kiosk, 55, 60)
    kiosk.screen("turned-touch")
    return "with the picture turned by 90 degrees, the taps landed on Oracle where it was drawn"


def _ask_by_touch(kiosk: Kiosk, x: int, y: int) -> None:
    """The first press of Oracle offers the odds, and the second takes even odds. Each is a turn."""
    before = kiosk.answered("oracle")
    script = f"{CHECKOUT}/scripts/proofs/vm_proof/touch_screen.py"
    tap = f"modprobe uinput && timeout 60 python3 -I {script} {kiosk.unit('MainPID')} {x} {y}"
    for presses in (1, 2):
        kiosk.run(tap)
        kiosk.until(f"(( $(grep -c 'turn: oracle$' {DATA}/kiosk.log) >= {before + presses} ))")
        require(kiosk.answered("oracle") == before + presses, "one tap was taken for two")
