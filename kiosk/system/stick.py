"""USB sticks. Raspberry Pi OS Lite mounts nothing by itself, so the kiosk asks udisks to."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.files import reason, unused, write_checked
from kiosk.export.json_export import as_json
from kiosk.export.markdown import as_markdown
from kiosk.store.backup import write_backup
from kiosk.store.database import Store
from kiosk.system.system_tools import call

FOLDER = "Bound Kiosk"
_FORMATS = ("vfat", "exfat", "ntfs", "ext2", "ext3", "ext4", "f2fs", "btrfs", "xfs")
_COLUMNS = "PATH,TRAN,FSTYPE,LABEL,MODEL,SIZE,MOUNTPOINT,PARTTYPE"
_EFI = "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"  # a Mac puts one on every stick that it formats
_FLUSH = 300  # seconds, for a slow stick to take what was written


class Stick(NamedTuple):
    """A filesystem on a USB stick."""

    device: str
    name: str
    size: int
    folder: str | None  # where it is mounted


def sticks() -> list[Stick]:
    disks = json.loads(call("lsblk", "--json", "--tree", "--bytes", "--output", _COLUMNS))
    found = []
    for disk in disks["blockdevices"]:
        parts = list(_parts(disk))
        # A Pi may run from a USB disk, which is no place for a backup of itself.
        if disk["tran"] != "usb" or any(part["mountpoint"] == "/" for part in parts):
            continue
        for part in parts:
            if part["fstype"] in _FORMATS and part["parttype"] != _EFI:
                name = (part["label"] or disk["model"] or "USB stick").strip()
                found.append(Stick(part["path"], name, int(part["size"]), part["mountpoint"]))
    return found


def export_to(device: str, store: Store) -> list[str]:
    """Writes the current campaign as Markdown and as JSON, and gives the files' names."""
    info = store.campaigns.current
    texts = {"md": as_markdown(store, info), "json": as_json(store, info)}
    # FAT refuses much punctuation.
    stem = " ".join(re.sub(r"[^\w-]", " ", info.name).split())[:50].strip() or "Campaign"
    names = []
    with _opened(device) as folder:
        for suffix, text in texts.items():
            target = unused(folder / f"{stem} {date.today()}.{suffix}")
            write_checked(target, text.encode())
            names.append(target.name)
    return names


def back_up_to(device: str, store: Store, folders: Folders) -> list[str]:
    with _opened(device) as folder:
        target = unused(folder / f"Backup {date.today()}.zip")
        write_backup(store, folders, target)
    return [target.name]


def write_to(device: str, name: str, text: str) -> list[str]:
    with _opened(device) as folder:
        write_checked(target := unused(folder / name), text.encode())
    return [target.name]


@contextmanager
def mounted(device: str) -> Iterator[Path]:
    """The stick's top folder. Afterwards the stick is as it was found, mounted or not."""
    found = _stick(device)
    if not found.folder:
        _udisks("mount", device, "The stick cannot be opened")
    try:
        yield Path(_stick(device).folder or os.devnull)
    except BaseException:
        if not found.folder:
            with suppress(KioskError):
                _udisks("unmount", device, "")
        raise
    if not found.folder:
        _udisks("unmount", device, "The work was done, but the stick could not be closed")


@contextmanager
def _opened(device: str) -> Iterator[Path]:
    """The kiosk's own folder on the stick, to write in."""
    with mounted(device) as top:
        try:
            (top / FOLDER).mkdir(exist_ok=True)
            yield top / FOLDER
        except (OSError, KioskError) as error:
            cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
            raise KioskError(
                f"The stick cannot be written to: {reason(cause).rstrip('.')}. "
                "Use one with room on it, formatted as FAT32 or exFAT."
            ) from error


def _stick(device: str) -> Stick:
    for stick in sticks():
        if stick.device == device:
            return stick
    raise KioskError("The stick has been pulled out.")


def _udisks(verb: str, device: str, failure: str) -> None:
    try:
        call("udisksctl", verb, "--no-user-interaction", "--block-device", device, patience=_FLUSH)
    except KioskError as error:
        raise KioskError(f"{failure}: {error}") from error


def _parts(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield node
    for child in node.get("children", ()):
        yield from _parts(child)
