"""What the installer runs before it switches, on a copy of the program with one part broken."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kiosk.common.config.folders import default_data
from kiosk.common.extra_models import DICTATION, SENTENCES, VOICE
from kiosk.voice.hearing.model import PARTS
from scripts.tools.fetch_test_model import fetch

ROOT = Path(__file__).parents[2]


@pytest.fixture
def release(tmp_path):
    unwanted = shutil.ignore_patterns("assets")
    shutil.copytree(ROOT / "kiosk", tmp_path / "kiosk", ignore=unwanted)
    shutil.copytree(ROOT / "assets", tmp_path / "kiosk/assets")
    return tmp_path


def load(release):
    command = [sys.executable, "-m", "kiosk.app.load_check"]
    done = subprocess.run(command, cwd=release, capture_output=True, text=True)
    return done.returncode, done.stderr


def spoil(path, text="{% nonsense"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_a_release_loads_before_any_model_is_there(release):
    status, said = load(release)
    assert status == 0, said
    assert not default_data().exists()


def test_a_release_loads_with_its_models_and_writes_nothing(release, extra_models):
    default_data().mkdir(parents=True)
    (default_data() / "model").symlink_to(fetch())
    (default_data() / "extra-models").symlink_to(extra_models)
    status, said = load(release)
    assert status == 0, said
    assert {each.name for each in default_data().iterdir()} == {"model", "extra-models"}


@pytest.mark.parametrize(
    ("file", "text", "part", "cause"),
    [
        ("kiosk/phones/server/downloads.py", "import gone", "the modules", "named 'gone'"),
        ("qrcode.py", "import os; os.kill(os.getpid(), 9)", "the modules", "Killed"),
        ("fontpkg_spectral.py", "import pathlib; ROOT = pathlib.Path()", "a turn", "cannot open"),
        ("kiosk/phones/server/templates/fight.html", "{% if", "the page", "fight.html"),
        ("kiosk/phones/server/templates/play.html", "{{ gone() }}", "the page", "'gone' is und"),
        ("kiosk/assets/classifier.npz", "", "the classifier", "No data left"),
    ],
)
def test_a_broken_part_is_named_with_its_cause(release, file, text, part, cause):
    spoil(release / file, text)
    status, said = load(release)
    assert (status, f"did not load: {part}" in said, cause in said) == (1, True, True), said


@pytest.mark.parametrize(
    ("folder", "files", "part"),
    [
        ("model", PARTS, "hearing"),
        (f"extra-models/{SENTENCES.name}", SENTENCES.files, "the classifier"),
        (f"extra-models/{VOICE.name}", VOICE.files, "speech"),
        (f"extra-models/{DICTATION.name}", DICTATION.files, "dictation"),
    ],
)
def test_a_model_that_is_there_must_load(release, folder, files, part):
    for file in files:
        spoil(default_data() / folder / file)
    status, said = load(release)
    assert (status, f"did not load: {part}" in said, folder in said) == (1, True, True), said
