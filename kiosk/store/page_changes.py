"""A database as the pages in which it differs from a whole copy. That spares an SD card."""

import zlib
from pathlib import Path

import msgspec

from kiosk.common.errors import KioskError

SUFFIX = ".changes"
PAGE = 4096


class _Changes(msgspec.Struct):
    """The pages in which a copy differs from a whole one."""

    base: str  # the name of the whole copy, in the same folder
    size: int
    checksum: int  # of the result, so that damage to either file is noticed
    pages: dict[int, bytes]


def changes_from(base: Path, image: bytes) -> bytes:
    """Pages are compared with the file itself, so one that has gone bad there is written too."""
    pages = {}
    with base.open("rb") as old:
        for start in range(0, len(image), PAGE):
            if (page := image[start : start + PAGE]) != old.read(PAGE):
                pages[start] = page
    return msgspec.msgpack.encode(_Changes(base.name, len(image), zlib.crc32(image), pages))


def rebuilt(path: Path) -> bytes:
    try:
        changes = msgspec.msgpack.decode(path.read_bytes(), type=_Changes)
        image = bytearray(path.with_name(changes.base).read_bytes())
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise KioskError(f"{path} is damaged, or the whole copy is not beside it.") from error
    for start, page in changes.pages.items():
        image[start : start + PAGE] = page
    if zlib.crc32(whole := bytes(image[: changes.size])) != changes.checksum:
        raise KioskError(f"{path} or {changes.base} is damaged.")
    return whole
