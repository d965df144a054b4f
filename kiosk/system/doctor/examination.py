"""The doctor's automatic checks. `Examination.findings` lists them."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from kiosk.common import network
from kiosk.common.config import Settings
from kiosk.common.config.box import Box
from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.common.extra_models import EXTRA_MODELS
from kiosk.display.panel import Button
from kiosk.store.lock import Lock
from kiosk.system.buttons import has_pins
from kiosk.system.doctor import pace, remedies, system, wiring
from kiosk.system.doctor.discovery import sound_cards
from kiosk.system.doctor.finding import Finding, LiveStatus, read
from kiosk.system.doctor.probe_process import run_probe
from kiosk.system.hotspot import Hotspot

PATIENCE = 40.0  # seconds, enough to load the model from a slow card
_CODEC_ZERO = (23, 24, 27)


def kiosk_is_running(folders: Folders) -> bool:
    if not os.access(folders.data, os.R_OK) or not folders.data.is_dir():
        return False
    try:
        Lock(folders.data).close()
    except KioskError:
        return True
    return False


@dataclass(frozen=True)
class Examination:
    """One run of the checks. `inside` is given when the running kiosk examines itself."""

    settings: Settings
    folders: Folders
    box: Box
    inside: LiveStatus | None = None
    beside: bool = False  # the kiosk is running in another process, and has the devices open
    root: Path = Path("/")

    def findings(self) -> list[Finding]:
        checks: tuple[Callable[[], Finding], ...] = (
            self._display,
            self._buttons,
            self._microphone,
            self._speaker,
            lambda: self._probe("printer"),
            self._model,
            self._extra_models,
            lambda: pace.finding(self.box, self.settings),
            self._network,
            lambda: system.storage(self.folders),
            lambda: system.clock(self.folders, self.root, datetime.now().astimezone()),
            lambda: system.serial_console(self.settings.printer, self.root),
            lambda: system.power(self.root),
        )
        # No more at once than there are cores, so that none spends its deadline in a queue.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(lambda check: check(), checks))

    def _probe(self, name: str, remedy: str = remedies.STUCK_DRIVER) -> Finding:
        found = run_probe(name, Finding, self.settings, self.folders, PATIENCE)
        return found or Finding(name, "failed", "Its test crashed, or never ended.", remedy)

    def _display(self) -> Finding:
        if self.inside:
            return Finding("display", "ok", self.inside.display)
        sockets = remedies.monitors(self.root)
        if not (self.beside and sockets):
            return self._probe("display")
        if lit := [socket for socket, on in sockets.items() if on]:
            return Finding("display", "ok", f"A monitor is on {lit[0]}, and the kiosk is running.")
        return Finding("display", "failed", "No monitor answers.", remedies.display(self.root))

    def _buttons(self) -> Finding:
        pins = self.settings.buttons
        if not has_pins():
            detail = "This computer has no pins. F1 to F4, the arrows, Enter and Esc stand in."
            return Finding("buttons", "skipped", detail)
        shared = [button for button in Button if getattr(pins, button.value) in _CODEC_ZERO]
        if shared and "Codec Zero" in read(self.root / "proc/device-tree/hat/product"):
            detail = f"The Codec Zero board also uses the pins of: {wiring.places(shared, pins)}."
            remedy = "Move those to GPIO 16, 22 and 26, and say so under [buttons] in the settings."
            return Finding("buttons", "failed", detail, remedy)
        if self.inside and self.inside.buttons:
            remedy = f"{remedies.PINS_TAKEN} If none works: {remedies.NO_PINS}"
            return Finding("buttons", "failed", self.inside.buttons, remedy)
        if self.inside:
            return Finding("buttons", "ok", "All eight pins can be read.")
        return _held("buttons") if self.beside else self._probe("buttons")

    def _microphone(self) -> Finding:
        if self.settings.voice.mode == "off":
            return Finding("microphone", "skipped", "Listening is switched off in the settings.")
        # With no model the kiosk has not opened the microphone, and knows nothing of it.
        if not self.inside or "model" in self.inside.microphone:
            return self._sound("microphone", "capture")
        if trouble := self.inside.microphone:
            return Finding("microphone", "failed", trouble, remedies.microphone(trouble))
        if not self.inside.listening:
            return Finding("microphone", "skipped", "It is still starting.", "Check again shortly.")
        return Finding("microphone", "ok", "The kiosk is listening.")

    def _speaker(self) -> Finding:
        if not self.inside:
            found = self._sound("speaker", "playback")
        elif trouble := self.inside.speaker:
            found = Finding("speaker", "failed", trouble, remedies.speaker(trouble))
        else:
            found = Finding("speaker", "ok", "It is open.")
        if found.state == "ok" and not self.settings.speech.volume:
            return Finding("speaker", "warning", "The volume is at nothing.", "Say louder.")
        return found

    def _sound(self, name: str, way: str) -> Finding:
        """Probe a sound device. It is skipped, not failed, if the kiosk has the card open."""
        found = self._probe(name)
        if found.state == "failed" and self.beside and sound_cards(way, self.root, busy=True):
            return _held(name)
        return found

    def _model(self) -> Finding:
        if self.inside and self.inside.listening:
            return Finding("model", "ok", "The voice model is loaded.")
        found = self._probe("model", remedies.MODEL)
        if found.state == "failed" and self.settings.voice.mode == "off":
            return Finding("model", "skipped", "There is none that works, and listening is off.")
        return found

    def _network(self) -> Finding:
        hotspot, web = Hotspot(), self.settings.web
        obstacle = hotspot.obstacle()
        if web.enabled and self.box.facts.hotspot and (self.inside or self.beside):
            if wifi := hotspot.current():
                return Finding("network", "ok", f"Its own Wi-Fi is up, and it is {wifi.address}.")
            remedy = obstacle or "It may be starting. If it stays so, say phones off."
            return Finding("network", "failed", "Its own Wi-Fi is not up.", remedy)
        own = obstacle or "It can offer its own Wi-Fi: say own network."
        if address := network.reachable(host := web.host_and_port[0], hotspot.installed):
            # A report is sent to strangers, so only a local address is named.
            place = f" at {address}" * network.is_private(address)
            return Finding("network", "ok", f"Phones on its network can reach it{place}. {own}")
        if host not in network.EVERY_ADDRESS:
            detail = "This computer does not have the address that is set for the phones' page."
            return Finding("network", "failed", detail, "Take web.address out of the settings.")
        detail = "It is on no network that a phone could use. Nothing else needs one."
        return Finding("network", "warning" if web.enabled else "skipped", detail, own)

    def _extra_models(self) -> Finding:
        folder = self.folders.extra_models
        if missing := [each.purpose for each in EXTRA_MODELS if not each.is_whole(folder)]:
            detail = (
                f"{folder} has no whole model for {' or '.join(missing)}. All works, less well."
            )
            return Finding("extra models", "warning", detail, "Run: bound-kiosk model --extra")
        return Finding("extra models", "ok", f"They are whole, in {folder}.")


def _held(name: str) -> Finding:
    return Finding(name, "skipped", "In use by the running kiosk.", remedies.IN_USE)
