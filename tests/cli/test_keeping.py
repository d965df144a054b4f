import zipfile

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
