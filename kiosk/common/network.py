"""The addresses at which a phone could reach this computer. Nothing is sent to find them."""

import fcntl
import socket
import struct
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path

EVERY_ADDRESS = ("0.0.0.0", "::")
CARDS = Path("/sys/class/net")
# The installed service answers no others.
_PRIVATE = [ip_network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]
_GET_FLAGS, _GET_ADDRESS = 0x8913, 0x8915  # Linux's requests about an interface
_LOOPBACK, _TUNNEL, _CONNECTED = 0x8, 0x10, 0x40


def addresses() -> dict[str, str]:
    """By interface, Wi-Fi first. Left out: tunnels, and a socket whose cable has been pulled."""
    found = {}
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in socket.if_nameindex():
            asked = name.encode().ljust(40, b"\0")
            with suppress(OSError):
                (flags,) = struct.unpack_from("H", fcntl.ioctl(probe, _GET_FLAGS, asked), 16)
                if flags & (_LOOPBACK | _TUNNEL | _CONNECTED) == _CONNECTED and not _is_inner(name):
                    found[name] = socket.inet_ntoa(fcntl.ioctl(probe, _GET_ADDRESS, asked)[20:24])
    return dict(sorted(found.items(), key=lambda each: not is_radio(each[0])))


def is_radio(interface: str) -> bool:
    return (CARDS / interface / "phy80211").exists()


def reachable(host: str, installed: bool) -> str:
    """The address to give phones, for a page that is served on `host`. Empty if there is none."""
    if host not in EVERY_ADDRESS:
        return host if _is_ours(host) else ""
    usable = (each for each in addresses().values() if not installed or is_private(each))
    return next(usable, "")


def _is_inner(interface: str) -> bool:
    """Whether it is a bridge that leads only to this computer's own containers."""
    ports = (CARDS / interface).glob("brif/*")
    wired = any((CARDS / port.name / "device").exists() for port in ports)
    return (CARDS / interface / "bridge").exists() and not wired


def is_private(address: str) -> bool:
    with suppress(ValueError):  # the settings may give a name
        return any(ip_address(address) in each for each in _PRIVATE)
    return False


def _is_ours(host: str) -> bool:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.bind((host, 0))
        return True
    return False
