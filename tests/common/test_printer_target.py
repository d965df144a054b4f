import pytest

from kiosk.common.config.printer_settings import (
    DeviceFile,
    Network,
    Serial,
    Usb,
    Virtual,
    check_target,
)
from kiosk.common.errors import KioskError


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("virtual", Virtual()),
        ("tcp://127.0.0.1:9101", Network("127.0.0.1", 9101)),
        ("TCP://[::1]/", Network("::1", 9100)),
        ("usb", Usb()),
        ("usb://0x04B8:0e15", Usb((0x04B8, 0x0E15))),
        ("serial:/dev/serial0", Serial("/dev/serial0", 9600)),
        ("serial:///dev/ttyUSB0?baud=19200", Serial("/dev/ttyUSB0", 19200)),
        ("file:///dev/usb/lp0", DeviceFile("/dev/usb/lp0")),
        ("/dev/usb/lp0", DeviceFile("/dev/usb/lp0")),
    ],
)
def test_targets(text, target):
    assert check_target(text) == target


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "use virtual"),
        ("lpd://localhost", "use virtual"),
        ("tcp://", "needs a host"),
        ("tcp://[::1", "IPv6"),
        ("tcp://localhost:0", "1 to 65535"),
        ("tcp://localhost:70000", "1 to 65535"),
        ("tcp://localhost:nine", "1 to 65535"),
        ("tcp://localhost/queue", "only a host and a port"),
        ("tcp://a..b", "not a host name"),
        ("usb:epson", "hexadecimal"),
        ("serial:ttyS0", "full path"),
        ("serial:/dev/ttyS0?baud=fast", "baud rate"),
        ("file:/dev/\0", "control character"),
    ],
)
def test_a_bad_target_is_named_with_its_cause(text, cause):
    with pytest.raises(KioskError, match=cause) as error:
        check_target(text)
    assert repr(text) in str(error.value)
