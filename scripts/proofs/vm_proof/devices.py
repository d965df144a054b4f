"""Emulated devices, used from inside the hardened service."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scripts.proofs.vm_proof.guest import Failed, require, wait_until
from scripts.proofs.vm_proof.image import SPEECH
from scripts.proofs.vm_proof.kiosk import Kiosk
from tests.support.escpos import decode
from tests.support.player import run


def speaker(kiosk: Kiosk) -> str:
    kiosk.playing()
    kiosk.spark()
    kiosk.pick("choose speaker")
    kiosk.see("QEMU USB", "choose-speaker")
    kiosk.type("one")
    kiosk.see("Speaker chosen")
    kiosk.run("sleep 4")
    before = kiosk.heard.stat().st_size
    kiosk.press("ret")
    kiosk.see("Did you hear")
    wait_until(lambda: kiosk.heard.read_bytes()[before:].strip(b"\0"), "sound from the speaker", 4)
    kiosk.type("yes")
    return "a USB speaker was chosen by name, and spoke the test line"


def voice(kiosk: Kiosk) -> str:
    kiosk.run("modprobe snd-aloop pcm_substreams=1 && udevadm settle")
    kiosk.pick("choose microphone")
    kiosk.see("Loopback", "choose-microphone")
    kiosk.type("one")
    kiosk.see("Microphone chosen")
    kiosk.see("arbiter")
    for attempt in range(1, 4):
        kiosk.speak(SPEECH, 2)
        if kiosk.answered("oracle"):
            return (
                f"a microphone added later was chosen, and heard synthetic speech (try {attempt})"
            )
    raise Failed("the spoken command was not answered")


def plug_in_a_printer(kiosk: Kiosk) -> Path:
    paper = kiosk.folder / f"{kiosk.disk.stem}-printer.bin"
    backend = {"type": "file", "data": {"out": str(paper)}}
    kiosk.order("chardev-add", id="paper", backend=backend)
    kiosk.order("device_add", driver="usb-serial", chardev="paper")
    kiosk.until("test -e /dev/ttyUSB0")
    kiosk.run("udevadm settle")
    return paper


def choose_the_printer(kiosk: Kiosk) -> None:
    kiosk.see("Serial port", "choose-printer")
    kiosk.press("left", "ret", "right", "right", "right", "ret", "ret")  # 115200 baud, 58 mm


def printed(kiosk: Kiosk, paper: Path, since: int) -> bytes:
    wait_until(lambda: paper.stat().st_size > since + 5000, "a slip")
    size = 0
    while size != (size := paper.stat().st_size):
        kiosk.run("sleep 2")
    return paper.read_bytes()[since:]


def printer(kiosk: Kiosk) -> str:
    paper = plug_in_a_printer(kiosk)
    kiosk.pick("choose printer")
    choose_the_printer(kiosk)
    kiosk.see("Printer chosen")
    kiosk.press("ret")
    page = decode(printed(kiosk, paper, 0)).picture
    page.save(kiosk.folder / "test-page.png")
    return f"a USB serial printer was chosen, and got a test page of {page.width}×{page.height}"


def doctor(kiosk: Kiosk) -> str:
    kiosk.pick("check the machine")
    kiosk.see("Nothing has failed", "doctor")
    checks = kiosk.doctor("--printer serial:/dev/ttyS0")
    require("raspi-config" in checks.pop("serial console")["remedy"], "it misses the console")
    del checks["printer"]
    failed = [check for check in checks.values() if check["state"] == "failed"]
    require(not failed, f"beside the service, it reports {failed}")
    return "nothing fails, on screen or beside the service; a printer on the console is caught"


def plug_in_a_stick(kiosk: Kiosk) -> None:
    file = kiosk.disk.with_suffix(".stick")
    file.unlink(missing_ok=True)
    make = ["mkfs.vfat", "-C", "-n", "TALES", file, "65536"]
    subprocess.run(make, check=True, stdout=subprocess.DEVNULL)
    kiosk.order("blockdev-add", driver="file", filename=str(file), **{"node-name": "stick"})
    kiosk.order("device_add", driver="usb-storage", drive="stick", removable=True)
    kiosk.until("lsblk -o FSTYPE | grep -q vfat")


def stick(kiosk: Kiosk) -> str:
    plug_in_a_stick(kiosk)
    kiosk.pick("export to stick")
    kiosk.see("secret is in it", "stick")
    journal = kiosk.journal()
    require(json.loads(on_stick(kiosk, "*.json"))["journal"] == journal, "the export differs")
    require(_backed_up(kiosk) == journal, "the backup differs")
    return "an export and a backup, read from the stick's image, both hold the whole journal"


def read_only(kiosk: Kiosk) -> str:
    """It follows `stick`, which leaves one plugged in."""
    saved = kiosk.journal()
    kiosk.run("sync; echo u > /proc/sysrq-trigger")  # as the kernel does after errors on a card
    kiosk.until("! touch /root/x")
    kiosk.restart()
    kiosk.see("arbiter")  # a burst of keys can overflow while it is still starting
    kiosk.press("f2")
    kiosk.see("saved", "read-only")
    rescued = _backed_up(kiosk, "*-2.zip")
    require(rescued[: len(saved)] == saved, "the backup lacks the saved turns")
    require("spark" in [entry["kind"] for entry in rescued[len(saved) :]], "no unsaved turn")
    return "on a card gone read-only it starts, answers, says so, and backs that turn up to a stick"


def _backed_up(kiosk: Kiosk, name: str = "*.zip") -> Any:
    """Backs up to the stick, restores that on this computer, and gives the journal."""
    kiosk.pick("backup to stick")
    kiosk.see("seals too")
    with TemporaryDirectory() as scratch:
        backup, data = Path(scratch, "backup.zip"), Path(scratch, "data")
        backup.write_bytes(on_stick(kiosk, name))
        restored = run("restore", backup, "--data", data)
        require(not restored.returncode, restored.stderr)
        return json.loads(run("export", "--format", "json", "--data", data).stdout)["journal"]


def on_stick(kiosk: Kiosk, name: str) -> bytes:
    require("vfat" not in kiosk.run("cat /proc/mounts"), "the stick was left mounted")
    command = ["mcopy", "-i", kiosk.disk.with_suffix(".stick"), f"::Bound Kiosk/{name}", "-"]
    copied = subprocess.run(command, capture_output=True)
    require(not copied.returncode, f"the stick has no {name}")
    return copied.stdout
