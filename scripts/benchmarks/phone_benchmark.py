"""What the phones' page costs: press to screen, a page's time, and memory.

    python -m scripts.benchmarks.phone_benchmark

Each phone is a process of its own, at the lowest priority, since real ones do not use the kiosk's
processor. It polls as the page's script does, and fetches its page after each change.
"""

import argparse
import multiprocessing
import os
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kiosk.app.main_loop import Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings, WebSettings
from kiosk.display.panel import Button
from kiosk.messages.request import Line
from kiosk.play import Play
from scripts.benchmarks.measuring import p95, stand_ins
from scripts.benchmarks.screen_benchmark import Timed
from scripts.tools.processes import children, use
from tests.support.phones import Phone

POLL = 0.4  # as in page.js
CONDITIONS = {"off": 0, "eight phones": 8, "a flood": 2}


def browse(link, flood, number, ready, stop, results):
    os.nice(19)
    phone, version, times = Phone(link).paired(), b"", []
    page = ("/gm", "/journal", "/character")[number] if number < 3 else "/"
    phone.get(page)
    ready.release()
    while not stop.wait(0 if flood else POLL):
        if flood or version != (version := phone.get("/now").body):
            began = time.perf_counter()
            phone.get(page)
            times.append((time.perf_counter() - began) * 1000)
    results.put(times)


@contextmanager
def phones(kiosk: Kiosk, count: int, flood: bool, times: list[float]) -> Iterator[None]:
    spawn = multiprocessing.get_context("spawn")
    ready, stop, results = spawn.Semaphore(0), spawn.Event(), spawn.Queue()
    for number in range(count):
        who = "a player" if number else "the gm"
        link = kiosk.play.turn(Line(f"pair {who}")).result["url"]
        spawn.Process(target=browse, args=(link, flood, number, ready, stop, results)).start()
        while not ready.acquire(False):
            kiosk.step()
    yield
    stop.set()
    for _ in range(count):
        while results.empty():
            kiosk.step()
        times += results.get()


def one_round(name: str, found: dict[str, list[float]]) -> None:
    web = WebSettings(bool(CONDITIONS[name]), "127.0.0.1:0")
    settings = Settings(voice=VoiceSettings(mode="off"), web=web)
    with (
        tempfile.TemporaryDirectory(dir=Path.home()) as folder,
        Play.open(Folders(Path(folder)), settings, (5, 3, 2, 4, 1, 3, 4) * 60) as play,
        Kiosk(play, (800, 480)) as kiosk,
    ):
        for line in ("table mode", *(f"play as {n}" for n in ("wren", "tobias", "silas", "nadia"))):
            play.turn(Line(line))
        with phones(kiosk, CONDITIONS[name], name == "a flood", found[f"{name}: a page"]):
            hands = Timed(kiosk)
            hands.press(Button.BACK)
            hands.press(Button.BACK)
            for button in (
                Button.ORACLE,
                Button.ORACLE,
                Button.ROLL,
                Button.NEXT,
                Button.ROLL,
            ) * 16:
                hands.press(button)
            found[f"{name}: press to screen"] += (t for each in hands.times.values() for t in each)
            server = children(os.getpid())["server"] if web.enabled else None
            found[f"{name}: server's MB"].append(use(server).shared_once if server else 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=4)
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    found: dict[str, list[float]] = defaultdict(list)
    with stand_ins():
        one_round("off", defaultdict(list))  # draws each kind of card for the first time
        for name in [*CONDITIONS] * parser.parse_args().rounds:
            one_round(name, found)
    print(f"{'ms, or MB':32} count  median     p95")
    for name, each in sorted(found.items()):
        if len(each) > 1:
            print(f"{name:32} {len(each):5} {statistics.median(each):7.1f} {p95(each):7.1f}")
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
