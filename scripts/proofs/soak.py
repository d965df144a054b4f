"""Plays for a long time while devices fail and return, and shows that nothing builds up.

    python -m scripts.proofs.soak [--turns 20000] [--seed 1]

The real loop runs under Xvfb, with the extra models, mock pins, a private PulseAudio and a loopback
printer. A random player presses, types phrases, narration and questions, and plays a pack; a phone
narrates, writes and imports; and a synthetic voice narrates while the kiosk listens in.
Ten times in the run every fault is mended, each device must work again, and the memory, threads and
descriptors of all the kiosk's processes are counted.
"""

import argparse
import logging
import os
import signal
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPException
from pathlib import Path
from subprocess import SubprocessError
from typing import Any
from unittest import mock

import gpiozero
import pygame

from kiosk.app.main_loop import Kiosk
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.config.settings import VoiceSettings, WebSettings
from kiosk.display.panel import Button
from kiosk.messages.reply import Reply
from kiosk.messages.request import TABLE, Line
from kiosk.play import Play
from kiosk.store.backup import write_backup
from scripts.benchmarks.measuring import EXTRA_MODELS, NARRATION, stand_ins
from scripts.tools.processes import children, total_use, use
from tests.support.phones import Phone
from tests.support.printer import LoopbackPrinter
from tests.support.pulse import Pulse
from tests.support.speech import model_path
from tests.support.stepped import Stepped
from tests.support.waiting import wait_until
from tests.support.whim import LEANINGS, Whim, words_of

SIZE = (800, 480)
COUNTS = 10
FAULT_EVERY, SPEECH_EVERY = 100, 250  # turns, on average
JUDGE_REST = 5.0  # seconds. At its usual minute, Moonshine would sit out most of so fast a game.
# Between the second half of the run and the counts before it, once the caches have filled.
# Moonshine and Piper are counted apart: each grows with the longest speech since its kill.
MOST_GROWTH = {"MB": 15, "MB of Moonshine": 100, "MB of Piper": 100, "threads": 2, "descriptors": 2}
# OK could open the Machine menu, which acts on this computer.
PRESSED = (Button.ORACLE, Button.SPARK, Button.ROLL, Button.TALK, Button.NEXT, Button.BACK)


class Faults:
    def __init__(self, play: Play, printer: LoopbackPrinter, pulse: Pulse) -> None:
        self.caused: Counter[str] = Counter()
        self._cures: dict[str, Callable[[], object]] = {}

        def state(name: str, value: object, healthy: object = False):
            return lambda: setattr(printer, name, value), lambda: setattr(printer, name, healthy)

        def kill(child: str):
            def send() -> None:
                with suppress(KeyError, ProcessLookupError):
                    os.kill(children(os.getpid())[child], signal.SIGKILL)

            return send, lambda: None

        def writes(allowed: bool):
            if not play.store.unsaved:
                play.store.db.execute(f"PRAGMA query_only = {not allowed}")

        self.kinds = {
            "printer unplugged": (printer.unplug, printer.plug_in),
            "paper out": state("paper_out", True),
            "cover open": state("cover_open", True),
            "printer stalled": state("stalled", True),
            "printer gone in mid-job": state("drop_after", 3000, None),
            "recognizer killed": kill("hearing"),
            "Moonshine killed": kill("judge"),
            "synthesiser killed": kill("speaking"),
            "other synthesiser killed": kill("speaking+"),
            "page's server killed": kill("server"),
            "sound server killed": (pulse.stop, pulse.start),
            "database read-only": (lambda: writes(False), lambda: writes(True)),
        }

    def toggle(self, kind: str) -> None:
        if kind in self._cures:
            self._cures.pop(kind)()
        else:
            cause, self._cures[kind] = self.kinds[kind]
            cause()
            self.caused[kind] += 1

    def mend_all(self) -> None:
        for kind in list(self._cures):
            self.toggle(kind)


class Soak:
    def __init__(self, kiosk: Kiosk, printer: LoopbackPrinter, pulse: Pulse, seed: int) -> None:
        self.kiosk, self.printer, self.pulse = kiosk, printer, pulse
        self.faults = Faults(kiosk.play, printer, pulse)
        self.whim = Whim(seed, shunned=("Machine", "Phones", "set lock"))
        self.hands = Stepped()
        self.hands.kiosk = kiosk
        self.turns = self.slips = 0
        self.narrated: Counter[str] = Counter()
        self._voice: threading.Thread | None = None
        self.reply = kiosk.play.welcome()
        turn = kiosk.play.turn

        def counted(said) -> Reply:
            self.turns, reply = self.turns + 1, turn(said)
            self.reply = reply if reply.audience == TABLE else reply.for_table or self.reply
            if reply.command == "narrate":
                typed = "typed" if isinstance(said, Line) else "spoken"
                self.narrated[typed if reply.audience == TABLE else "by phone"] += 1
            return reply

        kiosk.play.turn = counted
        self._type("pair the gm")
        self.phone = self._meanwhile(Phone(self.reply.result["url"]).paired)

    def play_until(self, turns: int) -> None:
        chance = self.whim.chance
        while self.turns < turns:
            if chance.random() < 2 / FAULT_EVERY:
                self.faults.toggle(chance.choice(list(self.faults.kinds)))
                self.whim.leaning = chance.choice(list(LEANINGS))
            if chance.random() < 1 / SPEECH_EVERY:
                self._speak_amid_play()
            elif chance.random() < 0.04:
                line = chance.choice([f"note: {self.turns}", self.whim.story(self.kiosk.play)])
                with suppress(OSError, HTTPException, AssertionError):  # its server may be down
                    self._meanwhile(partial(self.phone.say, line))
            elif chance.random() < 0.15:
                self._press(chance.choice(PRESSED))
            else:
                self._type(words_of(self.whim.next(self.kiosk.play, self.reply)))
            self.slips += len(self.printer.printouts)
            # The stand-ins keep all that they are given, which would look like a leak.
            self.printer.received = b""
            for kept in ("printouts", "spoilt", "arrivals"):
                getattr(self.printer, kept).clear()
            self.pulse.sound.clear()

    def check_devices(self) -> None:
        """A spoken Spark must be saved, answered aloud and printed, and narration written."""
        kiosk, self.printer.received = self.kiosk, b""
        self.faults.mend_all()
        self._let_the_voice_end()
        self._go_home("resume", "stop listening")
        self._until(lambda: self._type("status") or not kiosk.play.store.unsaved, "the disk")
        for line in ("settings", "reset", "yes", "cancel", "kiosk dice", "wake word mode"):
            self._type(line)
        self._until(lambda: not kiosk.spooler.trouble, "the printer")
        self._until(lambda: not kiosk.play.store.jobs.in_state("waiting", "sending"), "the queue")
        self._until(lambda: not kiosk.presenter.bulletin.troubles, "every device")
        self._until(lambda: kiosk.audio.status.listening == "wake-word", "the listener")
        self._until(lambda: not kiosk.audio.status.speaking, "silence")
        self.pulse.wait_for_quiet()
        printed, sounded = len(self.printer.printouts), self.pulse.sounded()
        self._say("arbiter, spark", "slt")
        self._until(lambda: self.reply.command == "spark", "a spoken command")
        self._until(lambda: len(self.printer.printouts) > printed, "a slip")
        self._until(lambda: self.pulse.sounded() > sounded + 0.5, "speech")
        self._check_narration()
        self._import()
        self._until(lambda: not (kiosk.audio.status.speaking or kiosk.spooler.busy), "rest")

    def _check_narration(self) -> None:
        audio, before = self.kiosk.audio, self.narrated["spoken"]
        self._until(lambda: "judge" in children(os.getpid()), "Moonshine")
        self._listen_in()
        self._until(lambda: audio.status.listening == "in", "listening in")
        self.pulse.wait_for_quiet()
        turns = self.turns
        self._say(self.whim.chance.choice(NARRATION))
        self._until(lambda: self.turns > turns, "spoken narration")
        assert self.narrated["spoken"] > before, f"narration was taken for {self.reply}"
        self._go_home("stop listening")
        assert "judge" in children(os.getpid()), "Moonshine died of the narration"

    def _speak_amid_play(self) -> None:
        """Play and faults go on once the first words are heard, if any fault lets them be."""
        self._let_the_voice_end()
        self._listen_in()
        self._say(self.whim.chance.choice(NARRATION))
        audio, voice = self.kiosk.audio, self._voice
        self._until(lambda: audio.status.writing or not voice.is_alive(), "the voice")

    def _listen_in(self) -> None:
        self._go_home("resume", "solo mode", "listen in")
        self._press(Button.NEXT)  # which stops its speech, since it is deaf while it speaks

    def _go_home(self, *lines: str) -> None:
        """Gives each line, and leaves no question open."""
        for line in lines:
            self._type(line)
            while self.reply.asks:
                self._type("cancel")

    def _say(self, words: str, voice: str = "rms") -> None:
        def speak() -> None:
            with suppress(SubprocessError):  # the sound server may be down
                self.pulse.say(words, voice)

        self._let_the_voice_end()
        self._voice = threading.Thread(target=speak)
        self._voice.start()

    def _let_the_voice_end(self) -> None:
        self._until(lambda: not (self._voice and self._voice.is_alive()), "the voice")

    def _import(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            folders = Folders(Path(scratch))
            with Play.open(folders, Settings()) as other:
                other.turn(Line(f"note: {self.turns}"))
                write_backup(other.store, folders, backup := folders.data / "other.zip")
            upload = partial(self.phone.upload, "import", backup.name, backup.read_bytes())
        assert "Imported" in self._meanwhile(upload).text, "the phone could not import"

    def _meanwhile(self, request: Callable[[], Any]) -> Any:
        """The kiosk answers a phone from its loop, which must therefore go on."""
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(request)
            self._until(answer.done, "the phones' page")
            return answer.result()

    def _type(self, line: str) -> None:
        self.kiosk.panel.show(self.reply)  # puts away any menu or leaflet
        pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=line.replace("\0", "") or "?"))
        self.hands.press(Button.OK)

    def _press(self, button: Button) -> None:
        pin = gpiozero.Device.pin_factory.pin(getattr(self.kiosk.play.settings.buttons, button))
        for drive in (pin.drive_low, pin.drive_high):
            drive()
            self.kiosk.step(0)
        pin.clear_states()

    def _until(self, condition: Callable[[], object], what: str) -> None:
        what = f"{what} to come back after turn {self.turns}"
        try:
            wait_until(condition, what, 180, lambda: self.kiosk.step(0.02))
        except AssertionError as error:
            error.add_note(f"{self.kiosk.audio.status}\n{self.reply}")
            raise


class Errors(logging.Handler):
    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1
        print(self.format(record), file=sys.stderr)


def count() -> tuple[dict[str, float], dict[str, float]]:
    """Each thing that must not grow, and the MB of each process."""
    pids = {"kiosk": os.getpid()} | dict(sorted(children(os.getpid()).items()))
    sizes, whole = (
        {name: use(pid).shared_once for name, pid in pids.items()},
        total_use(os.getpid()),
    )
    moonshine, piper = sizes["judge"], max(sizes["speaking"], sizes["speaking+"])
    rest = sum(sizes.values()) - moonshine - piper
    figures = rest, moonshine, piper, whole.threads, whole.descriptors
    return dict(zip(MOST_GROWTH, figures, strict=True)), sizes


def growth(counts: list[dict[str, float]]) -> dict[str, float]:
    early, late = counts[1 : COUNTS // 2], counts[COUNTS // 2 :]
    return {
        what: max(each[what] for each in late) - max(each[what] for each in early)
        for what in MOST_GROWTH
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    logging.getLogger().addHandler(errors := Errors(logging.ERROR))
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    voice, counts = VoiceSettings(model=str(model_path())), []
    with ExitStack() as stack:
        pulse = stack.enter_context(stand_ins(SIZE))
        printer = stack.enter_context(LoopbackPrinter())
        paper, web = PrinterSettings(printer.target, speed=1000), WebSettings(True, "127.0.0.1:0")
        settings = Settings(voice=voice, printer=paper, web=web)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        play = stack.enter_context(Play.open(Folders(folder, EXTRA_MODELS), settings))
        stack.enter_context(mock.patch("kiosk.voice.hearing.judge.REST", JUDGE_REST))
        soak = Soak(stack.enter_context(Kiosk(play, SIZE)), printer, pulse, arguments.seed)
        stack.callback(soak.faults.mend_all)
        print(" turns  MB (PSS)  threads  descriptors  MB in each process")
        for part in range(1, COUNTS + 1):
            soak.play_until(arguments.turns * part // COUNTS)
            soak.check_devices()
            now, sizes = count()
            counts.append(now)
            line = f"{soak.turns:6} {sum(sizes.values()):9.0f} {now['threads']:8}"
            each = (f" {name} {size:.0f}" for name, size in sizes.items())
            print(line, f"{now['descriptors']:12}", *each, flush=True)
    faults = soak.faults.caused
    print(f"{soak.slips} slips; {faults.total()} faults: {dict(faults)}")
    print(f"Narration written: {dict(soak.narrated)}")
    grown = {what: by for what, by in growth(counts).items() if by > MOST_GROWTH[what]}
    if grown or errors.count:
        sys.exit(f"FAILED: {errors.count} errors were logged, and this grew: {grown}")
    print("Nothing built up, and no error was logged.")


if __name__ == "__main__":
    main()
