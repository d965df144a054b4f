"""Connections to a printer over TCP, a serial port or a device file.

python-escpos's connections are not used: they block when a printer stalls, and create an ordinary
file when the device is missing.
"""

import errno
import fcntl
import os
import select
import socket
import stat
import struct
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from kiosk.common.config.printer_settings import DeviceFile, Network, Serial

_CONNECT = 2.0  # seconds
_GOODBYE = 0.25


class Fault(Exception):
    """What is wrong with the printer, as a sentence, and how to mend it."""

    def __init__(self, what: str, remedy: str = "Check its power and its cable.") -> None:
        super().__init__(what)
        self.what, self.remedy = what, remedy


def out_of_paper() -> Fault:
    return Fault("The printer is out of paper.", "Put in a new roll.")


def fault_from(error: OSError) -> Fault:
    if error.errno == errno.ENOSPC:  # how the kernel's USB printer driver says it
        return out_of_paper()
    if error.errno in (errno.EACCES, errno.EPERM):
        remedy = "Add this user to the lp and dialout groups, and install the udev rule."
        return Fault("The kiosk is not allowed to use the printer.", remedy)
    if error.errno in (errno.EBUSY, errno.EAGAIN):
        return Fault("Another program is using the printer.", "Stop that program.")
    return Fault("The printer is not connected.")


class Link(Protocol):
    """A connection to a printer.

    No call blocks for much longer than its `wait`. A lost connection raises OSError.
    """

    def write(self, data: bytes, wait: float) -> int:
        """Send what the printer will take, and return how many bytes that was."""

    def read(self, wait: float) -> bytes: ...

    def unsent(self) -> int:
        """Bytes that were taken and have not yet reached the printer."""

    def finish(self) -> None:
        """End a job, raising if the printer turns out not to have taken it all."""

    def close(self) -> None: ...


class Stream:
    """A Link over a non-blocking file descriptor: a socket, a serial port or a device file."""

    def __init__(self, fd: int, close: Callable[[], None]) -> None:
        self._fd, self._close = fd, close
        # An empty read means a hang-up on a socket or a port, but only silence on USB.
        self._hangs_up = os.isatty(fd) or stat.S_ISSOCK(os.fstat(fd).st_mode)
        os.set_blocking(fd, False)

    def write(self, data: bytes, wait: float) -> int:
        if select.select([], [self._fd], [], wait)[1]:
            with suppress(BlockingIOError):
                return os.write(self._fd, data)
        return 0

    def read(self, wait: float) -> bytes:
        if select.select([self._fd], [], [], wait)[0]:
            with suppress(BlockingIOError):
                if (data := os.read(self._fd, 256)) or not self._hangs_up:
                    return data
                raise ConnectionResetError
        return b""

    def unsent(self) -> int:
        try:
            return int(struct.unpack("i", fcntl.ioctl(self._fd, termios.TIOCOUTQ, bytes(4)))[0])
        except OSError as error:
            if error.errno in (errno.EIO, errno.ENODEV):
                raise
        # The USB printer driver has no count, and drops its last write if it is closed too soon.
        return 0 if select.select([], [self._fd], [], 0)[1] else 1

    def finish(self) -> None:
        """Does nothing, since a port cannot confirm that the job arrived."""

    def close(self) -> None:
        # Closing a stalled serial port would otherwise wait half a minute for it.
        with suppress(OSError, termios.error):
            if os.isatty(self._fd) and self.unsent():
                termios.tcflush(self._fd, termios.TCOFLUSH)
        with suppress(OSError):
            self._close()


class _Socket(Stream):
    """A Link over TCP."""

    def __init__(self, peer: socket.socket) -> None:
        super().__init__(peer.fileno(), peer.close)
        self._peer = peer
        peer.setblocking(False)
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def unsent(self) -> int:
        if code := self._peer.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            raise OSError(code, os.strerror(code))
        return super().unsent()

    def finish(self) -> None:
        """Wait for the printer to hang up. If it left bytes unread, the reset raises."""
        self._peer.shutdown(socket.SHUT_WR)
        for _ in range(8):
            if not select.select([self._peer], [], [], _GOODBYE)[0] or not self._peer.recv(256):
                return


def open_network(target: Network) -> Link:
    try:
        return _Socket(socket.create_connection((target.host, target.port), _CONNECT))
    except OSError as error:
        remedy = f"Check that it is on, and that its address is {target.host}, port {target.port}."
        raise Fault("The printer cannot be reached.", remedy) from error


def open_serial(target: Serial) -> Link:
    import serial

    _require_device(target.path)
    try:
        port = serial.Serial(target.path, target.baud, exclusive=True)
    except (ValueError, termios.error) as error:
        remedy = "Set the rate that is on the printer’s self-test page."
        raise Fault(f"The printer’s port refuses {target.baud} baud.", remedy) from error
    return Stream(port.fileno(), port.close)


def open_file(target: DeviceFile) -> Link:
    _require_device(target.path)
    fd = os.open(target.path, os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY)
    # A terminal would otherwise change line feeds inside a picture.
    with suppress(termios.error):
        tty.setraw(fd, termios.TCSANOW)
    return Stream(fd, lambda: os.close(fd))


def _require_device(path: str) -> None:
    """Refuse anything but a device, since an ordinary file would keep a copy of a secret."""
    remedy = f"Check its power and its cable, and that it is {path}."
    try:
        mode = Path(path).stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        raise Fault("The printer is not connected.", remedy) from None
    if not stat.S_ISCHR(mode):
        raise Fault(f"The printer’s path, {path}, is not a device.", "Correct the printer target.")
