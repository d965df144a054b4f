"""The kiosk's own Wi-Fi. A small unit of root's raises it: see systemd/bound-kiosk-hotspot.sh."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from kiosk.common import network
from kiosk.common.errors import KioskError
from kiosk.messages.phones import WiFi
from kiosk.system.doctor.finding import read
from kiosk.system.system_tools import call

ROOT = Path("/")
_UNIT = "bound-kiosk-hotspot@{}.service"
_NEWS = "run/bound-kiosk-hotspot"
_ZONES = "usr/share/zoneinfo"
_PATIENCE = 210  # seconds: more than the unit allows itself to fail and then tidy up


class Hotspot:
    """Only `start` and `stop` take time."""

    def obstacle(self) -> str:
        """Why it cannot be raised here, if it cannot."""
        if not self.installed:
            return "Only an installed kiosk can offer its own Wi-Fi."
        if not any(network.is_radio(each.name) for each in network.CARDS.glob("*")):
            return "This computer has no Wi-Fi radio."
        if not (shutil.which("nmcli") and (ROOT / "run/NetworkManager").exists()):
            return "Its own Wi-Fi needs NetworkManager, which is not running here."
        return ""

    @property
    def installed(self) -> bool:
        return (ROOT / "etc/systemd/system" / _UNIT.format("")).exists()

    @property
    def started(self) -> bool:
        return bool(read(ROOT / _NEWS / "network"))

    def current(self) -> WiFi | None:
        """None unless a phone could join it now."""
        match read(ROOT / _NEWS / "network").splitlines():
            # A radio that has gone back to another network has another address.
            case [name, password, radio, address] if network.addresses().get(radio) == address:
                return WiFi(name, password, address)
        return None

    def start(self, country: str) -> None:
        self.stop()
        try:
            _systemctl("start", _UNIT.format(country))
        except KioskError as error:
            cause = read(ROOT / _NEWS / "trouble").removeprefix("Error: ") or str(error)
            raise KioskError(f"The system said: {cause}") from error
        if not self.current():
            raise KioskError("It started, but the radio has no address.")

    def stop(self) -> None:
        """Puts back the network that was there."""
        _systemctl("stop", _UNIT.format("*"))

    def countries(self) -> dict[str, str]:
        """Each country's name, by its code."""
        names = {code: name for code, name, *_ in _table("iso3166.tab")}
        return names | {"GB": "United Kingdom"}  # listed there as "Britain (UK)"

    def likely_country(self) -> str:
        """The one that was given for the Pi's Wi-Fi, or else that of the time zone."""
        if given := re.search(r"ieee80211_regdom=([A-Z]{2})", read(ROOT / "proc/cmdline")):
            return given[1]
        zone = ""
        with suppress(OSError):
            zone = str((ROOT / "etc/localtime").readlink()).partition("zoneinfo/")[2]
        return next((code for code, _, name, *_ in _table("zone.tab") if name == zone), "")


def _systemctl(verb: str, unit: str) -> None:
    call("systemctl", "--no-ask-password", verb, unit, patience=_PATIENCE)


def _table(name: str) -> list[list[str]]:
    lines = read(ROOT / _ZONES / name).splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
