"""Takes jobs from the stored queue to the printer, without ever making play wait."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from kiosk.config.printer_settings import PrinterSettings
from kiosk.messages.reply import Slip
from kiosk.paper.folding import FOLDING_STEPS, style_for
from kiosk.printing.job_thread import JobThread, LazyPrinter
from kiosk.store.database import Store
from kiosk.store.print_queue import AGAIN, RELEASE, Job
from kiosk.store.vault import Secret

if TYPE_CHECKING:
    from PIL.Image import Image

log = logging.getLogger(__name__)

# In seconds.
RETRY = 3.0
LOOKING_AWAY = 20.0  # how long a warning can be trusted
OVERTAKE = 5.0  # how long a sealed slip keeps its place behind others
OUT_OF_REACH = 2.5  # how long `finish` waits on a printer that takes nothing
CLOSING = 3.0  # how long `close` waits on one that is still printing

_CUT_SHORT = "printer.cut-short"
_UNSAVED = "Slips cannot print while the kiosk cannot save."


@dataclass(frozen=True)
class PrintEvent:
    say: str = ""
    picture: "Image | None" = None  # of a sealed slip, only the cover
    steps: tuple[str, ...] = ()  # how to fold it
    offer: str = ""  # a phrase that deals with what was said


class Spooler:
    """For the main thread, like the store. `wake` is called from another when `poll` has work."""

    def __init__(
        self,
        store: Store,
        settings: PrinterSettings,
        paper_folder: Path,
        wake: Callable[[], None] | None = None,
    ) -> None:
        self._store, self._folder, self._wake = store, paper_folder, wake
        self._station = LazyPrinter(settings, paper_folder)
        self._errand: JobThread | None = None
        self._stirred = threading.Event()
        self._events: list[PrintEvent] = []
        self._take_stock()
        self._seen: dict[int, float] = {}  # when each waiting job was first noticed
        self._fresh = False  # a job has come that the printer has not been tried for
        self._look_at: float | None = None
        self.trouble = ""
        """What is wrong with the printer, or nothing."""

    @property
    def busy(self) -> bool:
        return self._errand is not None and self._errand.job is not None

    def look(self) -> None:
        """See how the printer is, and get ready for a first slip, without waiting for one."""
        self._look_at = time.monotonic()

    def configure(self, settings: PrinterSettings) -> None:
        """The job under way keeps the settings that it started with."""
        if settings != self._station.settings:
            self._station = LazyPrinter(settings, self._folder)
            self.look()

    def poll(self) -> list[PrintEvent]:
        """Move things on. Call it after each turn, after each wake, and about once a second."""
        try:
            if self._stocked is not self._store.jobs:  # restored, or it left or regained the disk
                self._take_stock()
            if not self._resumed:
                self._resume()
            self._attend()
            waiting = self._waiting()
            if self._errand is None:
                self._set_out(waiting)
        except sqlite3.Error as error:
            # With no record of what was sent, a slip could print twice. So none prints.
            if self.trouble != _UNSAVED:
                log.warning("The print queue cannot be saved: %s", error)
            if self._errand and not self._errand.allowed:
                self._errand.call_off()
            self._look_at = time.monotonic() + RETRY
            self._report(_UNSAVED)
        events, self._events = self._events, []
        return events

    def finish(self) -> list[PrintEvent]:
        """Print what is waiting. If the printer is out of reach, keep it and return soon."""
        self._fresh, started = True, time.monotonic()
        events = self.poll()
        while (errand := self._errand) and (errand.job or self._seen) and self.trouble != _UNSAVED:
            idle = min(errand.idle, time.monotonic() - started)
            if idle > OUT_OF_REACH and not errand.station.virtual:
                self.close()
                self._report("The printer is not answering.", "Your slips are kept.")
                self._look_at, self._fresh = time.monotonic() + RETRY, False
                return events + self.poll()
            self._stirred.wait(0.1)
            self._stirred.clear()
            events += self.poll()
        return events

    def close(self) -> None:
        """Stop soon. A job that is cut short is offered again."""
        errand, self._errand = self._errand, None
        if errand is None:
            return
        deadline = time.monotonic() + CLOSING
        while (
            errand.allowed and not errand.over and errand.idle < 1 and time.monotonic() < deadline
        ):
            errand.join(0.05)
        errand.call_off()
        with suppress(sqlite3.Error), self._store.transaction():  # else the next start sees to it
            if errand.job and errand.printed:
                self._store.jobs.remove(errand.job.id)
            elif errand.job and errand.allowed:
                self._doubt(errand.job)
            self._hold_sealed()

    def _stir(self) -> None:
        self._stirred.set()
        if self._wake and self._errand:
            self._wake()

    def _take_stock(self) -> None:
        """Note the jobs that this run did not see being queued."""
        self._stocked, self._resumed = self._store.jobs, False
        self._left_over = {job.id for job in self._stocked.in_state("waiting", "sending")}
        if self._errand and self._errand.job:
            self._left_over.discard(self._errand.job.id)

    def _resume(self) -> None:
        """Sort out what the last run left."""
        for job in self._store.jobs.in_state("waiting", "sending"):
            if job.id in self._left_over and job.state == "sending":
                self._doubt(job)
            elif job.id in self._left_over and job.sealed:
                self._store.jobs.move(job.id, "waiting", "held")
        self._resumed = True
        self._remind()

    def _waiting(self) -> list[Job]:
        now, jobs = time.monotonic(), self._store.jobs.in_state("waiting", "sending")
        self._fresh |= any(job.id not in self._seen for job in jobs)
        self._seen = {job.id: self._seen.get(job.id, now) for job in jobs}
        return [job for job in jobs if job.state == "waiting"]

    def _set_out(self, waiting: list[Job]) -> None:
        if waiting and (self._fresh or not self.trouble):
            self._fresh = False
            # A player is looking away, so a sealed slip does not stay behind a long queue.
            pressing = time.monotonic() - OVERTAKE
            urgent = (job for job in waiting if job.sealed and self._seen[job.id] < pressing)
            self._print(next(urgent, waiting[0]))
        elif self._look_at is not None and time.monotonic() >= self._look_at:
            self._look_at = None
            self._errand = JobThread(self._station, self._stir)
            self._errand.start()

    def _print(self, job: Job) -> None:
        recover = bool(self._store.recall(_CUT_SHORT))
        self._errand = JobThread(self._station, self._stir, job, self._secret(job), recover)
        self._errand.start()

    def _secret(self, job: Job) -> Secret | None:
        """None for a damaged job too, which then fails as any slip that cannot be made."""
        with suppress(msgspec.DecodeError):
            if job.sealed and (seal := msgspec.json.decode(job.slip, type=Slip).card.seal):
                return self._store.vault.open(seal.number)
        return None

    def _attend(self) -> None:
        errand = self._errand
        if errand and errand.over:
            with self._store.transaction():
                self._conclude(errand)
            self._errand = None
            if self.trouble and self._look_at is None:
                # In trouble, only a look or a new job starts the queue again.
                self._look_at = time.monotonic() + RETRY
        elif errand and errand.job and errand.asking:
            self._begin(errand, errand.job)

    def _begin(self, errand: JobThread, job: Job) -> None:
        late = time.monotonic() - self._seen.get(job.id, time.monotonic()) > LOOKING_AWAY
        if job.sealed and late and self._store.jobs.move(job.id, "waiting", "held"):
            self._remind()
        if not self._store.jobs.move(job.id, "waiting", "sending"):
            errand.call_off()
            return
        errand.allow()
        if secret := self._secret(job):
            style = style_for(len(secret.candidates), errand.station.settings.seal_style)
            self._events.append(PrintEvent(picture=errand.picture, steps=FOLDING_STEPS[style]))

    def _conclude(self, errand: JobThread) -> None:
        job = errand.job
        if job and errand.printed:
            self._store.jobs.remove(job.id)
            if not errand.station.virtual:
                self._store.remember(_CUT_SHORT, b"")
            if errand.picture and not job.sealed:
                self._events.append(PrintEvent(picture=errand.picture))
        elif job and errand.unprintable:
            self._store.jobs.move(job.id, "sending" if errand.allowed else "waiting", "doubtful")
            self._events.append(PrintEvent("That slip could not be made.", offer=AGAIN))
        elif job and errand.interrupted:
            self._doubt(job)
        elif job and errand.allowed:
            self._store.jobs.move(job.id, "sending", "waiting")
        if errand.fault:
            self._fail(errand, errand.fault.what)
        elif self.trouble == _UNSAVED and not errand.printed and self._seen:
            self._fresh |= not job  # only a job that prints shows that saving works again
        elif self.trouble and (errand.printed or not job):
            self.trouble, self._look_at = "", None
            self._events.append(PrintEvent("The printer is back."))
            self._remind()

    def _fail(self, errand: JobThread, what: str) -> None:
        self._look_at, self._fresh = time.monotonic() + RETRY, False
        held = self._hold_sealed()
        if errand.job and errand.interrupted:
            self.trouble = what
            spoilt = "The slip may be cut short."
            if errand.job.sealed:
                spoilt = (
                    "The sealed slip may be cut short. Keep your eyes off it, and throw it away."
                )
            self._events.append(PrintEvent(f"{what} {spoilt} To retry, say {AGAIN}.", offer=AGAIN))
        elif held:
            self.trouble = what
            kept = "The seal is safe, and its slip will wait until you ask for it."
            self._events.append(PrintEvent(f"{what} {kept}", offer=RELEASE))
        else:
            self._report(
                what, "Your slip will wait." if self._store.jobs.in_state("waiting") else ""
            )

    def _hold_sealed(self) -> bool:
        sealed = [job for job in self._store.jobs.in_state("waiting") if job.sealed]
        for job in sealed:
            self._store.jobs.move(job.id, "waiting", "held")
        return bool(sealed)

    def _doubt(self, job: Job) -> None:
        self._store.jobs.move(job.id, "sending", "doubtful")
        self._store.remember(_CUT_SHORT, b"yes")

    def _report(self, trouble: str, more: str = "") -> None:
        """Each trouble is said once."""
        if trouble != self.trouble:
            self.trouble = trouble
            self._events.append(PrintEvent(f"{trouble} {more}".strip()))

    def _remind(self) -> None:
        if self._store.jobs.in_state("held"):
            say = f"A sealed slip is waiting. When you are ready, say {RELEASE}."
            self._events.append(PrintEvent(say, offer=RELEASE))
        if self._store.jobs.in_state("doubtful"):
            say = f"A slip may have been cut short. To retry, say {AGAIN}."
            self._events.append(PrintEvent(say, offer=AGAIN))
