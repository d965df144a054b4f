"""The Machine menu's work: device tests, the doctor, copies to a stick, and shutting down."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial

from kiosk.commands.system.machine_menu import TITLE
from kiosk.common.errors import KioskError
from kiosk.dialog.context import Host
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.display.panel import Button
from kiosk.messages.reply import Card, Effect, Row
from kiosk.play import Play
from kiosk.store import images
from kiosk.store.database import Store
from kiosk.system import stick
from kiosk.system.doctor import cards, remedies
from kiosk.system.doctor.discovery import find
from kiosk.system.doctor.examination import Examination
from kiosk.system.doctor.finding import Finding, LiveStatus
from kiosk.system.doctor.trials import ButtonTrial, VoiceTrial
from kiosk.voice.messages import VoiceStatus

log = logging.getLogger(__name__)

FAREWELL = 4.0  # seconds that the last card shows before the power goes off
LULL = 8.0  # seconds that a turn's card stays up before a finished job may replace it


class Maintenance:
    """Runs the Machine menu's jobs and tests without blocking the main loop."""

    def __init__(
        self,
        play: Play,
        appliance: bool,
        inside: Callable[[], LiveStatus],
        wake: Callable[[], None],
    ) -> None:
        self._play, self._inside, self._wake = play, inside, wake
        self._trial: ButtonTrial | VoiceTrial | None = None
        self._shown = Card()
        self._worker: threading.Thread | None = None
        self._news: list[CommandResult] = []
        self._hold_until = 0.0
        self._off_at: float | None = None
        play.attach(
            Host(lambda device: find(device, play.settings, play.folders), stick.mounted, appliance)
        )

    def follow(self, effect: Effect | None, now: float) -> None:
        """Call this after every turn."""
        settings, folders = self._play.settings, self._play.folders
        self._trial, self._shown, self._hold_until = None, Card(), now + LULL
        match effect:
            case Effect("test buttons"):
                self._trial = ButtonTrial(settings, now)
            case Effect("test microphone"):
                self._trial = VoiceTrial(settings, now)
            case Effect("doctor"):
                examination = Examination(settings, folders, self._inside())
                self._begin(lambda: cards.report(examination.findings()))
            case Effect("export" | "backup" as what, stick=device):
                self._begin(partial(self._copy, what, device, self._unsaved_copy()))
            case Effect("power off"):
                self._off_at = now + FAREWELL

    def takes_press(self, button: Button, now: float) -> bool:
        if isinstance(self._trial, ButtonTrial):
            self._trial.press(button, now)
        return isinstance(self._trial, ButtonTrial)

    def takes_speech(self, words: str) -> bool:
        if isinstance(self._trial, VoiceTrial):
            self._trial.hear(words)
        return isinstance(self._trial, VoiceTrial)

    def news(self, sound: VoiceStatus, now: float, free: bool) -> CommandResult | None:
        """The next result to show. `free` means that no menu, question or typing is open."""
        # Never in the middle of a copy to a stick.
        if self._off_at is not None and now >= self._off_at and not self._busy:
            self._off_at = None
            self._begin(partial(_power_off, not self._play.store.has_unsaved_turns))
        if not free:
            self._trial = None  # or it would swallow the presses meant for what is now open
            return None
        if self._trial:
            return self._progress(self._trial, sound, now)
        return self._news.pop(0) if self._news and now >= self._hold_until else None

    def close(self) -> None:
        if self._worker:
            self._worker.join(10)

    @property
    def _busy(self) -> bool:
        return bool(self._worker and self._worker.is_alive())

    def _progress(
        self, trial: ButtonTrial | VoiceTrial, sound: VoiceStatus, now: float
    ) -> CommandResult | None:
        if isinstance(trial, ButtonTrial):
            verdict, card = trial.verdict(now), cards.buttons(trial)
        else:
            verdict = trial.verdict(now, 0 if sound.speaking else sound.level)
            card = cards.voice(trial, talk=sound.listening == "push-to-talk")
            if deaf := sound.microphone:
                verdict = Finding("microphone", "failed", deaf, remedies.microphone(deaf))
        if verdict:
            self._trial = None
            return cards.result(verdict)
        shown, self._shown = self._shown, card
        return CommandResult(card, "") if card != shown else None

    def _begin(self, job: Callable[[], CommandResult | None]) -> None:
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

        self._hold_until = 0.0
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
