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

from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.messages.reply import Slip
from kiosk.printing.job_thread import JobThread, LazyPrinter
from kiosk.printing.layout.folding import FOLDING_STEPS, style_for
from kiosk.store.database import Store
from kiosk.store.print_queue import AGAIN, RELEASE, Job
from kiosk.store.vault import Secret

if TYPE_CHECKING:
    from PIL.Image import Image

log = logging.getLogger(__name__)

# In seconds.
RETRY = 3.0
LOOKING_AWAY = 20.0  # how long after the warning a player is taken to be looking away
OVERTAKE = 5.0  # how long a sealed slip waits before it jumps the queue
OUT_OF_REACH = 2.5  # how long `finish` waits on a printer that takes nothing
CLOSING = 3.0  # how long `close` waits on one that is still printing

_CUT_SHORT = "printer.cut-short"
_UNSAVED = "Slips cannot print while the kiosk cannot save."


@dataclass(frozen=True)
class PrintEvent:
    """News from the spooler, for the kiosk to say or show."""

    say: str = ""
    picture: "Image | None" = None  # of a sealed slip, only the cover
    steps: tuple[str, ...] = ()  # how to fold it
    offer: str = ""  # a phrase that deals with what was said


class Spooler:
    """Works through the print queue, one JobThread at a time. Use it from the main thread.

    `wake` is called, from another thread, when `poll` has work to do. The table is reminded only of
    the jobs that are `offered`.
    """

    def __init__(
        self,
        store: Store,
        settings: PrinterSettings,
        paper_folder: Path,
        wake: Callable[[], None] | None = None,
        offered: Callable[[Job], bool] = lambda _: True,
    ) -> None:
        self._offered = offered
        self._store, self._folder, self._wake = store, paper_folder, wake
        self._printer = LazyPrinter(settings, paper_folder)
        self._thread: JobThread | None = None
        self._woken = threading.Event()
        self._events: list[PrintEvent] = []
        self._note_left_over()
        self._seen: dict[int, float] = {}  # when each waiting job was first noticed
        self._fresh = False  # a job has come that the printer has not been tried for
        self._look_at: float | None = None
        self.trouble = ""
        """What is wrong with the printer, or nothing."""

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.job is not None

    def look(self) -> None:
        """Have the printer checked and its libraries loaded, even with no slip waiting."""
        self._look_at = time.monotonic()

    def configure(self, settings: PrinterSettings) -> None:
        """Use new settings from the next job on."""
        if settings != self._printer.settings:
            self._printer = LazyPrinter(settings, self._folder)
            self.look()

    def poll(self) -> list[PrintEvent]:
        """Advance the queue. Call it after each turn, after each wake, and once a second."""
        try:
            if self._queue is not self._store.jobs:  # the store has reconnected
                self._note_left_over()
            if not self._resumed:
                self._resume()
            self._check_thread()
            waiting = self._waiting()
            if self._thread is None:
                self._start_next(waiting)
        except sqlite3.Error as error:
            # With no record of what was sent, a slip could print twice. So none prints.
            if self.trouble != _UNSAVED:
                log.warning("The print queue cannot be saved: %s", error)
            if self._thread and not self._thread.allowed:
                self._thread.call_off()
            self._look_at = time.monotonic() + RETRY
            self._report(_UNSAVED)
        events, self._events = self._events, []
        return events

    def finish(self) -> list[PrintEvent]:
        """Print what is waiting. If the printer is out of reach, keep it and return soon."""
        self._fresh, started = True, time.monotonic()
        events = self.poll()
        while (thread := self._thread) and (thread.job or self._seen) and self.trouble != _UNSAVED:
            idle = min(thread.idle, time.monotonic() - started)
            if idle > OUT_OF_REACH and not thread.lazy_printer.virtual:
                self.close()
                self._report("The printer is not answering.", "Your slips are kept.")
                self._look_at, self._fresh = time.monotonic() + RETRY, False
                return events + self.poll()
            self._woken.wait(0.1)
            self._woken.clear()
            events += self.poll()
        return events

    def close(self) -> None:
        """Stop soon. A job that is cut short is offered again."""
        thread, self._thread = self._thread, None
        if thread is None:
            return
        deadline = time.monotonic() + CLOSING
        while (
            thread.allowed and not thread.over and thread.idle < 1 and time.monotonic() < deadline
        ):
            thread.join(0.05)
        thread.call_off()
        with suppress(sqlite3.Error), self._store.transaction():  # or `_resume` will do it
            if thread.job and thread.printed:
                self._store.jobs.remove(thread.job.id)
            elif thread.job and thread.allowed:
                self._mark_doubtful(thread.job)
            self._hold_sealed()

    def _on_progress(self) -> None:
        self._woken.set()
        if self._wake and self._thread:
            self._wake()

    def _note_left_over(self) -> None:
        """Note the jobs that this run did not see being queued."""
        self._queue, self._resumed = self._store.jobs, False
        self._left_over = {job.id for job in self._queue.in_state("waiting", "sending")}
        if self._thread and self._thread.job:
            self._left_over.discard(self._thread.job.id)

    def _resume(self) -> None:
        """Deal with the last run's jobs: half-sent ones are doubtful, and sealed ones held."""
        for job in self._store.jobs.in_state("waiting", "sending"):
            if job.id in self._left_over and job.state == "sending":
                self._mark_doubtful(job)
            elif job.id in self._left_over and job.sealed:
                self._store.jobs.move(job.id, "waiting", "held")
        self._resumed = True
        self._remind()

    def _waiting(self) -> list[Job]:
        now, jobs = time.monotonic(), self._store.jobs.in_state("waiting", "sending")
        self._fresh |= any(job.id not in self._seen for job in jobs)
        self._seen = {job.id: self._seen.get(job.id, now) for job in jobs}
        return [job for job in jobs if job.state == "waiting"]

    def _start_next(self, waiting: list[Job]) -> None:
        if waiting and (self._fresh or not self.trouble):
            self._fresh = False
            # A player is looking away, so a sealed slip does not stay behind a long queue.
            pressing = time.monotonic() - OVERTAKE
            urgent = (job for job in waiting if job.sealed and self._seen[job.id] < pressing)
            self._print(next(urgent, waiting[0]))
        elif self._look_at is not None and time.monotonic() >= self._look_at:
            self._look_at = None
            self._thread = JobThread(self._printer, self._on_progress)
            self._thread.start()

    def _print(self, job: Job) -> None:
        recover = bool(self._store.recall(_CUT_SHORT))
        self._thread = JobThread(self._printer, self._on_progress, job, self._secret(job), recover)
        self._thread.start()

    def _secret(self, job: Job) -> Secret | None:
        """A sealed job's secret. None for a damaged job, which then fails as unprintable."""
        with suppress(msgspec.DecodeError):
            slip, vault = msgspec.json.decode(job.slip, type=Slip), self._store.vault
            if job.sealed and slip.card.seal:
                return vault.find(slip.card.seal.vault_row)
            if job.sealed and slip.hidden:
                return Secret(tuple(map(vault.find_words, slip.hidden)))
        return None

    def _check_thread(self) -> None:
        thread = self._thread
        if thread and thread.over:
            with self._store.transaction():
                self._conclude(thread)
            self._thread = None
            if self.trouble and self._look_at is None:
                # After a fault, only a check of the printer or a new job restarts the queue.
                self._look_at = time.monotonic() + RETRY
        elif thread and thread.job and thread.asking:
            self._begin(thread, thread.job)

    def _begin(self, thread: JobThread, job: Job) -> None:
        late = time.monotonic() - self._seen.get(job.id, time.monotonic()) > LOOKING_AWAY
        if job.sealed and late and self._store.jobs.move(job.id, "waiting", "held"):
            self._remind()
        if not self._store.jobs.move(job.id, "waiting", "sending"):
            thread.call_off()
            return
        thread.allow()
        if job.kind == "sealed-sheet":
            self._events.append(PrintEvent(picture=thread.picture))
        elif secret := self._secret(job):
            style = style_for(len(secret.candidates), thread.lazy_printer.settings.seal_style)
            self._events.append(PrintEvent(picture=thread.picture, steps=FOLDING_STEPS[style]))

    def _conclude(self, thread: JobThread) -> None:
        job = thread.job
        if job and thread.printed:
            self._store.jobs.remove(job.id)
            if not thread.lazy_printer.virtual:
                self._store.remember(_CUT_SHORT, b"")
            if thread.picture and not job.sealed:
                self._events.append(PrintEvent(picture=thread.picture))
        elif job and thread.unprintable:
            self._store.jobs.move(job.id, "sending" if thread.allowed else "waiting", "doubtful")
            self._events.append(PrintEvent("That slip could not be made.", offer=AGAIN))
        elif job and thread.interrupted:
            self._mark_doubtful(job)
        elif job and thread.allowed:
            self._store.jobs.move(job.id, "sending", "waiting")
        if thread.fault:
            self._fail(thread, thread.fault.what)
        elif self.trouble == _UNSAVED and not thread.printed and self._seen:
            self._fresh |= not job  # only a job that prints shows that saving works again
        elif self.trouble and (thread.printed or not job):
            self.trouble, self._look_at = "", None
            self._events.append(PrintEvent("The printer is back."))
            self._remind()

    def _fail(self, thread: JobThread, what: str) -> None:
        self._look_at, self._fresh = time.monotonic() + RETRY, False
        held = self._hold_sealed()
        if thread.job and thread.interrupted:
            self.trouble = what
            spoilt = "The slip may be cut short."
            if thread.job.sealed:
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

    def _mark_doubtful(self, job: Job) -> None:
        self._store.jobs.move(job.id, "sending", "doubtful")
        self._store.remember(_CUT_SHORT, b"yes")

    def _report(self, trouble: str, more: str = "") -> None:
        """Announce a trouble, unless it is the one already announced."""
        if trouble != self.trouble:
            self.trouble = trouble
            self._events.append(PrintEvent(f"{trouble} {more}".strip()))

    def _remind(self) -> None:
        if any(map(self._offered, self._store.jobs.in_state("held"))):
            say = f"A sealed slip is waiting. When you are ready, say {RELEASE}."
            self._events.append(PrintEvent(say, offer=RELEASE))
        if any(map(self._offered, self._store.jobs.in_state("doubtful"))):
            say = f"A slip may have been cut short. To retry, say {AGAIN}."
            self._events.append(PrintEvent(say, offer=AGAIN))
