"""What this computer is, for a report. No serial number, address or name is read."""

import os
import platform
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from kiosk.system.doctor import remedies
from kiosk.system.doctor.discovery import sound_cards
from kiosk.system.doctor.finding import read
from kiosk.system.doctor.system import board

_LIBRARIES = ("pygame", "pygame-ce", "gpiozero", "lgpio", "vosk", "onnxruntime", "piper-tts")


def computer(root: Path) -> str:
    """A Pi's model, or else the processor's."""
    return board(root) or _field(root / "proc/cpuinfo", "model name") or platform.machine()


def facts(root: Path) -> dict[str, str]:
    memory = root / "proc/meminfo"
    total, free = (_field(memory, each).split()[:1] for each in ("MemTotal", "MemAvailable"))
    clock = read(root / "sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq")
    heat = read(root / "sys/class/thermal/thermal_zone0/temp")
    usb = sorted(root.glob("sys/bus/usb/devices/[0-9]*/product"))
    found = {
        "Computer": computer(root),
        "Processor": f"{platform.machine()}, {os.cpu_count()} cores"
        + (clock and f", {int(clock) // 1000} MHz"),
        "Memory": total and free and f"{int(*total) // 1024} MB, {int(*free) // 1024} available",
        "Temperature": heat and f"{int(heat) / 1000:.0f} °C",
        "System": _field(root / "etc/os-release", "PRETTY_NAME", "=").strip('"'),
        "Kernel": platform.release(),
        "Python": platform.python_version(),
        "Libraries": ", ".join(filter(None, map(_version, _LIBRARIES))),
        "Monitors": ", ".join(name for name, on in remedies.monitors(root).items() if on),
        "Microphones": ", ".join(sound_cards("capture", root)),
        "Speakers": ", ".join(sound_cards("playback", root)),
        "HAT": read(root / "proc/device-tree/hat/product"),
        "USB": ", ".join(
            f"{read(e)} ({read(e.with_name('idVendor'))}:{read(e.with_name('idProduct'))})"
            for e in usb
        ),
    }
    return {name: each or "none found" for name, each in found.items()}


def _field(file: Path, name: str, sign: str = ":") -> str:
    found = re.search(rf"^{name}\s*{sign}\s*(.+)$", read(file), re.MULTILINE)
    return found[1] if found else ""


def _version(library: str) -> str:
    with suppress(metadata.PackageNotFoundError):
        return f"{library} {metadata.version(library)}"
    return ""
