"""The kiosk under systemd. Each trial raises Failed, or says what it saw."""

import subprocess

from scripts.proofs.vm_proof.guest import require, wait_until
from scripts.proofs.vm_proof.kiosk import DATA, SETTINGS, Kiosk

UNIT = "bound-kiosk.service"
KILLS = 3


def monitor(kiosk: Kiosk) -> str:
    """The machine is booted with its monitor off."""
    kiosk.until(f"systemctl show -p StatusText {UNIT} | grep -q 'Waiting for a monitor'")
    process = kiosk.unit("MainPID")
    kiosk.run("sleep 35; echo on > /sys/class/drm/card*-Virtual-1/status")
    require(kiosk.playing() == process, "it was restarted while it waited")
    return "waited 35 s, longer than the watchdog allows, then drew with no restart"


def boot(kiosk: Kiosk) -> str:
    process = kiosk.playing()
    require(kiosk.run("ls /sys/class/net") == "lo", "the machine has a network")
    require("kmsdrm" in kiosk.unit("StatusText").lower(), "it is not drawn through KMSDRM")
    require(kiosk.run(f"stat -c %U /proc/{process}") == "bound-kiosk", "it is not its own user")
    kiosk.run(f"grep -E '^CapEff:.0+$' /proc/{process}/status")
    complaints = kiosk.run(f"systemd-analyze verify --recursive-errors=no --man=no {UNIT}")
    require(not complaints, complaints)
    kiosk.see("Ask the Oracle", "boot")
    exposure = kiosk.run(f"systemd-analyze security {UNIT} | grep -o 'service: [0-9.]*'")
    versions = kiosk.run("/opt/bound-kiosk/current/bin/python -c 'import pygame' | sed -n 1p")
    return f"{kiosk.unit('StatusText')} {versions}; exposure {exposure.split()[-1]} of 10"


def turn(kiosk: Kiosk) -> str:
    kiosk.spark()
    word = kiosk.journal()[-1]["result"]["word"]
    kiosk.see(word, "spark")
    wait_until(lambda: kiosk.heard.read_bytes()[44:].strip(b"\0"), "sound from the speaker", 4)
    kiosk.until(f"test -s {DATA}/paper/*spark.png")
    return f"F2 gave {word}: drawn, journalled and saved as a slip, with sound from the speaker"


def kill(kiosk: Kiosk) -> str:
    for _ in range(KILLS):
        process = kiosk.playing()
        kiosk.run(f"kill -KILL {process}")
        kiosk.playing(other_than=process)
    kiosk.spark()
    require(kiosk.unit("StartLimitIntervalUSec") == "0", "systemd would give up in the end")
    return f"restarted after each of {KILLS} kills, and answers"


def hang(kiosk: Kiosk) -> str:
    process = kiosk.playing()
    began = float(kiosk.run(f"kill -STOP {process}; cat /proc/uptime").split()[0])
    kiosk.playing(other_than=process)
    took = int(kiosk.unit("ActiveEnterTimestampMonotonic")) / 1e6 - began
    kiosk.run(f"journalctl -b -u {UNIT} | grep 'Watchdog timeout'")
    kiosk.spark()
    return f"the watchdog had it back {took:.0f} s after it froze, and it answers"


def settings(kiosk: Kiosk) -> str:
    kiosk.run(f"printf '[speech]\\nvolum = 3\\n' > {SETTINGS}")
    kiosk.restart()
    kiosk.see("Did you mean", "bad-settings")
    kiosk.spark()
    return "with a misspelt setting it starts, shows the problem, and answers"


def shut_down(kiosk: Kiosk) -> str:
    kiosk.pick("shut down")
    kiosk.see("Shut down now", "shut-down")
    kiosk.press("left", "ret")
    wait_until(lambda: kiosk.process.poll() is not None, "the machine to switch itself off")
    disk = subprocess.run(["dumpe2fs", "-h", kiosk.disk], capture_output=True)
    require(b"needs_recovery" not in disk.stdout and not disk.returncode, "the disk is unclean")
    return "from the menu, the machine switched itself off, with a clean disk"
