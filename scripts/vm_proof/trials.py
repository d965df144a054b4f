"""What is proved. Each trial raises Failed, or says what it saw."""

import json
import subprocess
import time
import zipfile

from scripts.vm_proof.guest import require, wait_until
from scripts.vm_proof.image import CHECKOUT, MODEL, SPEECH, WHEELS
from scripts.vm_proof.kiosk import DATA, Kiosk
from tests.support.escpos import decode

SETTINGS = "/etc/bound-kiosk/settings.toml"
INSTALL = f"{CHECKOUT}/scripts/install --from {MODEL}"


def monitor(kiosk: Kiosk) -> str:
    """The machine is booted with its monitor off."""
    wait_until(lambda: "Waiting for a monitor" in kiosk.unit("StatusText"), "the kiosk to wait")
    process = kiosk.unit("MainPID")
    require("monitor on" in kiosk.doctor()["display"]["remedy"], "doctor misses the monitor")
    time.sleep(40)  # longer than the watchdog allows
    kiosk.run("echo on > /sys/class/drm/card*-Virtual-1/status")
    require(kiosk.playing() == process, "it was restarted while it waited")
    return "waited over 40 s for it, then drew with no restart"


def boot(kiosk: Kiosk) -> str:
    process = kiosk.playing()
    require(kiosk.run("ls /sys/class/net") == "lo", "the machine has a network")
    require("kmsdrm" in kiosk.unit("StatusText").lower(), "it is not drawn through KMSDRM")
    require(kiosk.run(f"stat -c %U /proc/{process}") == "bound-kiosk", "it is not its own user")
    kiosk.run(f"grep -E '^CapEff:.0+$' /proc/{process}/status")
    complaints = kiosk.run("systemd-analyze verify --recursive-errors=no --man=no bound-kiosk")
    require(not complaints, complaints)
    kiosk.see("Ask the Oracle", "boot")
    exposure = kiosk.run("systemd-analyze security bound-kiosk | grep -o 'service: [0-9.]*'")
    versions = kiosk.run("/opt/bound-kiosk/current/bin/python -c 'import pygame' | head -1")
    return f"{kiosk.unit('StatusText')} {versions}; exposure {exposure.split()[-1]} of 10"


def turn(kiosk: Kiosk) -> str:
    kiosk.press("f2")
    word = wait_until(kiosk.journal, "the Spark")[-1]["result"]["word"]
    kiosk.see(word, "spark")
    wait_until(lambda: any(kiosk.heard.read_bytes()[44:]), "sound from the USB speaker")
    wait_until(lambda: kiosk.run(f"ls {DATA}/paper/*spark.png 2>&-", check=False), "the slip")
    return f"F2 gave {word}: drawn, journalled and saved as a slip, with sound from the speaker"


def kill(kiosk: Kiosk) -> str:
    """More often than systemd would allow by default."""
    for _ in range(6):
        process = kiosk.playing()
        kiosk.run(f"kill -KILL {process}")
        kiosk.playing(other_than=process)
    _answers(kiosk)
    return "restarted after each of 6 kills, and answers"


def hang(kiosk: Kiosk) -> str:
    process, began = kiosk.playing(), time.monotonic()
    kiosk.run(f"kill -STOP {process}")
    kiosk.playing(other_than=process)
    took = time.monotonic() - began
    kiosk.run("journalctl -b -u bound-kiosk | grep 'Watchdog timeout'")
    _answers(kiosk)
    return f"the watchdog had it back {took:.0f} s after it froze"


def voice(kiosk: Kiosk) -> str:
    kiosk.run("modprobe snd-aloop && udevadm settle")
    kiosk.type("choose microphone")
    kiosk.see("Loopback", "choose-microphone")
    kiosk.type("loopback")
    kiosk.see("Microphone chosen")
    before = len(kiosk.journal())

    def heard() -> bool:
        time.sleep(3)
        # Two cards in one: what is played on either half is recorded on the other.
        stream = f"(head -c 64000 /dev/zero; tail -c +45 {SPEECH}; head -c 64000 /dev/zero)"
        kiosk.run(f"{stream} | aplay -q -D plughw:Loopback,1 -t raw -f S16_LE -r 16000", False)
        return len(kiosk.journal()) > before

    wait_until(heard, "the spoken command to be answered")
    require(kiosk.journal()[before]["kind"] == "oracle", "another command was heard")
    return "a microphone plugged in later was chosen, and a synthetic “oracle likely” answered"


def printer(kiosk: Kiosk) -> str:
    paper = kiosk.folder / "serial-printer.bin"
    backend = {"type": "file", "data": {"out": str(paper)}}
    kiosk.order("chardev-add", id="paper", backend=backend)
    kiosk.order("device_add", driver="usb-serial", chardev="paper")
    wait_until(lambda: kiosk.run("ls /dev/ttyUSB0 2>&-", check=False), "the serial port")
    kiosk.type("choose printer")
    kiosk.see("ttyUSB0", "choose-printer")
    for line in ("one", "four", "narrow", "print test page"):
        kiosk.type(line)
    wait_until(lambda: paper.stat().st_size > 5000, "the test page")
    size = 0
    while size != (size := paper.stat().st_size):
        time.sleep(4)
    page = decode(paper.read_bytes()).picture
    page.save(kiosk.folder / "test-page.png")
    for line in ("choose printer", "no printer"):
        kiosk.type(line)
    return f"a USB serial printer was chosen, and got a test page of {page.width}×{page.height}"


def doctor(kiosk: Kiosk) -> str:
    checks = kiosk.doctor()
    failed = [check for check in checks.values() if check["state"] == "failed"]
    require(not failed, f"beside the service, doctor reports {failed}")
    clash = kiosk.run("bound-kiosk doctor --data /tmp/x --printer serial:/dev/ttyS0", check=False)
    require("raspi-config" in clash, "doctor misses a printer on the serial console")
    kiosk.type("check the machine")
    kiosk.see("Nothing has failed", "doctor")
    return "nothing fails, on screen or beside the service; a console clash is found"


def stick(kiosk: Kiosk) -> str:
    """The card is read-only meanwhile, which is when a backup matters most."""
    file, copies = kiosk.folder / "stick.img", kiosk.folder / "stick"
    file.unlink(missing_ok=True)
    subprocess.run(["mkfs.vfat", "-C", "-n", "TALES", file, "65536"], check=True, stdout=-3)
    kiosk.order("blockdev-add", driver="file", filename=str(file), **{"node-name": "stick"})
    kiosk.order("device_add", driver="usb-storage", drive="stick", removable=True)
    wait_until(lambda: "vfat" in kiosk.run("lsblk -o FSTYPE"), "the stick")
    for line, sign in (("export to stick", "secret is in it"), ("backup to stick", "seals too")):
        kiosk.type(line)
        kiosk.see(sign, "stick")
    require("vfat" not in kiosk.run("cat /proc/mounts"), "the stick was left mounted")
    subprocess.run(["rm", "-rf", copies], check=True)
    subprocess.run(["mcopy", "-s", "-i", file, "::Bound Kiosk", copies], check=True)
    (export,), (backup,) = copies.glob("*.json"), copies.glob("*.zip")
    require(json.loads(export.read_text())["journal"] == kiosk.journal(), "the export differs")
    require("kiosk.sqlite" in zipfile.ZipFile(backup).namelist(), "the backup has no database")
    return "an export and a backup were written, and read back from the stick's image"


def settings(kiosk: Kiosk) -> str:
    kiosk.run(f"cp {SETTINGS} /tmp/good && printf '[speech]\\nvolum = 3\\n' >> {SETTINGS}")
    kiosk.restart()
    kiosk.see("needs mending", "bad-settings")
    require("speech.volume" in kiosk.doctor()["settings"]["detail"], "doctor misses the setting")
    kiosk.run(f"cp /tmp/good {SETTINGS}")
    kiosk.restart()
    return "with a misspelt setting it starts, and shows the problem"


def upgrade(kiosk: Kiosk) -> str:
    journal, process = kiosk.journal(), kiosk.playing()
    kiosk.run(f"echo '# mine' >> {SETTINGS}")
    old = kiosk.run("readlink /opt/bound-kiosk/current")
    # With no packages to be had it must fail, and leave the kiosk as it was.
    require("could not" in kiosk.run(f"PIP_NO_INDEX=1 {INSTALL}", False), "no fail")
    require(kiosk.playing() == process, "a failed upgrade stopped the kiosk")
    kiosk.run(f"PIP_NO_INDEX=1 PIP_FIND_LINKS={WHEELS} {INSTALL}")
    kiosk.playing(other_than=process)
    kiosk.run(f"grep '# mine' {SETTINGS} && test ! -e /opt/bound-kiosk/{old}")
    require(kiosk.journal() == journal, "the upgrade changed the journal")
    # The service's user cannot itself reach this folder.
    kiosk.run("cd /root && bound-kiosk backup mine.zip && systemctl stop bound-kiosk")
    kiosk.run("cd /root && bound-kiosk restore --replace mine.zip")
    kiosk.restart()
    _answers(kiosk)
    return "a failed one left it running; a good one kept journal and settings; restore works"


def shut_down(kiosk: Kiosk) -> str:
    kiosk.type("shut down")
    kiosk.see("Shut down now")
    kiosk.type("yes")
    wait_until(lambda: kiosk.process.poll() is not None, "the machine to switch itself off")
    disk = subprocess.run(["dumpe2fs", "-h", kiosk.folder / "disk.img"], capture_output=True)
    require(b"needs_recovery" not in disk.stdout and not disk.returncode, "the disk is unclean")
    return "the machine switched itself off, with a clean disk"


def read_only(kiosk: Kiosk) -> str:
    kiosk.playing()
    kiosk.run("echo u > /proc/sysrq-trigger")  # as the kernel does after errors on a card
    wait_until(lambda: "Read-only" in kiosk.run("touch /root/x", check=False), "the remount")
    kiosk.restart()
    kiosk.see("saved", "read-only")
    kiosk.type("oracle likely")
    kiosk.see("likely")
    require("replace it" in kiosk.doctor()["storage"]["remedy"], "doctor misses the card")
    return "on a card gone read-only it starts, says so, and answers"


def uninstall(kiosk: Kiosk) -> str:
    kiosk.playing()
    kiosk.run(f"{CHECKOUT}/scripts/install --uninstall")
    left = kiosk.run("find /etc /opt /usr/local -name '*bound-kiosk*'")
    require(left == "/etc/bound-kiosk", f"it left {left}")
    kiosk.run(f"test -s {DATA}/kiosk.sqlite")
    kiosk.see("login")
    return "the login prompt is back; only data and settings remain"


def _answers(kiosk: Kiosk) -> None:
    before = len(kiosk.journal())
    kiosk.press("f2")
    wait_until(lambda: len(kiosk.journal()) > before, "a key to be answered")
