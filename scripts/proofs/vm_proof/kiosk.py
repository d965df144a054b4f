"""The kiosk in a virtual machine, as seen from outside."""

import io
import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import ImageOps

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.display.panel import Button
from kiosk.messages.reply import Reply
from kiosk.play import Play
from scripts.proofs.vm_proof.guest import Guest, wait_until
from tests.support.buttons import Buttons
from tests.support.phones import Phone

DATA = "/var/lib/bound-kiosk"
SETTINGS = "/etc/bound-kiosk/settings.toml"
_KEYS = {Button.PREVIOUS: "left", Button.NEXT: "right", Button.OK: "ret"}


class _Twin(Buttons):
    """A game on this computer, in which the way through the menus is found."""

    keys: tuple[str, ...] = ()

    def press(self, button: Button) -> Reply:
        self.keys += (_KEYS[button],)
        return super().press(button)


class Kiosk(Guest):
    phone: Phone

    def unit(self, name: str) -> str:
        return self.run(f"systemctl show --value --property={name} bound-kiosk", check=False)

    def until(self, test: str) -> None:
        """Waits by the machine's own clock. Asking from outside would take most of its time."""
        self.run(f"for _ in {{1..120}}; do {test} && exit; sleep 1; done; echo timed out; false")

    def playing(self, other_than: str = "0") -> str:
        """Waits until the kiosk has told systemd that it is drawn, and gives its process."""
        shown = "$(systemctl show -p MainPID,SubState,StatusText bound-kiosk)"
        drawn = "$s = *=running* && $s = *=Playing*"
        self.until(f"s={shown}; [[ {drawn} && ! $s =~ MainPID={other_than}[[:space:]] ]]")
        return self.unit("MainPID")

    def answered(self, command: str) -> int:
        return int(self.run(f"grep -c 'turn: {command}$' {DATA}/kiosk.log", check=False))

    def spark(self) -> None:
        before = self.answered("spark")
        self.press("f2")
        self.until(f"(( $(grep -c 'turn: spark$' {DATA}/kiosk.log) > {before} ))")

    def pick(self, phrase: str) -> None:
        """Goes through the menus with the keys for Back, Previous, Next and OK."""
        with TemporaryDirectory() as data, Play.open(Folders(Path(data)), Settings()) as play:
            twin = _Twin(play)
            twin.command(phrase)
        # By the machine's clock, or they would come faster than any hand and overflow its buffer.
        self.run("sleep 2")
        for key in ("esc", "esc", *twin.keys):
            self.press(key)
            self.run("sleep 0.15")

    def restart(self) -> None:
        self.run("systemctl restart bound-kiosk")
        self.playing()

    def words(self) -> str:
        """What Tesseract reads on the screen."""
        picture, file = self.screen().convert("L"), io.BytesIO()
        ImageOps.invert(picture).resize((1600, 960)).save(file, "BMP")
        command = ["tesseract", "-", "-", "--psm", "11"]
        alone = os.environ | {"OMP_THREAD_LIMIT": "1"}
        read = subprocess.run(
            command, input=file.getvalue(), capture_output=True, check=True, env=alone
        )
        return " ".join(read.stdout.decode().split()).casefold()

    def see(self, words: str, keep: str = "") -> None:
        try:
            wait_until(lambda: words.casefold() in self.words(), f"“{words}” on the screen", 6)
        finally:
            self.screen(keep or f"{self.disk.stem}-last")

    def scan(self) -> str:
        """What a phone's camera would read on the screen."""
        self.screen(name := f"{self.disk.stem}-scanned")
        command = ["zbarimg", "-q", "--raw", self.folder / f"{name}.png"]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    def speak(self, file: str, after: int) -> None:
        """Into the loopback card, whose half that is opened first sets the format."""
        play = "aplay -q -D plughw:Loopback,1 -t raw -f S16_LE -r 16000"
        quiet = "head -c 48000 /dev/zero"
        self.run(f"sleep {after}; ({quiet}; tail -c +45 {file}; {quiet}) | {play}", patience=3600)

    def journal(self) -> list[dict[str, Any]]:
        entries: list[dict[str, Any]] = json.loads(self.run("bound-kiosk export --format json"))[
            "journal"
        ]
        return entries

    def doctor(self, options: str) -> dict[str, dict[str, str]]:
        report = json.loads(self.run(f"bound-kiosk doctor --json {options}", check=False))
        return {check["name"]: check for check in report["checks"]}
