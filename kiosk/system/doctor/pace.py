"""Whether this computer keeps up with Moonshine and Piper. If not, lighter ones stand in."""

from pathlib import Path

from msgspec.structs import replace

from kiosk.common.config import Settings
from kiosk.common.config.box import Box
from kiosk.common.config.folders import Folders
from kiosk.common.extra_models import DICTATION
from kiosk.common.wording import sentences
from kiosk.system.doctor import hardware
from kiosk.system.doctor.finding import Finding
from kiosk.system.doctor.probe_process import run_probe
from kiosk.system.doctor.timings import Timing
from kiosk.voice.speaking.voices import piper_voice

PATIENCE = 300.0  # seconds
MOST_LOAD = 1.0  # past this, a model takes longer over a sentence than a person does
_TIMERS = {"Moonshine": "transcribe", "Piper": "speak_naturally"}
_INSTEAD = {
    "Moonshine": "Vosk takes dictation, less well, and I cannot listen in",
    "Piper": "I speak in a plainer voice",
}


def time_one(name: str, settings: Settings, folders: Folders) -> Timing:
    found = run_probe(f"timed {name}", Timing, settings, folders, PATIENCE)
    return found or Timing("Not measured. Its test crashed, or never ended.")


def is_due(box: Box, settings: Settings, folders: Folders) -> bool:
    """Once for each computer and set of models, since a card may be moved to another Pi."""
    return _installed(settings, folders) != [] and box.facts.timed_on != _key(settings, folders)


def measure(box: Box | None, settings: Settings, folders: Folders) -> dict[str, Timing]:
    """Times those that are installed. In a `box`, it notes which are too slow."""
    found = {
        each: time_one(_TIMERS[each], settings, folders) for each in _installed(settings, folders)
    }
    if box and found:
        slow = tuple(name for name, timing in found.items() if timing.load > MOST_LOAD)
        box.change(timed_on=_key(settings, folders), too_slow=slow)
    return found


def news(box: Box, settings: Settings) -> str:
    """What stands in for what. `settings` are those in force, which may insist on a slow model."""
    in_use = {"Moonshine": settings.voice.moonshine, "Piper": settings.speech.natural}
    dropped = (each for each in box.facts.too_slow if not in_use[each])
    return sentences(*(f"This machine is too slow for {e}, so {_INSTEAD[e]}" for e in dropped))


def finding(box: Box, settings: Settings) -> Finding:
    if detail := news(box, settings):
        remedy = "A report measures it again. To insist, set voice.moonshine or speech.natural."
        return Finding("speed", "warning", detail, remedy)
    if not box.facts.timed_on:
        return Finding("speed", "skipped", "No extra model has been timed here.")
    if box.facts.too_slow:
        return Finding("speed", "warning", "The settings insist on a model that is too slow here.")
    return Finding("speed", "ok", "This machine keeps up with its models.")


def _installed(settings: Settings, folders: Folders) -> list[str]:
    piper = piper_voice(replace(settings.speech, natural=True), folders.extra_models)
    return ["Moonshine"] * DICTATION.is_in(folders.extra_models) + ["Piper"] * bool(piper)


def _key(settings: Settings, folders: Folders) -> str:
    parts = (
        hardware.computer(Path("/")),
        *_installed(settings, folders),
        settings.speech.piper_voice,
    )
    return ", ".join(filter(None, parts))
