"""The doctor's tests that need a person, run in a terminal. None waits for ever on a device."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, closing
from functools import partial

import click
from msgspec.structs import replace

from kiosk.app.voice_io import VoiceIO
from kiosk.commands.system.machine_menu import SPEAKER_LINE
from kiosk.common.config import Settings
from kiosk.common.config.box import Box
from kiosk.common.config.folders import Folders
from kiosk.display.panel import Button
from kiosk.messages.reply import Card, Slip
from kiosk.play import home_expectation
from kiosk.printing.links import Fault
from kiosk.printing.printer import Interrupted, RealPrinter, printer_for
from kiosk.system.buttons import Buttons
from kiosk.system.doctor import remedies, wiring
from kiosk.system.doctor.finding import Finding
from kiosk.system.doctor.trials import PATIENCE, ButtonTrial, VoiceTrial

_POLL = 0.05


def hands_on(
    settings: Settings, folders: Folders, box: Box, working: set[str]
) -> Iterator[Finding]:
    """Offers a test for each of the `working` checks that has one."""
    tests: tuple[tuple[set[str], str, Callable[[Settings, Folders], Finding]], ...] = (
        ({"buttons"}, "Test each button?", partial(_buttons, box)),
        ({"speaker"}, "Test the speaker?", _speaker),
        ({"microphone", "model"}, "Test the microphone?", _microphone),
        ({"printer"}, "Print a test page?", _page),
    )
    for needs, question, test in tests:
        if needs <= working and click.confirm(f"\n{question}", default=True):
            yield test(settings, folders)


def _buttons(box: Box, settings: Settings, folders: Folders) -> Finding:
    trial = ButtonTrial(settings, box, time.monotonic())
    # lgpio makes a pipe in the working folder.
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        closing(Buttons(settings.buttons, _nothing)) as buttons,
    ):
        click.echo("If one does nothing, wait. To leave, press any one three times running.")
        asked: list[Button] = []
        while not (verdict := trial.verdict(time.monotonic())):
            if asked != (asked := trial.to_ask):
                click.echo(f"  Press {wiring.places(asked[:1], settings.buttons)}")
            time.sleep(_POLL)
            for button, down in buttons.poll():
                if down:
                    trial.press(button, time.monotonic())
    return verdict


def _speaker(settings: Settings, folders: Folders) -> Finding:
    deaf = replace(settings, voice=replace(settings.voice, mode="off"))
    with VoiceIO(deaf, folders, _nothing) as audio:
        audio.say(SPEAKER_LINE)
        _wait(lambda: not audio.status.speaking)
    if click.confirm("Did you hear a whole sentence?", default=True):
        return Finding("speaker", "ok", "It was heard.")
    return Finding("speaker", "failed", "It was not heard.", remedies.SILENT)


def _microphone(settings: Settings, folders: Folders) -> Finding:
    awake = replace(settings, voice=replace(settings.voice, mode="wake-word"))
    with VoiceIO(awake, folders, _nothing) as audio:
        audio.expect(home_expectation())
        _wait(lambda: audio.status.listening != "starting")
        trial = VoiceTrial(settings, time.monotonic())
        click.echo(f"Say: {trial.words}")
        while not (verdict := trial.verdict(time.monotonic(), audio.status)):
            click.echo(f"\r  [{'#' * round(audio.status.level * 20):<20}]", nl=False)
            time.sleep(_POLL)
            for heard in audio.poll():
                trial.hear(heard.words)
    click.echo()
    return verdict


def _page(settings: Settings, folders: Folders) -> Finding:
    printer, slip = printer_for(settings.printer, folders.paper), Slip("test", Card("Test page"))
    try:
        if not isinstance(printer, RealPrinter):
            printer.print(slip, None, _nothing)
            return Finding("printer", "ok", f"The test page is the newest in {folders.paper}.")
        printer.print(slip, None, _nothing, _nothing, recover=False)
    except (Fault, Interrupted) as error:
        fault = error if isinstance(error, Fault) else error.fault
        return Finding("printer", "failed", fault.what, fault.remedy)
    if click.confirm("Did a ruler come out, clear and whole?", default=True):
        return Finding("printer", "ok", "The test page came out.")
    return Finding("printer", "failed", "The test page did not come out right.", remedies.PAGE)


def _wait(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not done() and time.monotonic() < deadline:
        time.sleep(_POLL)


def _nothing() -> None:
    pass
