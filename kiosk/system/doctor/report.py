"""One file that tells how the kiosk fares on this machine, to send to those who make it.

It is made without reading any campaign, recording or log, so it holds no player's words.
"""

import re
import textwrap
from collections.abc import Iterable
from datetime import date
from importlib import metadata

from kiosk.common.config.box import Box
from kiosk.common.wording import capital
from kiosk.system.doctor import hardware, pace, timings
from kiosk.system.doctor.examination import Examination
from kiosk.system.doctor.finding import Finding

_BY_HAND = ("buttons", "speaker", "microphone", "printer")
_STATES = {"ok": "Good", "warning": "Warning", "failed": "FAILED", "skipped": "Skipped"}
_INDENT = 24


def file_name() -> str:
    return f"bound-kiosk-report-{date.today()}.txt"


def report(examination: Examination, findings: Iterable[Finding]) -> str:
    """This is slow. It decides again which models are too slow, unless it runs beside a kiosk."""
    settings, folders, box = examination.settings, examination.folders, examination.box
    heavy = pace.measure(None if examination.beside else box, settings, folders)
    absent = timings.Timing("It is not installed.")
    times = {
        "Draw": pace.time_one("draw", settings, folders),
        "Hear, by Vosk": pace.time_one("hear", settings, folders),
        "Transcribe, by Moonshine": heavy.get("Moonshine", absent),
        "Speak, by espeak-ng": pace.time_one("speak", settings, folders),
        "Speak, by Piper": heavy.get("Piper", absent),
    }
    frames = examination.inside.frames if examination.inside else ()
    shown = {"Draw, to the screen": f"{capital(timings.spread(frames))}."} if frames else {}
    findings = [each for each in findings if each.name != "speed"] + [pace.finding(box, settings)]
    sections = {
        "Hardware": hardware.facts(examination.root),
        "Checks": {capital(f.name): f"{_STATES[f.state]}. {f.in_full}" for f in findings},
        "Tests by hand": {capital(device): _by_hand(box, device) for device in _BY_HAND},
        "Times": shown | {name: each.words for name, each in times.items()},
    }
    lines = [f"Bound Kiosk {metadata.version('bound-kiosk')}: a report, of {date.today()}"]
    lines += ["It holds nothing from any campaign, and no password."]
    for title, rows in sections.items():
        lines += ["", title, "-" * len(title), *(_row(*each) for each in rows.items())]
    return "\n".join(lines) + "\n"


def _by_hand(box: Box, device: str) -> str:
    tests = (each for each in box.facts.tested if each.device == device)
    return next((f"{_STATES[e.state]}. {e.detail}" for e in tests), "Not tried.")


def _row(name: str, text: str) -> str:
    text = re.sub(r"/home/[^/\s]+", "~", text)  # a person's name
    first, rest = f"{name:<{_INDENT + 2}}", " " * (_INDENT + 2)
    return textwrap.fill(text, 100, initial_indent=first, subsequent_indent=rest)
