"""Print every kind of slip on emupos, an ESC/POS emulator written by others, and compare.

emupos needs Python 3.13, so it has an environment of its own:

    python3.13 -m venv /tmp/emupos && /tmp/emupos/bin/pip install emupos==0.4.0
    .venv/bin/python -m scripts.proofs.check_emupos /tmp/emupos/bin/emupos
"""

import io
import json
import socket
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.printing.layout.render import picture, plain_text
from kiosk.printing.layout.size import PaperSize
from kiosk.printing.printer import printer_for, probe
from tests.support.slips import OPEN_SLIPS, SEALED, secret
from tests.support.waiting import wait_until

SLIPS = [*((slip, None) for slip in OPEN_SLIPS), (SEALED, secret(3))]
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


class Emulator:
    def __init__(self) -> None:
        self.port, self.api = free_port(), free_port()
        self.target = f"tcp://127.0.0.1:{self.port}"

    def ask(self, path: str, method: str = "GET") -> bytes:
        url = f"http://127.0.0.1:{self.api}/api/v1/devices/printer{path}"
        with _DIRECT.open(urllib.request.Request(url, method=method), timeout=10) as reply:
            return bytes(reply.read())

    def receipts(self) -> set[str]:
        return {receipt["id"] for receipt in json.loads(self.ask("/receipts"))}

    def is_up(self) -> bool:
        try:
            return bool(self.ask(""))
        except OSError:
            return False


@contextmanager
def emulated(program: str, roll: PaperSize) -> Iterator[Emulator]:
    emulator = Emulator()
    profile = {
        "type": "printer",
        "name": "Receipt printer",
        "dpi": roll.dpi,
        "width_dots": roll.dots,
        "font_a": {"width": 12, "height": 24},
        "font_b": {"width": 9, "height": 17},
        "default_code_page": 0,
        "drawer_sensor_open_level": "high",
    }
    device = {
        "id": "printer",
        "type": "printer",
        "profile": "./profile.yaml",
        "connections": [{"tcp": {"host": "127.0.0.1", "port": emulator.port}}],
    }
    config = {"schema": 1, "api": {"host": "127.0.0.1", "port": emulator.api}, "devices": [device]}
    with tempfile.TemporaryDirectory() as folder:
        lines = [f"{key}: {json.dumps(value)}" for key, value in profile.items()]
        lines.append("code_pages: {0: PC437, 16: WPC1252, 19: PC858}")
        Path(folder, "profile.yaml").write_text("\n".join(lines))
        Path(folder, "emupos.yaml").write_text(json.dumps(config))
        with subprocess.Popen([program, "run"], cwd=folder, stdout=subprocess.DEVNULL) as process:
            try:
                wait_until(lambda: process.poll() is not None or emulator.is_up())
                if process.returncode is not None:
                    sys.exit("emupos did not start.")
                yield emulator
            finally:
                process.terminate()


def slips_agree(emulator: Emulator, settings: PrinterSettings) -> Iterator[tuple[str, bool]]:
    printer = printer_for(settings, Path())
    for slip, hidden in SLIPS:
        before = emulator.receipts()
        printer.print(slip, hidden, lambda: None, lambda: None, recover=False)
        (receipt,) = wait_until(lambda known=before: emulator.receipts() - known)
        if settings.mode == "text":
            got = emulator.ask(f"/receipts/{receipt}/text").decode()
            lines = [line.text.strip() for line in plain_text(slip, settings, hidden)]
            same = [*filter(None, map(str.strip, got.splitlines()))] == [*filter(None, lines)]
        else:
            image = Image.open(io.BytesIO(emulator.ask(f"/receipts/{receipt}/image"))).convert("1")
            dots, expected = image.tobytes(), picture(slip, settings, hidden).tobytes()
            same = dots.startswith(expected) and not dots[len(expected) :].strip(b"\xff")
        yield f"{slip.kind} as {settings.mode}", same


def faults_agree(emulator: Emulator) -> Iterator[tuple[str, bool]]:
    settings = PrinterSettings(emulator.target)
    for fault, words in (
        ("paper-out", "out of paper"),
        ("cover-open", "cover is open"),
        ("paper-near-end", "is ready"),
    ):
        emulator.ask(f"/faults/{fault}", "PUT")
        yield fault, words in probe(settings, Path()).detail
        emulator.ask(f"/faults/{fault}", "DELETE")


def main(program: str) -> int:
    failures = 0
    for paper, dpi in ((58, 203), (58, 180), (80, 203), (80, 180)):
        with emulated(program, PaperSize.of(PrinterSettings(paper=paper, dpi=dpi))) as emulator:
            results = list(faults_agree(emulator))
            for mode in ("picture", "text"):
                settings = PrinterSettings(emulator.target, paper, dpi, mode=mode, speed=1000)
                results += slips_agree(emulator, settings)
        wrong = [name for name, same in results if not same]
        print(f"{paper} mm, {dpi} dpi: {len(results) - len(wrong)} of {len(results)} agree", *wrong)
        failures += len(wrong)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
