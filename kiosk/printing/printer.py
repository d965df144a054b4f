"""The configured printer, real or virtual. Every call here may block: keep it off the main loop."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from kiosk.common.config.printer_settings import (
    DeviceFile,
    Network,
    PrinterSettings,
    Serial,
    Usb,
    Virtual,
    check_target,
)
from kiosk.common.errors import KioskError
from kiosk.messages.reply import Card, Die, Slip
from kiosk.printing import escpos, links
from kiosk.printing.layout.render import picture
from kiosk.printing.links import Fault, Link, fault_from
from kiosk.printing.session import PrinterSession, Quirks
from kiosk.store.vault import Secret

DEVICES = Path("/dev")

# Millimetres a second. Network printers are fast, and TCP holds back what they cannot take.
_SPEED, _NETWORK_SPEED = 50, 250
_ROOM = 256 * 1024  # bytes, for the longest sealed slip
_REHEARSAL = Slip("spark", Card("Spark", "Oath", "Oath", dice=(Die(1), Die(2)), emblems=("Oath",)))


class Interrupted(Exception):
    """A fault that came after part of the job had left."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class RealPrinter:
    """An ESC/POS printer, on any kind of connection."""

    def __init__(self, settings: PrinterSettings, target: Network | Usb | Serial | DeviceFile):
        self._settings, self._target = settings, target
        self._quirks = Quirks()

    def rehearse(self) -> None:
        """Load the encoder and the fonts, so that the first slip is as quick as any."""
        escpos.encode(_REHEARSAL, self._settings)

    def check(self) -> bool:
        """Raise a Fault if it is not ready. True if it answers status requests."""
        with self._connected(lambda: None) as session:
            return session.greet()

    def print(
        self,
        slip: Slip,
        secret: Secret | None,
        begin: Callable[[], None],
        moved: Callable[[], None],
        recover: bool,
    ) -> None:
        """`begin` is called before the job's first byte leaves, and may raise to call it off."""
        strips, ending = escpos.encode(slip, self._settings, secret)
        if recover:
            strips.insert(0, escpos.recovery(self._settings))
        usual = _NETWORK_SPEED if isinstance(self._target, Network) else _SPEED
        with self._connected(moved) as session:
            session.greet()
            begin()
            try:
                session.send(strips, ending, self._settings.speed or usual)
            except (OSError, Fault) as error:
                if not session.taken:
                    raise
                fault = fault_from(error) if isinstance(error, OSError) else error
                raise Interrupted(fault) from error

    @contextmanager
    def _connected(self, moved: Callable[[], None]) -> Iterator[PrinterSession]:
        """Each job has a new connection, so one that failed leaves nothing behind."""
        try:
            link = self._open()
            try:
                yield PrinterSession(link, self._quirks, moved)
            finally:
                link.close()
        except OSError as error:
            raise fault_from(error) from error

    def _open(self) -> Link:
        match self._target:
            case Network():
                return links.open_network(self._target)
            case Serial():
                return links.open_serial(self._target)
            case DeviceFile():
                return links.open_file(self._target)
            case Usb():
                from kiosk.printing.usb import open_usb

                return open_usb(self._target)


class VirtualPrinter:
    """A stand-in printer that saves each slip as a PNG."""

    def __init__(self, settings: PrinterSettings, folder: Path) -> None:
        self._settings, self._folder = settings, folder

    def check(self) -> None:
        # A check must not create the folder, so try a write in the nearest one that exists.
        nearest = next(each for each in (self._folder, *self._folder.parents) if each.exists())
        with self._in_folder(), tempfile.TemporaryFile(dir=nearest) as file:
            file.write(bytes(_ROOM))

    def print(self, slip: Slip, secret: Secret | None, begin: Callable[[], None]) -> Image.Image:
        """Save the whole slip, secret included, under a number that no other file has."""
        whole = picture(slip, self._settings, secret)
        begin()
        with self._in_folder():
            self._folder.mkdir(parents=True, exist_ok=True)
            numbers = (re.match("[0-9]+", file.name) for file in self._folder.iterdir())
            number = 1 + max((int(found[0]) for found in numbers if found), default=0)
            path = self._folder / f"{number:04}-{slip.kind}.png"
            with path.open("xb") as file:
                try:
                    # Compressed, a sealed slip's size on disk would depend on its secret.
                    dpi, level = (self._settings.dpi,) * 2, 0 if secret else 6
                    whole.save(file, "PNG", dpi=dpi, compress_level=level)
                    file.flush()
                    os.fsync(file.fileno())
                except OSError:
                    path.unlink()
                    raise
        return whole

    @contextmanager
    def _in_folder(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            remedy = f"Check that {self._folder} is a folder that can be written to, and has room."
            raise Fault("The virtual printer cannot save slips.", remedy) from error


def printer_for(settings: PrinterSettings, folder: Path) -> RealPrinter | VirtualPrinter:
    target = check_target(settings.target)
    if isinstance(target, Virtual):
        return VirtualPrinter(settings, folder)
    return RealPrinter(settings, target)


class FoundPrinter(NamedTuple):
    """A device that may be a printer, with the target that would select it."""

    target: str
    name: str


def find_printers() -> list[FoundPrinter]:
    """What is plugged in and may be a printer. Nothing is sent, and the network is not searched."""
    from kiosk.printing.usb import discover

    found = []
    with suppress(Fault, OSError):
        found += [FoundPrinter(each.target, each.name) for each in discover()]
    found += [
        FoundPrinter(f"file:{path}", "USB printer") for path in sorted(DEVICES.glob("usb/lp*"))
    ]
    for pattern in ("serial0", "ttyAMA0", "ttyUSB*", "ttyACM*"):
        found += [
            FoundPrinter(f"serial:{path}", "serial port") for path in sorted(DEVICES.glob(pattern))
        ]
    return found


class PrinterReport(NamedTuple):
    """The printer's state, for the doctor."""

    ok: bool
    detail: str
    remedy: str = ""


def probe(settings: PrinterSettings, folder: Path) -> PrinterReport:
    """How the configured printer is, found out without printing. `folder` is the virtual one's."""
    try:
        printer = printer_for(settings, folder)
        answers = printer.check()
    except KioskError as error:
        return PrinterReport(False, str(error), "Correct the printer target.")
    except Fault as fault:
        return PrinterReport(False, fault.what, fault.remedy)
    if isinstance(printer, VirtualPrinter):
        return PrinterReport(True, f"The virtual printer saves slips in {folder}.")
    if answers:
        return PrinterReport(True, f"The printer at {settings.target} is ready.")
    detail = f"{settings.target} is open, but nothing there reports on its paper."
    return PrinterReport(True, detail, "Many printers never do. Print a test page to be sure.")
