import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.common.errors import KioskError
from kiosk.store import transfer
from kiosk.store.backup import write_backup
from tests.support.player import Player, console, run

GM = ("table mode", "desperate deal", "Moth", "Light")


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Two campaigns. The first has Seal 1, a recording, and a GM's secret that is put off."""
    player = Player(data := tmp_path_factory.mktemp("theirs"))
    player.say(*GM, "Their secret", "skip", "yes", *GM[1:], "Their draft", "skip", "no", "note")
    player.folders.recordings.mkdir()
    (player.folders.recordings / "1.flac").write_text("their voice")
    player.hear("spoken", "1.flac")
    player.say(
        "rename campaign", "Theirs", "new campaign", "Private", *GM, "Unshared", "skip", "yes"
    )
    player.play.close()
    assert run("backup", data / "all.zip", "--data", data).returncode == 0
    assert run("backup", "--campaign", "theirs", data / "one.zip", "--data", data).returncode == 0
    return data / "all.zip"


def test_seals_keep_their_numbers_though_two_campaigns_share_one(backup, tmp_path):
    console(tmp_path, [*GM, "Our secret", "skip", "yes"])
    (tmp_path / "recordings").mkdir()
    (tmp_path / "recordings/1.flac").write_text("our voice")
    assert "Imported Theirs" in run("import", backup, "--data", tmp_path).stdout
    player = Player(tmp_path)
    reveal = ("reveal binding", "yes")
    assert player.say(*reveal).result == {"seal": 1, "triggered": True, "binding": "Our secret"}
    player.say("obey", "switch campaign", "Theirs")
    (slip,) = player.say("reprint seal", "yes").slips
    assert slip.card.seal.number == 1
    assert player.play.store.vault.open(slip.card.seal.vault_row).text == "Their secret"
    assert player.say(*reveal).result == {"seal": 1, "triggered": True, "binding": "Their secret"}
    assert player.say("obey", "settle", "yes").result["seal"] > 2
    assert player.say(*reveal).result["binding"] == "Their draft"
    (name,) = player.say("obey", "play note").effect.recordings
    assert (tmp_path / "recordings" / name).read_text() == "their voice"
    assert player.say("search spoken").result["matches"]
    player.play.close()


def test_importing_twice_makes_no_silent_duplicate(backup, tmp_path):
    one = backup.with_name("one.zip")
    assert b"Unshared" not in zipfile.ZipFile(one).read("kiosk.sqlite")
    assert run("import", one, "--data", tmp_path).stdout == "Imported Theirs.\n"
    console(tmp_path, ["note: further on"])
    news = run("import", backup, "--data", tmp_path).stdout
    assert news == "Theirs is here already, as Theirs, and was left out.\nImported Private.\n"
    fork = tmp_path / "fork"
    assert run("restore", one, "--data", fork).returncode == 0
    console(fork, ["note: another way"])
    run("backup", tmp_path / "fork.zip", "--data", fork)
    assert (
        "as Theirs 2. It begins as Theirs does"
        in run("import", tmp_path / "fork.zip", "--data", tmp_path).stdout
    )


def test_a_copy_in_the_first_format_is_imported(player):
    old = Path(__file__).parents[1] / "saves/format-1.sqlite"
    (done,) = transfer.import_backup(old, player.play.store, player.folders)
    player.say("switch campaign", "1")
    assert player.play.view.info.id == done.id
    assert player.say("check binding three", "yes").result["triggered"]


@pytest.mark.parametrize("fault", ["cut short", "no zip", "damaged", "too large", "a trigger"])
def test_a_bad_backup_is_refused_and_changes_nothing(backup, player, tmp_path, monkeypatch, fault):
    bad, database = tmp_path / "bad.zip", zipfile.ZipFile(backup).read("kiosk.sqlite")
    bad.write_bytes(
        {"cut short": backup.read_bytes()[:-99], "no zip": b"hi"}.get(fault, backup.read_bytes())
    )
    if fault == "too large":
        monkeypatch.setattr(transfer, "MOST_DATABASE_BYTES", 1000)
    elif fault == "damaged":
        with zipfile.ZipFile(bad, "w") as archive:
            archive.writestr("kiosk.sqlite", database[:20000])
    elif fault == "a trigger":
        bad.write_bytes(database)
        with closing(sqlite3.connect(bad)) as db:
            db.execute("CREATE TRIGGER t AFTER UPDATE ON campaigns BEGIN SELECT 1; END")
    before = player.play.store.image(), sorted(player.folders.data.rglob("*"))
    with pytest.raises(KioskError, match=r"bad\.zip"):
        transfer.import_backup(bad, player.play.store, player.folders)
    assert (player.play.store.image(), sorted(player.folders.data.rglob("*"))) == before


def test_no_path_in_a_zip_leaves_the_data_folder(backup, player, tmp_path):
    with zipfile.ZipFile(odd := tmp_path / "odd.zip", "w") as archive:
        archive.writestr("kiosk.sqlite", zipfile.ZipFile(backup).read("kiosk.sqlite"))
        for name in ("tables/../../out.txt", "../out.txt", "tables/..", "tables/", "tables/in.txt"):
            archive.writestr(name, "Rain")
    transfer.import_backup(odd, player.play.store, player.folders)
    assert [path.relative_to(tmp_path) for path in tmp_path.rglob("*.txt")] == [
        Path("data/tables/in.txt")
    ]


def brought(source, target):
    """The news of importing all of one player's kiosk into another's."""
    write_backup(source.play.store, source.folders, file := source.folders.data / "all.zip")
    done = transfer.import_backup(file, target.play.store, target.folders)
    return " ".join(each.news for each in done)


@pytest.mark.parametrize(
    "change",
    [
        ("save foe: Bog witch", "mundane", "skip"),
        ("secret want for Osk: the bell",),
        ("edit thread", "The drowned bell"),
    ],
)
def test_a_change_that_adds_no_entry_is_still_a_change(player, tmp_path, change):
    player.say("table mode", "I meet Osk, a helpful ferryman", "new thread: The bell")
    away = Player(tmp_path / "away")
    brought(player, away)
    away.say("switch campaign", "1")
    player.say("note: meanwhile")
    assert "here already" in brought(away, player)
    away.say(*change)
    assert "and then differs" in brought(away, player)
    assert "here already" in brought(away, player)
    away.play.close()


def test_an_old_backup_is_here_already_once_its_campaign_has_been_played_on(tmp_path):
    old = Path(__file__).parents[1] / "saves/format-3.sqlite"
    assert run("restore", old, "--data", tmp_path).returncode == 0
    for lines in ([], ["It was Harl", "note: later"]):
        console(tmp_path, lines)
        assert "here already" in run("import", old, "--data", tmp_path).stdout


@pytest.mark.parametrize("which", [(), ("--campaign", "first campaign")])
def test_missing_files_come_and_different_ones_are_named(tmp_path, which):
    theirs, ours, file = tmp_path / "theirs", tmp_path / "ours", tmp_path / "all.zip"
    console(theirs, ["note: one"])
    shutil.copytree(theirs, ours)
    new = ("tables/sea/tides.txt", "packs/salt.toml", "prepared/bindings.txt")
    files = {theirs / name: name for name in (*new, "tables/same.txt", "tables/rain.txt")}
    files |= {ours / "tables/same.txt": "tables/same.txt", ours / "tables/rain.txt": "Ours"}
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    run("backup", file, *which, "--data", theirs)
    assert run("import", file, "--data", ours).stdout.splitlines()[1:] == [
        f"Added {', '.join(new)}.",
        "Different in the backup, and left as it is here: tables/rain.txt.",
    ]
    assert [(ours / name).read_text() for name in (*new, "tables/rain.txt")] == [*new, "Ours"]
