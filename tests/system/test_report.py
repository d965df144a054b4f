"""The report, and the choice of lighter models on a slow machine."""

import re

import pytest

from kiosk.app.maintenance import LULL, SETTLE
from kiosk.common.config.settings import SpeechSettings, VoiceSettings
from kiosk.system.doctor import hardware, pace
from tests.support.player import DEAL, console, run
from tests.support.speech import model_path


def test_the_report_has_real_times_and_nothing_from_the_story(tmp_path, extra_models, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    data, here = tmp_path / "data", tmp_path / "here"
    console(data, ("play as wren", "note: the marmalade is poisoned", *DEAL))
    here.mkdir()
    options = "--data", data, "--model", model_path(), "--extra-models", extra_models
    done = run("doctor", "--report", *options, cwd=here)
    (file,) = here.iterdir()
    assert file.name in done.stderr
    text = " ".join(file.read_text().split())
    assert re.search(r"Memory \d+ MB.* Printer Good.* Draw A card .*? median \d", text)
    for job in ("Hear, by Vosk", "Transcribe, by Moonshine", "Speak, by espeak-ng"):
        assert re.search(rf"{job} \d+\.\d\d s for [2-5]\.\d s of synthetic speech", text), text
    assert not [each for each in ("marmalade", "Wren", *DEAL[1:-1]) if each in text]


def test_a_pis_hardware_is_read_without_its_serial_number(tmp_path):
    files = {
        "proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.5\0",
        "proc/cpuinfo": "Serial\t\t: 10000000abcdef01",
        "proc/meminfo": "MemTotal:  1892352 kB\nMemAvailable:  1024000 kB",
        "sys/class/thermal/thermal_zone0/temp": "61348",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = hardware.facts(tmp_path)
    wanted = ["Raspberry Pi 4 Model B Rev 1.5", "1848 MB, 1000 available", "61 °C"]
    assert [found[each] for each in ("Computer", "Memory", "Temperature")] == wanted
    assert "abcdef" not in str(found)


@pytest.fixture
def timed(box, extra_models, monkeypatch):
    """Starts a kiosk on a computer of this name, and lets it time its real models."""

    def timed(computer, most_load, **sections):
        monkeypatch.setattr(hardware, "computer", lambda _: computer)
        monkeypatch.setattr(pace, "MOST_LOAD", most_load)
        hands = box(models=extra_models, **sections)
        hands.wait(SETTLE)
        hands.until(lambda: hands.kiosk.maintenance.box.facts.timed_on.startswith(computer))
        hands.kiosk.maintenance.close()
        hands.wait(LULL)
        return hands

    return timed


def test_a_slow_machine_takes_the_lighter_models_and_says_so_once(timed):
    hands = timed("A Pi 3", 0)
    assert "too slow for Moonshine, so Vosk takes dictation" in hands.panel.view.card.detail
    assert not hands.kiosk.audio._judge.available
    assert [each.file for each in hands.kiosk.audio._speaker._voices] == [""]
    hands = timed("A Pi 3", 0)
    assert "too slow" not in hands.text
    hands.type("listen in")
    assert "too slow" in hands.panel.view.card.detail

    insists = {
        "voice": VoiceSettings("off", moonshine=True),
        "speech": SpeechSettings(natural=True),
    }
    assert timed("A Pi 3", 0, **insists).kiosk.audio._judge.available
    assert timed("A Pi 5", float("inf")).kiosk.audio._judge.available
