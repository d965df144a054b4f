"""Checks that open a device. Each has a process of its own, as a driver can hang or abort."""

import math
import os
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import msgspec

from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.display.panel import Button
from kiosk.system.doctor import remedies, timings, wiring
from kiosk.system.doctor.finding import Finding

LISTEN = 1.0  # seconds


def display(settings: Settings, folders: Folders) -> Finding:
    import pygame

    from kiosk.display.screen.drm import init_display

    try:
        init_display()
        driver, screen = pygame.display.get_driver(), pygame.display.Info()
    except pygame.error as error:
        return Finding("display", "failed", f"It cannot be opened: {error}.", remedies.display())
    pygame.display.quit()
    if driver.lower() in ("dummy", "offscreen", "evdev"):
        return Finding("display", "failed", "There is nothing to draw on.", remedies.display())
    return Finding("display", "ok", f"{screen.current_w}×{screen.current_h}, through {driver}.")


def buttons(settings: Settings, folders: Folders) -> Finding:
    import gpiozero

    from kiosk.system.buttons import open_header

    no_pins = Finding("buttons", "failed", "No pin can be read.", remedies.NO_PINS)
    unread, down = [], []
    # lgpio makes a pipe in the working folder.
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            open_header()
        except Exception:  # lgpio raises errors of its own
            return no_pins
        for button in Button:
            try:
                with gpiozero.Button(getattr(settings.buttons, button.value)) as switch:
                    down += [button] * switch.is_pressed
            except gpiozero.BadPinFactory:
                return no_pins
            except Exception:  # each pin library raises errors of its own
                unread.append(button)
    if unread:
        detail = f"These cannot be read: {wiring.places(unread, settings.buttons)}."
        return Finding("buttons", "failed", detail, remedies.PINS_TAKEN)
    if down:
        detail = f"These read as held down: {wiring.places(down, settings.buttons)}."
        return Finding("buttons", "failed", detail, remedies.STUCK)
    return Finding("buttons", "ok", "All eight pins can be read, and none is stuck.")


def microphone(settings: Settings, folders: Folders) -> Finding:
    from kiosk.voice.frames import frames
    from kiosk.voice.hearing.microphone import Microphone

    peaks: list[float] = []
    try:
        opened = Microphone(settings.voice.microphone, lambda f: peaks.extend(abs(f).max(axis=1)))
    except KioskError as error:
        return Finding("microphone", "failed", str(error), remedies.microphone(str(error)))
    deadline = time.monotonic() + 5 * LISTEN
    while len(peaks) < frames(LISTEN) and time.monotonic() < deadline:
        time.sleep(0.05)
    opened.close()
    if not peaks:
        return Finding("microphone", "failed", "It sends nothing.", remedies.microphone(""))
    if max(peaks) == 0:
        return Finding("microphone", "warning", "It gives perfect silence.", remedies.MUTED)
    if sum(peak > 0.99 for peak in peaks) > len(peaks) / 4:
        return Finding("microphone", "warning", "It is so loud that it clips.", remedies.CLIPS)
    return Finding("microphone", "ok", f"The room peaks at {20 * math.log10(max(peaks)):.0f} dBFS.")


def speaker(settings: Settings, folders: Folders) -> Finding:
    from kiosk.voice.messages import Synthesise
    from kiosk.voice.speaking.mixer import Mixer
    from kiosk.voice.speaking.synthesis import Synthesiser
    from kiosk.voice.speaking.voices import piper_voice

    speech = settings.speech
    try:
        Mixer(speech.speaker).close()
        voices = piper_voice(speech, folders.extra_models), ""
        said = (Synthesiser().say(Synthesise("Yes", speech.rate, each)) for each in voices)
        trouble = next((each.trouble for each in said if each.trouble), "")
    except KioskError as error:
        trouble = str(error)
    if trouble:
        return Finding("speaker", "failed", trouble, remedies.speaker(trouble))
    return Finding("speaker", "ok", "It opens, and the kiosk has a voice.")


def printer(settings: Settings, folders: Folders) -> Finding:
    from kiosk.printing.printer import probe

    ok, detail, remedy = probe(settings.printer, folders.paper)
    return Finding("printer", "failed" if not ok else "warning" if remedy else "ok", detail, remedy)


def model(settings: Settings, folders: Folders) -> Finding:
    from kiosk.voice.hearing.model import check, model_folder
    from kiosk.voice.hearing.recognizer import trial

    folder = model_folder(settings.voice)
    try:
        check(folder)
        trial(folder)
    except KioskError as error:
        what = str(error).partition(": run ")[0].rstrip(".")  # the remedy says how
        return Finding("model", "failed", f"{what}.", remedies.MODEL)
    return Finding("model", "ok", f"The voice model in {folder} loads.")


def microphones(settings: Settings, folders: Folders) -> list[str]:
    from kiosk.voice.hearing import microphone

    return microphone.microphones()


def speakers(settings: Settings, folders: Folders) -> list[str]:
    from pygame._sdl2 import audio, sdl2

    # List them without opening one: on a Pi with no HDMI sound, the default cannot be opened.
    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    return list(audio.get_audio_device_names(False))


def timed(name: str, settings: Settings, folders: Folders) -> timings.Timing:
    try:
        timing: timings.Timing = getattr(timings, name)(settings, folders)
    except KioskError as error:
        return timings.Timing(f"Not measured. {error}")
    return timing


if __name__ == "__main__":
    # Libraries print to stdout, so send that to stderr and keep the real one for the answer.
    answer = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    name, *which = sys.argv[1].split()
    probe: Callable[..., object] = globals()[name]
    given = msgspec.json.decode(sys.stdin.buffer.read(), type=Settings)
    answer.write(msgspec.json.encode(probe(*which, given, Folders(*map(Path, sys.argv[2:])))))
    os._exit(0)  # PortAudio's exit handler can hang
