"""Loads every part once, with no device or port. The installer runs it before it switches.

It reads the settings and the models, and writes only in a scratch folder.
"""

import multiprocessing
import os
import pkgutil
import signal
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import kiosk
from kiosk.app.cli.options import Setup, make_setup
from kiosk.common.config import Settings
from kiosk.common.errors import KioskError
from kiosk.common.extra_models import DICTATION, SENTENCES, VOICE
from kiosk.messages.request import Line
from kiosk.rules import Dice
from kiosk.voice.hearing.model import PARTS, check, model_folder

if TYPE_CHECKING:
    from kiosk.play import Play

Part = Callable[[Setup], None]

# The kiosk imports these only when it first needs them.
_LATE = (
    "charset_normalizer", "gpiozero", "huggingface_hub", "jellyfish", "onnxruntime", "pooch",
    "qrcode", "serial", "sounddevice", "tokenizers",
)  # fmt: skip
_OPTIONAL = ("lgpio", "piper")


def _modules(setup: Setup) -> None:
    ours = (each.name for each in pkgutil.walk_packages(kiosk.__path__, "kiosk."))
    for name in (*ours, *_LATE, *filter(find_spec, _OPTIONAL)):
        import_module(name)


def _play(setup: Setup) -> "Play":
    from kiosk.play import Play

    return Play(setup.folders, Settings(), Dice())


def _turn(setup: Setup) -> None:
    from kiosk.art import fonts
    from kiosk.display.panel import Panel
    from kiosk.display.screen.frame_state import FrameState
    from kiosk.display.screen.window import Window
    from kiosk.messages.reply import Slip
    from kiosk.printing.escpos import encode

    for file in fonts.FILES.values():
        fonts.load(file, 20).getmask("Bound")
    with _play(setup) as play:
        reply, panel = play.turn(Line("spark")), Panel(play.menu)
        if reply.command != "spark":
            raise KioskError(f"Asked for a Spark, the game said: {reply.say}")
        panel.show(reply)
        Window((800, 480)).draw(FrameState(panel.view), 0)
        encode(Slip("spark", reply.card), play.settings.printer)


def _page(setup: Setup) -> None:
    from kiosk.messages.phones import Look, PageResult, Pair, Submit
    from kiosk.phones.reception import Reception
    from kiosk.phones.server.kiosk_link import KioskLink
    from kiosk.phones.server.routes import make_app

    class Direct(KioskLink):
        def __init__(self, reception: Reception) -> None:
            self._reception = reception

        def ask(self, request: Pair | Look | Submit) -> PageResult:
            answer = self._reception.answer(request)
            self.news = self._reception.news()
            return answer

    with _play(setup) as play:
        app = make_app(Direct(Reception(play)), "localhost", setup.folders.data)
        app.testing = True  # so that an error comes out whole
        for template in app.jinja_env.list_templates():
            app.jinja_env.get_template(template)
        phone = app.test_client()
        phone.post(f"/{play.pairing.offer('gm')}")
        for path in ("/", "/gm", "/files", "/static/page.css", "/static/page.js", "/font/serif"):
            if (answer := phone.get(path)).status_code != 200:
                raise KioskError(f"{path} was answered with {answer.status}.")


def _classifier(setup: Setup) -> None:
    from kiosk.common.embedder import Embedder
    from kiosk.language.classifier import Classifier

    folder = setup.folders.extra_models
    Classifier(Embedder(folder) if SENTENCES.is_in(folder) else None).scores(("roll",), "roll")


def _speech(setup: Setup) -> None:
    from kiosk.voice.messages import Synthesise
    from kiosk.voice.speaking.synthesis import Synthesiser

    speech, folder, voices = setup.settings.speech, setup.folders.extra_models, [""]
    if find_spec("piper"):
        voices += [str(VOICE.paths(folder)[0])] if VOICE.is_in(folder) else []
        voices += [speech.piper_voice] if Path(speech.piper_voice).expanduser().is_file() else []
    for voice in voices:
        if not (said := Synthesiser().say(Synthesise("Yes", speech.rate, voice))).wav:
            raise KioskError(said.trouble or f"{voice or 'espeak-ng'} made no sound.")


def _hearing(setup: Setup) -> None:
    import numpy as np

    from kiosk.voice.hearing.recognizer import trial
    from kiosk.voice.hearing.silero import CHUNK, Silero

    folder = model_folder(setup.settings.voice)
    if any((folder / part).exists() for part in PARTS):
        check(folder)
        trial(folder)
    try:
        Silero().feed(np.zeros(CHUNK, np.float32))
    except KioskError as error:  # the processor's lack, which no release can mend
        print(error, file=sys.stderr)


def _dictation(setup: Setup) -> None:
    from kiosk.voice.hearing.moonshine import Moonshine

    if DICTATION.is_in(setup.folders.extra_models):
        Moonshine(setup.folders.extra_models).transcribe(bytes(3200))


_CHECKED: dict[str, Part] = {
    "the modules": _modules,
    "a turn, its frame and its slip": _turn,
    "the page for phones": _page,
    "the classifier": _classifier,
    "speech": _speech,
    "hearing": _hearing,
    "dictation": _dictation,
}


def _attempt(part: Part, setup: Setup) -> None:
    os.chdir(setup.folders.data)  # lgpio makes a pipe in the working folder
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # pygame and pyttsx3 chatter
    try:
        part(setup)
    except KioskError as error:
        sys.exit(str(error))


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", ORT_DISABLE_TELEMETRY="1")
    with tempfile.TemporaryDirectory() as scratch:
        setup = make_setup(Path(scratch), None, None, None, None, lenient=True)
        os.environ["XDG_CONFIG_HOME"] = scratch  # or the sound library tries to write in /etc
        for notice in setup.notices:
            print(notice, file=sys.stderr)
        for name, part in _CHECKED.items():
            print(f"Trying {name}.", flush=True)
            # A process each: a library can abort, and the kiosk in use needs its memory.
            child = multiprocessing.get_context("fork").Process(target=_attempt, args=(part, setup))
            child.start()
            child.join()
            if status := child.exitcode:
                cause = signal.strsignal(-status) if status < 0 else "the cause is above"
                sys.exit(f"This did not load: {name} ({cause}).")


if __name__ == "__main__":
    main()
