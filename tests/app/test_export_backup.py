import resource
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.player import DEAL, console, run


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    console(data, ["play as wren", *DEAL, "new campaign", "Second"], "--dice", "1,1,1,1,3")
    (data / "tables").mkdir()
    (data / "tables" / "weather.txt").write_text("Rain\n")
    assert run("backup", data / "all.bound", "--data", data).returncode == 0
    return data / "all.bound"


def test_a_restore_brings_back_everything(backup, tmp_path):
    assert run("restore", backup, "--data", tmp_path).returncode == 0
    lines = ["roll table weather", "switch campaign", "1", "check binding two", "yes"]
    replies = console(tmp_path, lines)
    assert (replies[0]["result"]["word"], replies[-1]["result"]["triggered"]) == ("Rain", True)
    assert len(list((tmp_path / "paper").glob("*sealed*.png"))) == 1


def test_nothing_is_overwritten_silently(backup, tmp_path):
    console(tmp_path, ["note: precious"])
    for refused in (
        run("restore", backup, "--data", tmp_path),
        run("backup", backup, "--data", tmp_path),
    ):
        assert refused.returncode
        assert "--replace" in refused.stderr
    assert run("export", "--data", tmp_path, "--output", tmp_path / "kiosk.sqlite").returncode
    assert "precious" in run("export", "--data", tmp_path).stdout

    assert run("restore", backup, "--replace", "--data", tmp_path).returncode == 0
    assert "Wren" in run("export", "--data", tmp_path, "--campaign", "first campaign").stdout
    (aside,) = tmp_path.glob("before-restore-*")
    assert "precious" in run("export", "--data", aside).stdout


@pytest.mark.parametrize("fault", ["cut short", "not a backup", "damaged inside"])
def test_a_bad_backup_changes_nothing(backup, tmp_path, fault):
    data, bad = tmp_path / "data", tmp_path / "bad"
    console(data, ["note: precious"])
    bad.write_bytes(backup.read_bytes()[:-200] if fault == "cut short" else b"hello")
    if fault == "damaged inside":
        with zipfile.ZipFile(backup) as good, zipfile.ZipFile(bad, "w") as archive:
            archive.writestr("kiosk.sqlite", good.read("kiosk.sqlite")[:9000])
    done = run("restore", bad, "--replace", "--data", data)
    assert "Nothing was restored" in done.stderr
    assert "precious" in run("export", "--data", data).stdout


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("fault", ["a mistyped folder", "a new kiosk", "damage"])
def test_a_good_backup_is_never_replaced_by_a_worse(backup, tmp_path, fault):
    data, target = tmp_path / "data", Path(shutil.copy(backup, tmp_path))
    if fault != "a mistyped folder":
        console(data, ["note: precious"] * (fault == "damage"))
    if fault == "damage":
        database = data / "kiosk.sqlite"
        database.write_bytes(database.read_bytes().replace(b"precious", b"\xff" * 8))
    before = everything(tmp_path)
    done = run("backup", "--replace", target, "--data", data)
    assert (done.returncode, done.stdout) == (1, "")
    assert str(data) in done.stderr
    assert everything(tmp_path) == before


@pytest.mark.parametrize("command", [["export"], ["doctor", "--json"]])
def test_commands_that_only_read_make_and_change_nothing(tmp_path, command):
    shutil.copy(Path(__file__).parents[1] / "saves/format-1.sqlite", tmp_path / "kiosk.sqlite")
    before = everything(tmp_path)
    assert run(*command, "--data", tmp_path).stdout
    run(*command, "--data", tmp_path / "typo")
    assert everything(tmp_path) == before


def test_an_export_replaces_an_export_whole_and_never_a_backup(backup, tmp_path):
    data, story = backup.parent, tmp_path / "story.md"
    kept = Path(shutil.copy(backup, tmp_path))
    for _ in range(2):
        assert run("export", "--data", data, "--output", story).returncode == 0
    before = everything(tmp_path)
    assert "is a backup" in run("export", "--data", data, "--output", kept).stderr
    assert run("export", "--data", tmp_path, "--output", story).returncode
    full = run(
        *("export", "--data", data, "--output", story, "--format", "json"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert "cannot be written" in full.stderr
    assert everything(tmp_path) == before
    assert "# Second" in run("export", "--data", data, "--output", "/dev/stdout").stdout


@pytest.mark.parametrize("kind", ["automatic copy", "zip"])
def test_a_restore_leaves_in_play_the_folders_that_it_does_not_hold(backup, tmp_path, kind):
    console(tmp_path, ["table mode", "note: one"])
    source = max((tmp_path / "backups").glob("*.sqlite"))
    if kind == "zip":
        run("backup", source := tmp_path / "early.zip", "--data", tmp_path)
    (tmp_path / "prepared").mkdir()
    (tmp_path / "prepared/bindings.txt").write_text("Never whistle\n")
    assert run("restore", source, "--replace", "--data", tmp_path).returncode == 0
    deal = ["desperate deal", "Moth", "Light", "1", "skip", "yes", "reveal binding", "yes"]
    assert console(tmp_path, deal)[-1]["result"]["binding"] == "Never whistle"


def test_an_export_does_not_replace_someone_s_own_text(backup, tmp_path):
    (notes := tmp_path / "notes.md").write_text("# My notes")
    export = ("export", "--data", backup.parent, "--output", notes)
    assert "--replace" in run(*export).stderr
    assert notes.read_text() == "# My notes"
    assert run(*export, "--format", "json", "--replace").returncode == 0
    assert run(*export).returncode == 0


@pytest.mark.parametrize("now", [5, 5e9], ids=["1970", "2128"])
def test_a_backup_is_made_whatever_the_clock_says(backup, tmp_path, now):
    wrong = (
        "import time, kiosk.app.cli\n"
        f"time.time, time.localtime = lambda: {now}, lambda _=0: time.gmtime({now})\n"
        "kiosk.app.cli.main()"
    )
    command = [sys.executable, "-c", wrong, "backup", tmp_path / "all.zip", "--data", backup.parent]
    assert subprocess.run(command).returncode == 0
    assert run("restore", tmp_path / "all.zip", "--data", tmp_path).returncode == 0
    assert "# Second" in run("export", "--data", tmp_path).stdout


def test_a_killed_backup_leaves_nothing_behind(tmp_path):
    data, out = tmp_path / "data", tmp_path / "out"
    console(data, ["note: precious"])
    out.mkdir()
    dying = (
        "import os, zipfile, kiosk.app.cli\n"
        "zipfile.ZipFile.close = lambda self: os.kill(os.getpid(), 9)\n"
        "kiosk.app.cli.main()"
    )
    command = [sys.executable, "-c", dying, "backup", out / "all.zip", "--data", data]
    assert subprocess.run(command).returncode == -9
    # On a file system with no nameless files, the next backup clears up.
    (out / "bound-kiosk-unfinished-00").write_text("half a zip")
    assert not list(out.glob(".*"))
    assert run("backup", out / "all.zip", "--data", data).returncode == 0
    assert [path.name for path in out.iterdir()] == ["all.zip"]
