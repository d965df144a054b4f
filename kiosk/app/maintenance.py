"""The Machine menu's work: the doctor, sticks, Wi-Fi and shutting down."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial

from kiosk.app.trial_screen import News
from kiosk.commands.system.machine_menu import TITLE
from kiosk.common.config.box import Box
from kiosk.common.errors import KioskError
from kiosk.dialog.context import Device, Host
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.messages.reply import Card, Choice, Effect, Offer, Row
from kiosk.messages.request import Request
from kiosk.play import Play
from kiosk.store import images
from kiosk.store.database import Store
from kiosk.system import stick
from kiosk.system.doctor import cards, pace
from kiosk.system.doctor import report as reports
from kiosk.system.doctor.discovery import find
from kiosk.system.doctor.examination import Examination
from kiosk.system.doctor.finding import LiveStatus
from kiosk.system.hotspot import Hotspot

log = logging.getLogger(__name__)

FAREWELL = 4.0  # seconds that the last card shows before the power goes off
LULL = 8.0  # seconds that a turn's card stays up before a finished job may replace it
LOOK = 5.0  # seconds between looks at whether its own Wi-Fi is still up
SETTLE = 45.0  # seconds after the start, before the models are timed

_OWN_WIFI = plain_result(
    "Phones",
    "On its own Wi-Fi",
    "It has left any other, until phones off.",
    "wifi code",
    "phones off",
)


class Maintenance:
    """Runs the Machine menu's jobs without blocking the main loop."""

    def __init__(
        self,
        play: Play,
        appliance: bool,
        inside: Callable[[], LiveStatus],
        wake: Callable[[], None],
        now: float,
    ) -> None:
        self._play, self._inside, self._wake = play, inside, wake
        self._worker: threading.Thread | None = None
        self._news: list[News] = []
        self._hold_until = 0.0
        self._off_at: float | None = None
        self._look_at = now + LOOK
        self._time_at: float | None = now + SETTLE
        self.box, self._hotspot = Box(play.folders), Hotspot()
        self._raised = appliance and self._hotspot.started  # it outlasts a restart of the kiosk
        play.attach(Host(self._find, stick.mounted, appliance, self.box, self._hotspot))
        if appliance:
            self.configure()

    def configure(self) -> None:
        """Raise or end the kiosk's own Wi-Fi, as things now stand."""
        if self.box.facts.hotspot and not self._play.settings.web.enabled:
            self.box.change(hotspot=False)
        if self._raised != self.box.facts.hotspot:
            self._switch_hotspot(_OWN_WIFI)

    def follow(self, effect: Effect | None, now: float) -> None:
        """Call this after every turn at the table, before `configure`."""
        self._hold_until = now + LULL
        match effect:
            case Effect("doctor"):
                examination = self._examination()
                self._begin(lambda: cards.report(examination.findings()))
            case Effect("report", stick=device):
                self._begin(partial(_report, self._examination(), device))
            case Effect("export" | "backup" as what, stick=device):
                self._begin(partial(self._copy, what, device, self._unsaved_copy()))
            case Effect("hotspot"):
                self._switch_hotspot(Request("wifi code"))
            case Effect("power off"):
                self._off_at = now + FAREWELL

    def news(self, now: float, free: bool) -> News | None:
        """The next result to show. `free` means that no menu, question, test or typing is open."""
        # Never in the middle of a copy to a stick.
        if self._off_at is not None and now >= self._off_at and not self._busy:
            self._off_at = None
            self._begin(partial(_power_off, not self._play.store.has_unsaved_turns))
        if self._time_at is not None and now >= self._time_at:
            self._time_at = None
            self._time_the_models()
        if now >= self._look_at:
            self._look_at = now + LOOK
            if self._raised and not (self._busy or self._hotspot.current()):
                self._switch_hotspot(_OWN_WIFI)
        return self._news.pop(0) if self._news and free and now >= self._hold_until else None

    def close(self) -> None:
        if self._worker:
            self._worker.join(10)

    @property
    def _busy(self) -> bool:
        return bool(self._worker and self._worker.is_alive())

    def _find(self, device: Device) -> list[Choice]:
        return find(device, self._play.settings, self._play.folders)

    def _examination(self) -> Examination:
        return Examination(self._play.settings, self._play.folders, self.box, self._inside())

    def _switch_hotspot(self, then: News) -> None:
        facts = self.box.facts
        self._raised = facts.hotspot

        def raise_it() -> News | None:
            try:
                self._hotspot.start(facts.country)
            except KioskError as error:
                self.box.change(hotspot=False)  # phones may use the network that is put back
                again = Offer("Try again", "own network")
                return plain_result(
                    "Phones", "Its own Wi-Fi failed", str(error), again, "phones on"
                )
            return then if self._raised else None

        self._begin(raise_it if facts.hotspot else self._hotspot.stop)

    def _time_the_models(self) -> None:
        settings, folders = self._play.settings, self._play.folders

        def measure() -> CommandResult | None:
            pace.measure(self.box, settings, folders)
            news = pace.news(self.box, settings)
            return plain_result(TITLE, "A lighter load", news) if news else None

        if pace.is_due(self.box, settings, folders):
            self._begin(measure, urgent=False)

    def _begin(self, job: Callable[[], News | None], urgent: bool = True) -> None:
        """Run a job on a thread, after any earlier one, so that two never share a stick."""
        earlier = self._worker if self._busy else None

        def work() -> None:
            if earlier:
                earlier.join()
            try:
                news = job()
            except KioskError as error:
                news = _failure(str(error))
            except Exception:
                log.exception("the Machine menu's work failed")
                news = _failure("Something went wrong. The log has the cause.")
            if news:
                self._news.append(news)
                self._wake()

        self._hold_until *= not urgent
        self._worker = threading.Thread(target=work, name="maintenance", daemon=True)
        self._worker.start()

    def _unsaved_copy(self) -> bytes | None:
        """The database from memory, if the disk lacks the newest turns. Main thread only."""
        store = self._play.store
        return store.image() if store.unsaved else None

    def _copy(self, what: str, device: str, unsaved: bytes | None) -> CommandResult:
        folders = self._play.folders
        copy = (lambda _: images.from_bytes(unsaved)) if unsaved else images.read_live
        with closing(Store.read(folders.database, copy)) as store:
            if what == "export":
                names = stick.export_to(device, store)
            else:
                names = stick.back_up_to(device, store, folders)
        secrets = "No sealed secret is in it." if what == "export" else "It holds the seals too."
        return _copied(names, secrets)


def _report(examination: Examination, device: str) -> CommandResult:
    text = reports.report(examination, examination.findings())
    return _copied(
        stick.write_to(device, reports.file_name(), text), "No story or secret is in it."
    )


def _copied(names: list[str], secrets: str) -> CommandResult:
    detail = f"You can pull the stick out. {secrets}"
    rows = tuple(Row(stick.FOLDER, name) for name in names)
    return CommandResult(Card(TITLE, "Copied", detail, "good", rows=rows), f"Copied. {detail}")


def _power_off(saved: bool) -> None:
    from kiosk.system.system_tools import power_off

    try:
        power_off()
    except KioskError as error:
        advice = "Every answered turn is on the card, so you may unplug it." * saved
        raise KioskError(f"The system would not switch off: {error} {advice}".strip()) from error


def _failure(why: str) -> CommandResult:
    return plain_result(TITLE, "Not done", why)
