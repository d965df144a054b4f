"""Checks of the computer itself. `root` is where /proc, /sys and /dev are found."""

import errno
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from kiosk.common.config.folders import Folders
from kiosk.common.config.printer_settings import DeviceFile, PrinterSettings, Serial, check_target
from kiosk.common.errors import KioskError
from kiosk.store.data_folder import is_lost
from kiosk.store.database import Store
from kiosk.store.faults import Damaged
from kiosk.store.images import read_live
from kiosk.system.doctor.finding import Finding, read

LOW = 200_000_000  # bytes free
_SLACK = timedelta(minutes=5)
_SAVE_IT = "Back up to a USB stick"
_SET_IT = (
    "Connect it to a network once, or run: sudo date -s 'YYYY-MM-DD HH:MM'. "
    "Only the journal's dates suffer, never its order."
)


def storage(folders: Folders) -> Finding:
    data = folders.data.absolute()
    place = next(each for each in (data, *data.parents) if os.path.lexists(each))
    try:
        with tempfile.TemporaryFile(dir=place, buffering=0) as file:
            file.write(bytes(4096))
            os.fsync(file.fileno())
    except OSError as error:
        remedy = {
            errno.EROFS: f"{_SAVE_IT} and restart. If it comes back, the card is worn: replace it.",
            errno.ENOSPC: f"{_SAVE_IT}, then delete old slips and recordings from {data}.",
        }.get(error.errno or 0, "Give the folder to the kiosk's user, or name another with --data.")
        return Finding("storage", "failed", f"{data} cannot be written: {error.strerror}.", remedy)
    if damage := _damage(folders):
        return damage
    free = shutil.disk_usage(place).free
    if free < LOW:
        remedy = f"Delete old slips and recordings from {data}, or move to a larger card."
        return Finding("storage", "warning", f"Only {free / 1e6:.0f} MB is free.", remedy)
    return Finding("storage", "ok", f"{free / 1e9:.1f} GB is free in {data}.")


def _damage(folders: Folders) -> Finding | None:
    remedy = "Start the kiosk: it offers to rescue all that can be read, with the newest backup."
    if is_lost(folders):
        return Finding("storage", "failed", f"{folders.database} is missing or empty.", remedy)
    try:
        if folders.database.exists():
            Store.read(folders.database).close()
    except Damaged:
        return Finding("storage", "failed", f"{folders.database} cannot be read.", remedy)
    except KioskError as error:
        return Finding("storage", "failed", str(error), "Upgrade, or use another data folder.")
    return None


def clock(folders: Folders, root: Path, now: datetime) -> Finding:
    """Check that the system's time is plausible. `now` must have a time zone."""
    shown = f"{now:%Y-%m-%d %H:%M %Z}"
    if (root / "run/systemd/timesync/synchronized").exists():
        return Finding("clock", "ok", f"{shown}, set from the network.")
    if (latest := _latest_entry(folders.database)) and now < latest - _SLACK:
        detail = f"It says {shown}, which is before the last journal entry, of {latest:%Y-%m-%d}."
        return Finding("clock", "warning", detail, _SET_IT)
    if now < datetime.fromtimestamp(Path(__file__).stat().st_mtime, UTC) - _SLACK:
        detail = f"It says {shown}, which is before the kiosk was installed."
        return Finding("clock", "warning", detail, _SET_IT)
    # A Pi 5 has a clock, but no battery unless one was fitted.
    battery = read(root / "sys/class/rtc/rtc0/battery_voltage")
    flat = battery.isdecimal() and int(battery) < 1_000_000  # microvolts
    if board(root) and (flat or not (root / "sys/class/rtc/rtc0").exists()):
        detail = f"It says {shown}. With no battery or network, it stands still while switched off."
        return Finding("clock", "warning", detail, f"If that is wrong: {_SET_IT}")
    return Finding("clock", "ok", f"{shown}.")


def _latest_entry(database: Path) -> datetime | None:
    with suppress(sqlite3.Error, ValueError), closing(read_live(database)) as db:
        if row := db.execute("SELECT time FROM journal ORDER BY id DESC LIMIT 1").fetchone():
            return datetime.fromisoformat(row[0])
    return None


def serial_console(settings: PrinterSettings, root: Path) -> Finding:
    name, target = "serial console", check_target(settings.target)
    if not isinstance(target, Serial | DeviceFile):
        return Finding(name, "ok", "The printer is not on a serial port.")
    port = Path(os.path.realpath(root / target.path.lstrip("/"))).name
    if port == "ttyAMA10" and "Raspberry Pi 5" in board(root):
        detail = f"On a Pi 5, {target.path} is the small debug socket, not pins 8 and 10."
        remedy = "Add dtparam=uart0=on to /boot/firmware/config.txt, and use serial:/dev/ttyAMA0."
        return Finding(name, "failed", detail, remedy)
    if port in read(root / "sys/class/tty/console/active").split():
        detail = f"The system writes its own messages to {port}, and the printer will print them."
        remedy = (
            "Run sudo raspi-config. Under Interface Options, Serial Port, say No to the login "
            "shell and Yes to the hardware. Then restart."
        )
        return Finding(name, "failed", detail, remedy)
    if os.path.lexists(root / f"run/systemd/units/invocation:serial-getty@{port}.service"):
        remedy = f"Run: sudo systemctl mask --now serial-getty@{port}"
        return Finding(name, "failed", f"A login prompt is using {port}.", remedy)
    return Finding(name, "ok", f"The printer has {port} to itself.")


def power(root: Path) -> Finding:
    for sensor in root.glob("sys/class/hwmon/*"):
        if read(sensor / "name") != "rpi_volt":
            continue
        if read(sensor / "in0_lcrit_alarm") == "1":
            remedy = "Use the official supply for the Pi, and give the printer one of its own."
            return Finding("power", "warning", "The Pi's voltage is too low.", remedy)
        return Finding("power", "ok", "The Pi's voltage is good.")
    return Finding("power", "skipped", "This computer does not report on its supply.")


def board(root: Path) -> str:
    """The Pi's model, or nothing on any other computer."""
    model = read(root / "proc/device-tree/model")
    return model if "Raspberry Pi" in model else ""
