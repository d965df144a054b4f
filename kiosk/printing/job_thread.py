"""Printing one job, or checking the printer, on a thread. It never touches the store."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from kiosk.common.config.printer_settings import PrinterSettings, Virtual, check_target
from kiosk.messages.reply import Slip
from kiosk.printing.links import Fault
from kiosk.store.print_queue import Job
from kiosk.store.vault import Secret

if TYPE_CHECKING:
    from PIL.Image import Image

    from kiosk.printing.printer import RealPrinter, VirtualPrinter

log = logging.getLogger(__name__)


class _CalledOff(Exception):
    """Raised inside the thread to stop it, after `call_off`."""


class LazyPrinter:
    """The printer for one set of settings. Its libraries are loaded off the main thread."""

    def __init__(self, settings: PrinterSettings, folder: Path) -> None:
        self.settings, self._folder = settings, folder
        self.virtual = isinstance(check_target(settings.target), Virtual)
        self._printer: RealPrinter | VirtualPrinter | None = None

    def printer(self) -> "RealPrinter | VirtualPrinter":
        from kiosk.printing.printer import RealPrinter, printer_for

        if self._printer is None:
            self._printer = printer_for(self.settings, self._folder)
            if isinstance(self._printer, RealPrinter):
                self._printer.rehearse()
        return self._printer


class JobThread(threading.Thread):
    """Prints one job or, given none, checks the printer.

    Once connected it sets `ready` and waits for `allow`, because the job must be stored as
    "sending" before its first byte leaves.
    """

    def __init__(
        self,
        lazy_printer: LazyPrinter,
        wake: Callable[[], None],
        job: Job | None = None,
        secret: Secret | None = None,
        recover: bool = False,
    ) -> None:
        super().__init__(name="printer", daemon=True)
        self.lazy_printer, self.job, self._secret, self._recover = (
            lazy_printer,
            job,
            secret,
            recover,
        )
        self._wake = wake
        self._answered = threading.Event()
        self._called_off = False
        self.ready = self.allowed = self.over = False
        self.printed = self.interrupted = self.unprintable = False
        self.fault: Fault | None = None
        self.picture: Image | None = None
        self._moved_at: float | None = None  # None while libraries load

    @property
    def idle(self) -> float:
        """Seconds since it last made progress."""
        return 0 if self._moved_at is None else time.monotonic() - self._moved_at

    @property
    def asking(self) -> bool:
        """Whether it is waiting for `allow` or `call_off`."""
        return self.ready and not self._answered.is_set()

    def allow(self) -> None:
        self.allowed, self._moved_at = True, time.monotonic()
        self._answered.set()

    def call_off(self) -> None:
        self._called_off = True
        self._answered.set()

    def run(self) -> None:
        try:
            self._run()
        except _CalledOff:
            self.interrupted = self.allowed
        except Fault as fault:
            self.fault = fault
        except Exception as error:
            # One slip that cannot be made must not stop the rest. A message might quote a secret.
            log.error("A slip failed with %s", type(error).__name__, exc_info=not self._secret)
            self.unprintable = True
        finally:
            self.over = True
            self._wake()

    def _run(self) -> None:
        from kiosk.printing.layout.render import cover
        from kiosk.printing.printer import Interrupted, VirtualPrinter

        printer = self.lazy_printer.printer()
        self._moved()
        if self.job is None:
            printer.check()
            return
        slip = msgspec.json.decode(self.job.slip, type=Slip)
        if self._secret:
            self.picture = cover(slip, self.lazy_printer.settings)
        try:
            if isinstance(printer, VirtualPrinter):
                whole = printer.print(slip, self._secret, self._begin)
                self.picture = self.picture or whole
            else:
                printer.print(slip, self._secret, self._begin, self._moved, self._recover)
            self.printed = True
        except Interrupted as error:
            self.fault, self.interrupted = error.fault, True

    def _begin(self) -> None:
        self.ready = True
        self._wake()
        self._answered.wait()
        self._moved()

    def _moved(self) -> None:
        if self._called_off:
            raise _CalledOff
        self._moved_at = time.monotonic()
