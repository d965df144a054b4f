"""USB through the real pyusb, on a backend that stands in for libusb; and the doctor's probe."""

import errno
from types import SimpleNamespace

import pytest
import usb.backend
import usb.backend.libusb1
import usb.core

from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.printing import printer, session
from kiosk.printing.layout.render import picture
from kiosk.printing.printer import FoundPrinter, Interrupted, find_printers, printer_for, probe
from tests.support.escpos import Decoder
from tests.support.printer import LoopbackPrinter
from tests.support.slips import spark

BULK, INTERRUPT = 2, 3


class Descriptor(SimpleNamespace):
    def __getattr__(self, name):
        return 0


class Gadget(SimpleNamespace):
    """`interfaces` holds a class, and the address and type of each endpoint, for each."""

    def __init__(self, product, *interfaces):
        super().__init__(product=product, interfaces=interfaces, decoder=Decoder(), replies=b"")
        self.kernel_has_it, self.allowed, self.room, self.status = True, True, 10**6, 0x12
        self.written_to = set()


class Bus(usb.backend.IBackend):
    def __init__(self):
        self.gadgets = []

    def enumerate_devices(self):
        return self.gadgets

    def get_device_descriptor(self, gadget):
        return Descriptor(idVendor=0x1234, idProduct=gadget.product, bNumConfigurations=1)

    def get_configuration_descriptor(self, gadget, config):
        return Descriptor(bNumInterfaces=len(gadget.interfaces), bConfigurationValue=1)

    def get_interface_descriptor(self, gadget, number, alternate, config):
        kind, *endpoints = [gadget.interfaces[number]][alternate]
        return Descriptor(
            bInterfaceNumber=number, bInterfaceClass=kind, bNumEndpoints=len(endpoints)
        )

    def get_endpoint_descriptor(self, gadget, endpoint, number, alternate, config):
        address, kind = gadget.interfaces[number][1 + endpoint]
        return Descriptor(bEndpointAddress=address, bmAttributes=kind, wMaxPacketSize=64)

    def open_device(self, gadget):
        if not gadget.allowed:
            raise usb.core.USBError("Access denied", errno=errno.EACCES)
        return gadget

    def get_configuration(self, gadget):
        return 1

    def is_kernel_driver_active(self, gadget, number):
        return gadget.kernel_has_it

    def detach_kernel_driver(self, gadget, number):
        gadget.kernel_has_it = False

    def attach_kernel_driver(self, gadget, number):
        gadget.kernel_has_it = True

    def claim_interface(self, gadget, number):
        if gadget.kernel_has_it:
            raise usb.core.USBError("Resource busy", errno=errno.EBUSY)

    def release_interface(self, gadget, number):
        pass

    def close_device(self, gadget):
        pass

    def bulk_write(self, gadget, address, number, data, timeout):
        assert timeout > 0
        if not (taken := bytes(data)[: min(700, gadget.room)]):
            raise usb.core.USBTimeoutError("Timed out")
        gadget.room -= len(taken)
        gadget.written_to.add(address)
        gadget.replies += bytes([gadget.status] * len(gadget.decoder.feed(taken)))
        return len(taken)

    def bulk_read(self, gadget, address, number, buffer, timeout):
        if not gadget.replies:
            raise usb.core.USBTimeoutError("Timed out")
        buffer[0], gadget.replies = gadget.replies[0], gadget.replies[1:]
        return 1


@pytest.fixture
def bus(monkeypatch, tmp_path):
    bus = Bus()
    monkeypatch.setattr(usb.backend.libusb1, "get_backend", lambda: bus)
    monkeypatch.setattr(printer, "DEVICES", tmp_path)
    bus.gadgets.append(Gadget(1, (8, (0x01, BULK), (0x82, BULK))))  # a memory stick
    return bus


@pytest.fixture
def gadget(bus):
    bus.gadgets.append(
        Gadget(2, (3, (0x81, INTERRUPT)), (7, (0x02, INTERRUPT), (0x84, BULK), (0x03, BULK)))
    )
    return bus.gadgets[-1]


def print_spark(target):
    device = printer_for(PrinterSettings(target, speed=1000), None)
    device.print(spark(), None, lambda: None, lambda: None, recover=False)


def test_it_finds_the_printers_own_endpoints_and_hands_it_back(bus, gadget):
    print_spark("usb")
    expected = picture(spark(), PrinterSettings())
    assert gadget.decoder.printout.picture.tobytes() == expected.tobytes()
    assert (gadget.written_to, bus.gadgets[0].written_to) == ({0x03}, set())
    assert gadget.kernel_has_it


def test_a_one_way_printer_of_another_class_is_found_by_its_ids(bus):
    bus.gadgets.append(Gadget(3, (0xFF, (0x05, BULK))))
    assert probe(PrinterSettings("usb"), None)[:2] == (False, "The printer is not connected.")
    print_spark("usb:1234:0003")
    assert bus.gadgets[-1].decoder.printout.ended


def test_a_stall_ends_the_job(gadget, monkeypatch):
    monkeypatch.setattr(session, "STALL", 0.05)
    gadget.room = 3000
    with pytest.raises(Interrupted) as error:
        print_spark("usb")
    assert "stalled" in error.value.fault.what


def test_the_probe_says_how_to_mend_things(gadget):
    settings = PrinterSettings("usb")
    assert probe(settings, None) == (True, "The printer at usb is ready.", "")
    gadget.status = 0x72
    assert probe(settings, None) == (False, "The printer is out of paper.", "Put in a new roll.")
    gadget.allowed = False
    assert "udev rule" in probe(settings, None).remedy
    assert gadget.decoder.printout.size == 0


def test_the_probe_on_other_printers(tmp_path):
    assert probe(PrinterSettings(), tmp_path).ok
    assert "'lpt1'" in probe(PrinterSettings("lpt1"), tmp_path).detail
    with LoopbackPrinter() as loopback:
        loopback.silent = True
        report = probe(PrinterSettings(loopback.target), tmp_path)
        assert (report.ok, "test page" in report.remedy) == (True, True)
        loopback.unplug()
        assert str(loopback.port) in probe(PrinterSettings(loopback.target), tmp_path).remedy


def test_the_list_of_printers(gadget, tmp_path):
    (tmp_path / "usb").mkdir()
    for name in ("usb/lp0", "ttyUSB0", "tty1"):
        (tmp_path / name).touch()
    assert find_printers() == [
        FoundPrinter("usb:1234:0002", "USB printer"),
        FoundPrinter(f"file:{tmp_path}/usb/lp0", "USB printer"),
        FoundPrinter(f"serial:{tmp_path}/ttyUSB0", "serial port"),
    ]
