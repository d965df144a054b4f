"""The program as systemd runs it, with a socket of the test's own in systemd's place."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pygame
import pytest

from kiosk.app.run import run
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.common.config.settings import VoiceSettings
from kiosk.common.errors import NoDisplay
from kiosk.play import Play
from kiosk.system.systemd import Supervisor


@pytest.fixture
def systemd(monkeypatch):
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line,
    ):
        line.bind(f"{short}/notify")
        line.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", line.getsockname())
        monkeypatch.setenv("WATCHDOG_USEC", "2000000")
        yield line


@contextmanager
def service(tmp_path, settings, **environment):
    (tmp_path / "settings.toml").write_text(settings)
    options = ["--service", "--data", tmp_path / "data", "--config", tmp_path / "settings.toml"]
    environment = os.environ | {"SDL_AUDIODRIVER": "dummy"} | environment
    with subprocess.Popen([sys.executable, "-m", "kiosk", *options], env=environment) as process:
        try:
            yield process
        finally:
            process.kill()


def hear(systemd, start):
    while not (message := systemd.recv(1000).decode()).startswith(start):
        pass
    return message


def test_it_is_ready_once_drawn_then_feeds_the_watchdog_and_stops_cleanly(tmp_path, systemd):
    with service(tmp_path, "[speech]\nvolum = 3\n", SDL_VIDEODRIVER="dummy") as process:
        assert systemd.recv(1000).startswith(b"READY=1\nSTATUS=Playing.")
        assert [systemd.recv(1000) for _ in range(3)] == [b"WATCHDOG=1"] * 3
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0


def test_it_can_be_stopped_while_it_waits_for_a_monitor(tmp_path, systemd):
    with service(tmp_path, "", SDL_VIDEODRIVER="none") as process:
        assert "Waiting for a monitor" in hear(systemd, "READY=1")
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0


def test_it_draws_when_the_monitor_comes(tmp_path, systemd, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.display.quit()

    def switch_on():
        try:
            heard = [hear(systemd, "READY=1"), hear(systemd, "WATCHDOG=1")]
        finally:
            os.environ["SDL_VIDEODRIVER"] = "dummy"
        heard.append(hear(systemd, "READY=1"))
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        return heard

    settings = Settings(voice=VoiceSettings(mode="off"))
    with Play.open(Folders(tmp_path), settings) as play, ThreadPoolExecutor() as pool:
        heard = pool.submit(switch_on)
        run(play, None, service=True)
        waiting, _, playing = heard.result()
        assert "Waiting for a monitor" in waiting
        assert "Playing" in playing
        os.environ["SDL_VIDEODRIVER"] = "none"
        with pytest.raises(NoDisplay):
            run(play, None)


def test_the_watchdog_is_fed_ten_times_a_period_and_by_no_child(systemd):
    times = iter(n / 64 for n in range(128))
    supervisor = Supervisor(lambda: next(times))
    systemd.setblocking(False)
    fed = 0
    for _ in range(128):
        supervisor.feed()
        with suppress(BlockingIOError):
            fed += systemd.recv(1000) == b"WATCHDOG=1"
    assert fed == 10
    assert "NOTIFY_SOCKET" not in os.environ
