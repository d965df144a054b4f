"""Times a press of the Spark button to its first strip of picture at a loopback printer.

    python -m scripts.benchmarks.print_benchmark

It runs the real loop, with speech and listening, under Xvfb and a private PulseAudio. The time
covers the turn, its commit, the frame, drawing the slip, connecting, and the status questions.
"""

import os
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import gpiozero

from kiosk.app.main_loop import Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.config.settings import VoiceSettings
from kiosk.play import Play
from scripts.benchmarks.measuring import p95, stand_ins
from tests.support.printer import LoopbackPrinter
from tests.support.speech import model_path

SIZE = (800, 480)
PRESSES = 40


def run_for(kiosk: Kiosk, seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end or kiosk.spooler.busy:
        kiosk.step()


def one_press(kiosk: Kiosk, printer: LoopbackPrinter) -> float:
    pin = gpiozero.Device.pin_factory.pin(kiosk.play.settings.buttons.spark)
    pressed, before = [], len(printer.arrivals)

    def finger() -> None:
        pressed.append(time.perf_counter())
        pin.drive_low()
        time.sleep(0.05)
        pin.drive_high()

    threading.Timer(0.05, finger).start()
    while len(printer.arrivals) == before:
        kiosk.step()
    run_for(kiosk, 0.6)
    return (printer.arrivals[before] - pressed[0]) * 1000


def measure(model: Path, paper: int, silent: bool) -> list[float]:
    with ExitStack() as stack:
        printer = stack.enter_context(LoopbackPrinter())
        printer.silent = silent
        settings = Settings(
            voice=VoiceSettings(model=str(model)),
            printer=PrinterSettings(printer.target, paper),
        )
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=".")))
        play = stack.enter_context(Play.open(Folders(folder), settings))
        kiosk = stack.enter_context(Kiosk(play, SIZE))
        run_for(kiosk, 4)
        return [one_press(kiosk, printer) for _ in range(PRESSES)]


def main() -> None:
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    model = model_path()
    with stand_ins(SIZE):
        print(f"{'Press to first strip, ms':28} first  median     p95    most")
        for paper, silent in ((58, False), (80, False), (58, True)):
            times = measure(model, paper, silent)
            name = f"{paper} mm, {'silent' if silent else 'answers status'}"
            print(
                f"{name:26} {times[0]:7.1f} {statistics.median(times):7.1f} {p95(times):7.1f} "
                f"{max(times):7.1f}"
            )
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
