"""The kiosk in a virtual machine, as seen from outside."""

import io
import json
import subprocess
from typing import Any

from PIL import ImageOps

from scripts.vm_proof.guest import Guest, wait_until

DATA = "/var/lib/bound-kiosk"


class Kiosk(Guest):
    def unit(self, name: str) -> str:
        return self.run(f"systemctl show --value --property={name} bound-kiosk", check=False)

    def playing(self, other_than: str = "0") -> str:
        """Waits until the kiosk has told systemd that it is drawn, and gives its process."""

        def ready() -> str:
            process = self.unit("MainPID")
            fresh = process not in ("0", other_than) and self.unit("ActiveState") == "active"
            return process if fresh and self.unit("StatusText").startswith("Playing") else ""

        return wait_until(ready, "the kiosk to be ready")

    def restart(self) -> None:
        self.run("systemctl restart bound-kiosk")
        self.playing()

    def words(self) -> str:
        """What Tesseract reads on the screen."""
        picture, file = self.screen().convert("L"), io.BytesIO()
        ImageOps.invert(picture).resize((1600, 960)).save(file, "BMP")
        command = ["tesseract", "-", "-", "--psm", "11"]
        read = subprocess.run(command, input=file.getvalue(), capture_output=True, check=True)
        return " ".join(read.stdout.decode().split()).casefold()

    def see(self, words: str, keep: str = "") -> None:
        try:
            wait_until(lambda: words.casefold() in self.words(), f"“{words}” on the screen", 1)
        finally:
            self.screen(keep or "last")

    def journal(self) -> list[dict[str, Any]]:
        entries: list[dict[str, Any]] = json.loads(self.run("bound-kiosk export --format json"))[
            "journal"
        ]
        return entries

    def doctor(self) -> dict[str, dict[str, str]]:
        report = json.loads(self.run("bound-kiosk doctor --json", check=False))
        return {check["name"]: check for check in report["checks"]}
