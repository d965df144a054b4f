"""`bound-kiosk doctor` itself, with a real X server, audio loop, model and socket."""

import json
import os
import select
import subprocess
import sys
from contextlib import closing

import pytest

from kiosk.common.config import Settings
from kiosk.dialog import preferences
from kiosk.store.lock import Lock
from tests.support.player import console, run
from tests.support.printer import LoopbackPrinter
from tests.support.pulse import DEADLINE, Pulse
from tests.support.speech import model_path
from tests.support.xvfb import Xvfb


@pytest.fixture
def bare(monkeypatch):
    """No screen and no sound, whatever the computer that runs the tests has."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)


def doctor(*options, **environment):
    done = run("doctor", "--json", *options, env=os.environ | environment)
    report = json.loads(done.stdout)
    assert done.returncode == (not report["ok"])
    return report, {check["name"]: check for check in report["checks"]}


def test_a_sound_machine_passes(tmp_path):
    with Xvfb() as xvfb, Pulse() as pulse, LoopbackPrinter() as printer:
        options = "--data", tmp_path, "--model", model_path(), "--printer", printer.target
        report, checks = doctor(*options, **xvfb.env, **pulse.env, GPIOZERO_PIN_FACTORY="mock")
        assert not printer.arrivals
    assert report["ok"], checks
    assert checks["display"]["detail"] == "800×480, through x11."
    assert "silence" in checks["microphone"]["detail"]
    assert {checks[name]["state"] for name in ("buttons", "speaker", "printer", "model")} == {"ok"}
    assert not list(tmp_path.iterdir()), "looking must make no campaign"


def test_each_failure_has_its_remedy(tmp_path, bare):
    (tmp_path / "settings.toml").write_text("[speech]\nvolum = 3\n")
    (tmp_path / "kiosk.sqlite").write_bytes(damaged := b"not a database" * 100)
    with LoopbackPrinter() as printer:
        printer.cover_open = True
        files = "--data", tmp_path, "--config", tmp_path / "settings.toml"
        report, checks = doctor(*files, "--printer", printer.target, GPIOZERO_PIN_FACTORY="none")
    failed = {name: c for name, c in checks.items() if c["state"] == "failed"}
    assert not report["ok"]
    assert set(checks) - set(failed) == {
        *("clock", "extra models", "serial console", "power"),
        *("speed", "network"),
    }
    assert all(check["remedy"] for check in failed.values())
    assert "speech.volume" in failed["settings"]["detail"]
    assert "cover" in failed["printer"]["detail"]
    assert "python3-lgpio" in failed["buttons"]["remedy"]
    assert "bound-kiosk model" in failed["model"]["remedy"]
    assert (tmp_path / "kiosk.sqlite").read_bytes() == damaged


def test_beside_a_running_kiosk_it_leaves_the_pins_alone(tmp_path, bare):
    console(tmp_path, ["spark"])
    with closing(Lock(tmp_path)):
        done = run("doctor", "--data", tmp_path, env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock"})
    assert "skipped  buttons         In use by the running kiosk." in done.stdout
    assert "ok       storage" in done.stdout


def test_it_tests_the_printer_chosen_at_the_kiosk_unless_given_another(player, bare):
    with player.play.store.transaction():
        preferences.change(player.play.store, Settings(), "printer.target", "file:/no/printer")
    data = "--data", player.play.folders.data
    assert doctor(*data)[1]["printer"]["state"] == "failed"
    assert doctor(*data, "--printer", "virtual")[1]["printer"]["state"] == "ok"


class Terminal:
    def __init__(self, near):
        self._near, self._unread = near, ""

    def expect(self, words, answer=None):
        while words not in self._unread:
            assert select.select([self._near], [], [], DEADLINE)[0], self._unread
            self._unread += " ".join(os.read(self._near, 4096).decode(errors="replace").split("\r"))
        self._unread = self._unread.partition(words)[2]
        if answer:
            os.write(self._near, f"{answer}\n".encode())


def test_in_a_terminal_it_speaks_listens_and_prints(tmp_path):
    near, far = os.openpty()
    with Pulse() as pulse, LoopbackPrinter() as printer:
        options = "--data", tmp_path, "--model", model_path(), "--printer", printer.target
        environment = os.environ | pulse.env | {"COLUMNS": "200", "GPIOZERO_PIN_FACTORY": "mock"}
        command = [sys.executable, "-m", "kiosk", "doctor", *options]
        with subprocess.Popen(
            command, stdin=far, stdout=far, stderr=far, env=environment
        ) as process:
            try:
                terminal = Terminal(near)
                terminal.expect("Test each button?", "n")
                terminal.expect("Test the speaker?", "y")
                terminal.expect("Did you hear a whole sentence?", "y")
                pulse.wait_for_sound(since=0.2)
                terminal.expect("Test the microphone?", "y")
                terminal.expect("Say: arbiter, oracle likely")
                pulse.wait_for_listener()
                pulse.say("arbiter, oracle likely")
                terminal.expect("It heard “oracle likely”")
                terminal.expect("Print a test page?", "y")
                terminal.expect("Did a ruler come out", "n")
                assert printer.wait_for(1)[0].picture.width == 384
                terminal.expect("Blank paper is in upside down")
                assert process.wait(DEADLINE) == 1
            finally:
                process.kill()
                os.close(near)
                os.close(far)
