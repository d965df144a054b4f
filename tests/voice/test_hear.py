"""`bound-kiosk hear`."""

import json
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
import soundfile
import soxr

from kiosk.game.events import Teller
from kiosk.store.database import Store
from tests.support.speech import model_path, recording

# As after a plain `pip install`, with no PortAudio.
MAIN = "import sys; sys.modules['sounddevice'] = None; from kiosk.app.cli import main; main()"


def hear(*arguments, model=None, stdin=None):
    command = [sys.executable, "-c", MAIN, "hear", "--model", model or model_path(), *arguments]
    return subprocess.run(command, stdin=stdin, capture_output=True, text=True, timeout=200)


def test_any_rate_depth_and_channel_count(tmp_path):
    samples, rate = soundfile.read(recording("arbiter, fifty fifty", "rms"))
    samples = np.trim_zeros(np.where(np.abs(samples) < 0.002, 0, samples))
    forms = [(8000, 1, "PCM_16"), (22050, 1, "PCM_U8"), (44100, 2, "PCM_24"), (48000, 6, "FLOAT")]
    files = [str(tmp_path / f"{form[0]}.wav") for form in forms]
    for file, (new_rate, channels, depth) in zip(files, forms, strict=True):
        sound = np.zeros((len(mono := soxr.resample(samples, rate, new_rate)), channels))
        sound[:, -1] = mono
        soundfile.write(file, sound, new_rate, depth)
    done = hear("--json", *files)
    heard = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(h["file"], h["phrase"]) for h in heard] == [(f, "oracle even odds") for f in files]
    assert all(0 < each["at"] - len(samples) / rate < 0.5 for each in heard)
    assert (done.returncode, done.stderr) == (0, "")


def test_odd_recordings_and_a_pipe(tmp_path):
    source = recording("arbiter, oracle likely", "awb")
    samples, rate = soundfile.read(source)
    hum = 0.1 * np.sin(np.arange(len(samples)) * 2 * np.pi * 50 / rate)
    odd = {
        "opposed.wav": np.c_[samples, -samples],
        "unscaled.wav": samples * 32767,
        "hum.wav": 0.3 * samples + hum,
        "misnamed.raw": samples,
    }
    for name, sound in odd.items():
        soundfile.write(tmp_path / name, sound, rate, "FLOAT", format="WAV")
    with subprocess.Popen(["cat", source], stdout=subprocess.PIPE) as pipe:
        done = hear("--json", *(tmp_path / name for name in odd), "/dev/stdin", stdin=pipe.stdout)
    phrases = [json.loads(line)["phrase"] for line in done.stdout.splitlines()]
    assert (phrases, done.stderr) == (["oracle likely"] * 5, "")


def test_each_unreadable_file_is_named_and_the_rest_are_heard(tmp_path):
    (tmp_path / "empty.wav").touch()
    (tmp_path / "text.wav").write_text("This is not a recording.")
    soundfile.write(tmp_path / "header.wav", np.zeros(0), 16000)
    causes = {
        "absent.wav": "No such file",
        "empty.wav": "it is empty",
        "text.wav": "not recognised",
        "header.wav": "holds no sound",
        ".": "Is a directory",
    }
    good = recording("arbiter, is the door locked, unlikely", "rms"), recording("hello there")
    done = hear(*(tmp_path / name for name in causes), *good)
    assert done.returncode != 0
    for line, (name, cause) in zip(done.stderr.splitlines(), causes.items(), strict=True):
        assert str(tmp_path / name) in line
        assert cause in line
    first, second = done.stdout.splitlines()
    assert first.endswith('oracle unlikely ("is the door locked")')
    assert second.endswith("no command")


@pytest.mark.parametrize("damaged", [False, True])
def test_without_a_model_it_says_how_to_get_one(tmp_path, damaged):
    for part in model_path().rglob("*") if damaged else ():
        copy = tmp_path / part.relative_to(model_path())
        copy.mkdir() if part.is_dir() else copy.write_bytes(b"")
    done = hear(recording("hello there"), model=tmp_path)
    assert done.returncode != 0
    assert "run 'bound-kiosk model'" in done.stderr
    assert "Traceback" not in done.stderr


def test_play_acts_in_the_campaign_and_without_it_nothing_changes(tmp_path, extra_models):
    options = "--json", "--data", tmp_path, "--extra-models", extra_models
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/weather.txt").write_text("Fog\nHail\n")
    lines = "arbiter, is the cellar flooded, I doubt it", "arbiter, note", "the key is made of bone"
    done = hear("--play", "--dice", "6", *options, *(recording(each, "rms") for each in lines))
    asked, opened, noted = map(json.loads, done.stdout.splitlines())
    assert (asked["result"]["yes"], asked["result"]["likelihood"]) == (True, "unlikely")
    assert "Is the cellar flooded?" in asked["screen"]
    assert "cellar flooded" in asked["heard"]
    assert asked["at"] > soundfile.info(asked["file"]).duration
    assert (opened["asks"]["key"], noted["heard"]) == ("note", "The key is made of bone.")
    with closing(Store.read(tmp_path / "kiosk.sqlite")) as store:
        question, note = (row.entry for row in store.journal.all(store.campaigns.current.id))
    assert question.event.text(Teller()).startswith("Is the cellar flooded? Unlikely: yes")
    assert (tmp_path / "recordings" / note.recordings[0]).is_file()

    before = (tmp_path / "kiosk.sqlite").read_bytes()
    done = hear(*options, recording("arbiter, please roll on the weather table", "rms"))
    assert json.loads(done.stdout)["phrase"] == "roll table weather"
    assert (tmp_path / "kiosk.sqlite").read_bytes() == before


def test_play_writes_a_note_whose_sound_cannot_be_kept_and_says_so_once(tmp_path):
    (tmp_path / "recordings").mkdir()
    with (old := tmp_path / "recordings/000001-abcdef.wav").open("wb") as file:
        file.truncate(200_000_000)
    note = recording("arbiter, note, the doctor left on Tuesday", "rms")
    done = hear("--play", "--json", "--data", tmp_path, note, note)
    assert [json.loads(line)["say"] for line in done.stdout.splitlines()] == ["Noted."] * 2
    assert done.stderr.count("cannot keep their sound") == 1
    assert [*old.parent.iterdir()] == [old]
