"""A printer on USB, with its endpoints read from the device rather than assumed."""

from contextlib import suppress
from typing import Any, NamedTuple

import usb.core
import usb.util

from kiosk.common.config.printer_settings import Usb
from kiosk.printing.links import Fault, Link

_PRINTER_CLASS = 7
_TRANSFER = 1024


class Endpoints(NamedTuple):
    """A USB printer's interface and its bulk endpoints."""

    device: Any
    interface: Any
    to_printer: Any
    from_printer: Any | None

    @property
    def target(self) -> str:
        return f"usb:{self.device.idVendor:04x}:{self.device.idProduct:04x}"

    @property
    def name(self) -> str:
        try:
            return str(self.device.product or "USB printer")
        except (ValueError, OSError):  # reading a name needs permission
            return "USB printer"


def discover(ids: tuple[int, int] | None = None) -> list[Endpoints]:
    """USB printers. With `ids`, any class matches, since cheap printers misreport theirs."""
    try:
        devices = list(usb.core.find(find_all=True))
    except usb.core.NoBackendError:
        raise Fault("USB printing needs libusb.", "Install the package libusb-1.0-0.") from None
    found = []
    for device in devices:
        if ids in (None, (device.idVendor, device.idProduct)):
            with suppress(usb.core.USBError):
                found += _endpoints(device, any_class=ids is not None)[:1]
    return found


def _endpoints(device: Any, any_class: bool) -> list[Endpoints]:
    found = []
    for interface in sorted(device[0], key=lambda each: each.bInterfaceClass != _PRINTER_CLASS):
        bulk = {
            usb.util.endpoint_direction(endpoint.bEndpointAddress): endpoint
            for endpoint in reversed(list(interface))
            if usb.util.endpoint_type(endpoint.bmAttributes) == usb.util.ENDPOINT_TYPE_BULK
        }
        out, back = bulk.get(usb.util.ENDPOINT_OUT), bulk.get(usb.util.ENDPOINT_IN)
        if out is not None and (any_class or interface.bInterfaceClass == _PRINTER_CLASS):
            found.append(Endpoints(device, interface, out, back))
    return found


def open_usb(target: Usb) -> Link:
    found = discover(target.ids)
    if not found:
        raise Fault("The printer is not connected.")
    return _UsbLink(found[0])


class _UsbLink:
    """A Link over libusb. It detaches the kernel's driver while it is open."""

    def __init__(self, ends: Endpoints) -> None:
        self._ends, self._number = ends, ends.interface.bInterfaceNumber
        self._detached = False
        try:
            with suppress(NotImplementedError):
                if ends.device.is_kernel_driver_active(self._number):
                    ends.device.detach_kernel_driver(self._number)
                    self._detached = True
            usb.util.claim_interface(ends.device, self._number)
            if ends.interface.bAlternateSetting:
                ends.interface.set_altsetting()
        except OSError:
            self.close()
            raise

    def write(self, data: bytes, wait: float) -> int:
        try:
            return int(self._ends.to_printer.write(data[:_TRANSFER], _milliseconds(wait)))
        except usb.core.USBTimeoutError:
            return 0

    def read(self, wait: float) -> bytes:
        if (back := self._ends.from_printer) is not None:
            with suppress(usb.core.USBTimeoutError):
                return bytes(back.read(back.wMaxPacketSize, _milliseconds(wait)))
        return b""

    def unsent(self) -> int:
        return 0

    def finish(self) -> None:
        """Does nothing, since USB has already acknowledged each write."""

    def close(self) -> None:
        with suppress(OSError):
            usb.util.release_interface(self._ends.device, self._number)
            if self._detached:
                self._ends.device.attach_kernel_driver(self._number)
        usb.util.dispose_resources(self._ends.device)


def _milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))  # 0 would mean for ever
