"""The checks of a Pi's own files, on folders laid out as its /proc, /sys and /dev are."""

import errno
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

from kiosk.common.config import Settings
from kiosk.common.config.box import Box
from kiosk.common.config.folders import Folders
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.config.settings import ButtonSettings
from kiosk.system.doctor import probes, remedies, system
from kiosk.system.doctor.discovery import sound_cards
from kiosk.system.doctor.examination import Examination
from kiosk.system.doctor.finding import Finding, LiveStatus
from kiosk.system.doctor.probe_process import run_probe
from kiosk.system.doctor.trials import PATIENCE, VoiceTrial
from kiosk.voice.messages import VoiceStatus

PI_4 = {"proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0"}
PI_5 = {"proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0"}
CONSOLES = "sys/class/tty/console/active"


@pytest.fixture
def computer(tmp_path):
    def computer(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path

    return computer


@pytest.mark.parametrize(
    ("port", "files", "remedy"),
    [
        ("ttyS0", PI_4 | {CONSOLES: "ttyS0 tty1"}, "raspi-config"),
        ("ttyS0", PI_4 | {"run/systemd/units/invocation:serial-getty@ttyS0.service": ""}, "mask"),
        ("ttyS0", PI_4 | {CONSOLES: "tty1"}, None),
        ("ttyAMA10", PI_5 | {CONSOLES: "tty1"}, "serial:/dev/ttyAMA0"),
        ("ttyAMA0", PI_5 | {CONSOLES: "ttyAMA10 tty1"}, None),
    ],
)
def test_a_serial_console_on_the_printers_port(computer, port, files, remedy):
    root = computer(files | {f"dev/{port}": ""})
    (root / "dev/serial0").symlink_to(port)
    found = system.serial_console(PrinterSettings(target="serial:/dev/serial0?baud=19200"), root)
    assert found.state == ("failed" if remedy else "ok")
    assert (remedy or "") in found.remedy
    assert system.serial_console(PrinterSettings(target="usb"), root).state == "ok"


@pytest.mark.parametrize(
    ("files", "state"),
    [
        (PI_4, "warning"),
        (PI_4 | {"run/systemd/timesync/synchronized": ""}, "ok"),
        (PI_5 | {"sys/class/rtc/rtc0/battery_voltage": "4273"}, "warning"),
        (PI_5 | {"sys/class/rtc/rtc0/battery_voltage": "2950000"}, "ok"),
        ({}, "ok"),
    ],
)
def test_a_clock_with_nothing_to_keep_it(computer, tmp_path, files, state):
    assert system.clock(Folders(tmp_path), computer(files), datetime.now(UTC)).state == state


def test_a_clock_that_has_run_backwards(player, tmp_path):
    yesterday = datetime.now(UTC) - timedelta(days=1)
    player.say("spark", dice=(1, 1))
    assert (
        "before the last journal" in system.clock(player.play.folders, tmp_path, yesterday).detail
    )
    found = system.clock(Folders(tmp_path), tmp_path, datetime(1970, 1, 1, tzinfo=UTC))
    assert "before the kiosk was installed" in found.detail


@pytest.mark.parametrize(("number", "remedy"), [(errno.EROFS, "worn"), (errno.ENOSPC, "delete")])
def test_a_card_that_cannot_be_written(tmp_path, monkeypatch, number, remedy):
    def refuse(_):
        raise OSError(number, "No")

    monkeypatch.setattr("os.fsync", refuse)
    found = system.storage(Folders(tmp_path))
    assert (found.state, remedy in found.remedy) == ("failed", True)


def test_a_card_nearly_full_and_a_newer_database(player, monkeypatch):
    folders = player.play.folders
    monkeypatch.setattr(system, "LOW", 1e18)
    assert system.storage(folders).state == "warning"
    with closing(sqlite3.connect(folders.database)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "Upgrade" in system.storage(folders).remedy


@pytest.mark.parametrize(("alarm", "state"), [("0", "ok"), ("1", "warning")])
def test_a_weak_supply(computer, alarm, state):
    sensors = {"0/name": "cpu_thermal", "1/name": "rpi_volt", "1/in0_lcrit_alarm": alarm}
    root = computer({f"sys/class/hwmon/hwmon{name}": text for name, text in sensors.items()})
    assert system.power(root).state == state


def test_why_there_is_no_display(computer):
    assert "vc4-kms-v3d" in remedies.display(computer({}))
    sockets = {"HDMI-A-1/status": "disconnected", "Writeback-1/status": "connected"}
    root = computer({f"sys/class/drm/card1-{name}": text for name, text in sockets.items()})
    assert "Switch the monitor on" in remedies.display(root)
    computer({"sys/class/drm/card1-HDMI-A-2/status": "connected"})
    assert "monitor" not in remedies.display(root)


def test_sound_cards_are_known_by_name(computer):
    cards = (
        " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n                      vc4-hdmi-0\n"
        " 2 [Device         ]: USB-Audio - USB PnP Sound Device\n     C-Media at usb-1\n"
    )
    streams = {"card0/pcm0p/sub0/status": "state: RUNNING", "card2/pcm0c/sub0/status": "closed"}
    root = computer({f"proc/asound/{n}": text for n, text in (streams | {"cards": cards}).items()})
    assert sound_cards("capture", root) == ["USB PnP Sound Device"]
    assert sound_cards("capture", root, busy=True) == []
    assert sound_cards("playback", root, busy=True) == ["vc4-hdmi-0"]


def test_a_switch_wired_shut_is_named(tmp_path, monkeypatch):
    class Shut(MockPin):
        def _get_state(self):
            return self.info.name != "GPIO25"

    monkeypatch.setattr(Device, "pin_factory", MockFactory(pin_class=Shut))
    found = probes.buttons(Settings(), Folders(tmp_path))
    assert found.detail == "These read as held down: OK (GPIO 25, pin 22)."


def test_the_codec_zero_takes_three_pins(computer, tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    root = computer({"proc/device-tree/hat/product": "Raspberry Pi Codec Zero\0"})

    def buttons(pins):
        inside = LiveStatus("", "", "", "", listening=True)
        folders = Folders(tmp_path)
        found = Examination(
            Settings(buttons=pins), folders, Box(folders), inside, root=root
        ).findings()
        return next(each for each in found if each.name == "buttons")

    assert "Previous (GPIO 23, pin 16); Next" in buttons(ButtonSettings()).detail
    assert buttons(ButtonSettings(previous=16, next=22, back=26)).state == "ok"


def test_a_probe_that_outlasts_its_deadline_is_given_up(tmp_path):
    assert run_probe("printer", Finding, Settings(), Folders(tmp_path), 0.001) is None


@pytest.mark.parametrize(
    ("level", "words", "detail"),
    [(0, "", "No sound"), (0.5, "", "sound, but no command"), (0.5, "spark", "other words")],
)
def test_a_spoken_test_that_fails_says_how_far_it_got(level, words, detail):
    trial = VoiceTrial(Settings(), 0)
    trial.hear(words)
    assert trial.verdict(PATIENCE - 1, VoiceStatus(level=level)) is None
    assert detail in trial.verdict(PATIENCE, VoiceStatus()).detail
