"""The [printer] settings."""

import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from kiosk.common.errors import KioskError

Automatic = Literal["spark", "oracle", "character", "reckoning", "person", "fight", "session"]
SealStyle = Literal["packet", "tabs"]
CodePage = Literal["cp1252", "cp858", "cp437", "ascii"]

_FORMS = "virtual, usb, usb:VENDOR:PRODUCT, tcp://HOST:PORT, serial:DEVICE?baud=N or file:DEVICE"


class PrinterSettings(Struct, frozen=True):
    """The [printer] section."""

    target: str = "virtual"
    paper: Literal[58, 80] = 58
    dpi: Literal[203, 180] = 203
    # The kinds of slip that print unasked. Sealed slips always do.
    automatic: tuple[Automatic, ...] = ("spark",)
    seal_style: SealStyle = "packet"
    mode: Literal["picture", "text"] = "picture"
    code_page: CodePage = "cp1252"  # for text mode
    cutter: bool | None = None  # unset: 80 mm printers have one, 58 mm printers do not
    tear_gap: Annotated[float, Meta(ge=0, le=40)] = 14  # mm from print head to tear bar
    speed: Annotated[int, Meta(ge=5, le=1000)] | None = None  # mm a second; unset: by target


class Virtual(Struct, frozen=True):
    """The target `virtual`, which saves each slip as a PNG."""


class Network(Struct, frozen=True):
    """The target `tcp://HOST:PORT`."""

    host: str
    port: int


class Usb(Struct, frozen=True):
    """The target `usb` or `usb:VENDOR:PRODUCT`."""

    ids: tuple[int, int] | None = None  # vendor and product; None for the first printer found


class Serial(Struct, frozen=True):
    """The target `serial:DEVICE?baud=N`."""

    path: str
    baud: int


class DeviceFile(Struct, frozen=True):
    """The target `file:DEVICE`."""

    path: str


Target = Virtual | Network | Usb | Serial | DeviceFile


def check_target(text: str) -> Target:
    """What a printer target means, or a KioskError that says what is wrong with it."""
    scheme, _, rest = ("file", "", text) if text.startswith("/") else text.partition(":")
    try:
        if not text.isprintable():
            raise ValueError("it holds a control character")
        match scheme.lower():
            case "virtual" if not rest:
                return Virtual()
            case "tcp":
                return _network(text)
            case "usb":
                return _usb(rest.removeprefix("//"))
            case "serial":
                return _serial(rest)
            case "file":
                return DeviceFile(_device(rest))
        raise ValueError(f"use {_FORMS}")
    except ValueError as error:
        raise KioskError(f"The printer target {text!r} is not valid: {error}.") from None


def _network(text: str) -> Network:
    parts = urlsplit(text)
    if not parts.hostname or " " in parts.hostname:
        raise ValueError("it needs a host, as in tcp://192.168.1.50:9100")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError("it takes only a host and a port")
    try:
        port = parts.port
    except ValueError:
        port = 0
    if port == 0:
        raise ValueError("the port must be a number from 1 to 65535")
    try:
        parts.hostname.encode("idna")
    except UnicodeError:
        raise ValueError(f"{parts.hostname!r} is not a host name") from None
    return Network(parts.hostname, port or 9100)


def _usb(ids: str) -> Usb:
    if not ids:
        return Usb()
    found = re.fullmatch(r"(?:0x)?([0-9a-f]{1,4}):(?:0x)?([0-9a-f]{1,4})", ids.lower())
    if not found:
        raise ValueError("vendor and product are hexadecimal, as in usb:04b8:0e15")
    return Usb((int(found[1], 16), int(found[2], 16)))


def _serial(rest: str) -> Serial:
    path, _, option = rest.partition("?")
    found = re.fullmatch(r"baud=([1-9][0-9]{2,6})", option or "baud=9600")
    if not found:
        raise ValueError("its one option is the baud rate, as in serial:/dev/serial0?baud=19200")
    return Serial(_device(path), int(found[1]))


def _device(path: str) -> str:
    if not path.startswith("/") or not path.strip("/"):
        raise ValueError("it needs a device's full path, such as /dev/usb/lp0 or /dev/serial0")
    return "/" + path.lstrip("/")
