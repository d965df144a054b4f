"""What the kiosk tells systemd: that it is ready, and that its main loop is still running."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress


class Supervisor:
    """Sends sd_notify messages. It does nothing unless systemd has set NOTIFY_SOCKET."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        # Removed from the environment, so that no child process can notify systemd.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        patience = os.environ.pop("WATCHDOG_USEC", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._every = int(patience) / 1e6 / 10 if patience.isdecimal() else None
        self._clock, self._due = clock, 0.0

    def ready(self, status: str) -> None:
        self._send(f"READY=1\nSTATUS={status}")

    def feed(self) -> None:
        """Feed the watchdog. Call it from the main loop, so that a hang ends in a restart."""
        if self._every is not None and (now := self._clock()) >= self._due:
            self._due = now + self._every
            self._send("WATCHDOG=1")

    def _send(self, message: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)
