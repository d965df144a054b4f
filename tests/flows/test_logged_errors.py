"""No test can pass over a bug that the kiosk only logs."""

import os
import subprocess
import sys
from pathlib import Path

SAMPLES = """
import subprocess, sys
import pytest
from kiosk.common.config import Settings
from kiosk.common.config.folders import Folders
from kiosk.dialog.conversation import Conversation
from kiosk.messages.request import Line
from kiosk.play import Play

def play(folder):
    with Play.open(Folders(folder), Settings()) as play:
        play.turn(Line("gibberish"))

@pytest.fixture
def bug(monkeypatch):
    monkeypatch.setattr(Conversation, "take", lambda *_: 1 / 0)

def test_sound(tmp_path):
    play(tmp_path)

def test_bug(tmp_path, bug):
    play(tmp_path)

def test_bug_in_the_real_program(tmp_path):
    code = "import kiosk.app.cli, kiosk.dialog.conversation as talk"
    code += "; talk.Conversation.take = lambda *_: 1 / 0; kiosk.app.cli.main()"
    command = [sys.executable, "-c", code, "console", "--data", tmp_path]
    subprocess.run(command, input=b"gibberish", check=True)

@pytest.mark.logs_error("ZeroDivisionError")
def test_expected_bug(tmp_path, bug):
    play(tmp_path)

@pytest.mark.logs_error("KeyError")
def test_another_bug(tmp_path, bug):
    play(tmp_path)
"""


def test_a_command_that_raises_fails_the_test_that_ran_it(tmp_path, tmp_path_factory):
    (tmp_path / "test_samples.py").write_text(SAMPLES)
    scratch = tmp_path_factory.mktemp("samples")  # not `tmp_path`, whose logs count against us
    printed = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "-p", "tests.conftest", f"--basetemp={scratch}"],
        cwd=tmp_path,
        env=os.environ
        | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    ).stdout
    assert "3 failed, 2 passed" in printed, printed
    for name in ("bug", "bug_in_the_real_program", "another_bug"):
        assert f"::test_{name} FAILED" in printed
    assert printed.count("\nThe kiosk logged an error:") == 3
