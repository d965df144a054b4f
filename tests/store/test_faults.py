"""Full disks, newer formats, second instances and wrong clocks."""

import json
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime

import pytest

from kiosk.common.errors import KioskError
from kiosk.store import data_folder, journal
from kiosk.store.schema import FORMAT
from tests.support.player import DEAL, Player, console, run


def test_a_read_only_disk_is_announced_and_play_goes_on(wren, monkeypatch):
    wren.deal(hidden=1)
    wren.play.store.db.execute("PRAGMA query_only = ON")
    monkeypatch.setattr(data_folder, "RETRY_SECONDS", float("inf"))
    wren.play._data._tried = 0
    reply = wren.say("oracle likely", dice=[5])
    assert (reply.result["die"], reply.status_bar.unsaved) == (5, True)
    assert "read-only" in reply.say
    assert "NOT SAVED" in wren.screen
    assert "read-only" not in wren.say("spark", dice=[1, 1]).say
    assert "no seal can be made" in wren.say("check binding one", "yes").say
    assert not wren.deal(hidden=2).slips
    assert [each.deal.revealed for each in wren.hero.deals] == [False]

    monkeypatch.setattr(data_folder, "RETRY_SECONDS", 0)
    reply = wren.say("settle")
    assert (reply.status_bar.unsaved, reply.asks.key) == (False, "confirm")
    assert "everything is saved" in reply.say
    wren.say("yes", dice=[3])
    wren.restart()
    assert "Likely: yes." in wren.journal
    assert len(wren.hero.deals) == 2


def test_a_disk_that_really_fills_loses_no_saved_turn_and_rolls_the_same_dice(tmp_path):
    console(tmp_path, ["note: before"])
    command = [
        sys.executable,
        "-m",
        "kiosk",
        "console",
        "--json",
        "--data",
        tmp_path,
        "--dice",
        "1,2,3,4,5,6",
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as kiosk:

        def say(line):
            print(line, file=kiosk.stdin, flush=True)
            return json.loads(kiosk.stdout.readline())

        assert "unsaved" not in say("oracle likely")
        resource.prlimit(kiosk.pid, resource.RLIMIT_FSIZE, (0, 0))
        replies = [say("oracle likely") for _ in range(3)]
        assert [(each["result"]["die"], each["unsaved"]) for each in replies] == [
            (n, True) for n in (2, 3, 4)
        ]
        assert [say(line) for line in DEAL][-1]["slips"] == []
        backed_up = run("backup", tmp_path / "all.zip", "--data", tmp_path)
        assert (backed_up.returncode, backed_up.stdout) == (1, "")
        assert "lacks the latest turns" in backed_up.stderr
        kiosk.stdin.close()
        warning = kiosk.stderr.read()
    assert kiosk.returncode == 1
    assert "NOT saved" in warning
    saved = json.loads(run("export", "--format", "json", "--data", tmp_path).stdout)["journal"]
    assert [entry["text"] for entry in saved] == ["before", "Likely: no, and a Twist."]


def test_a_start_on_a_full_disk_still_plays(tmp_path):
    console(tmp_path, ["play as wren"])
    done = run(
        "console",
        "--json",
        "--data",
        tmp_path,
        lines=["roll grant"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    reply = json.loads(done.stdout)
    assert (len(reply["result"]["dice"]), reply["unsaved"]) == (3, True)
    assert "Wren" in reply["screen"]
    assert "nothing is being saved" in done.stderr


def test_a_newer_format_is_refused_untouched(player):
    player.play.close()
    database = player.folders.database
    with closing(sqlite3.connect(database)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = database.read_bytes()
    with pytest.raises(KioskError, match="newer Bound Kiosk"):
        player.restart()
    assert database.read_bytes() == before
    assert not list(player.folders.data.glob("damaged-*"))


def test_a_second_instance_is_turned_away_but_an_export_is_not(wren):
    with pytest.raises(KioskError, match="already using"):
        Player(wren.folders.data)
    assert "Wren" in run("export", "--data", wren.folders.data).stdout


def test_a_clock_that_runs_backwards_does_not_disorder_the_journal(player, monkeypatch):
    years = iter([2030, 1970, 2026])

    class Wayward(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime(next(years), 6, 1, 12, tzinfo=UTC)

    monkeypatch.setattr(journal, "datetime", Wayward)
    player.say("note: a", "note: b", "note: c")
    assert [(e["text"], e["date"][:4]) for e in player.exported["journal"]] == [
        ("a", "2030"),
        ("b", "1970"),
        ("c", "2026"),
    ]


def test_turns_that_were_never_saved_are_kept_elsewhere_on_leaving(wren, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    wren.play._data.leave_disk("The disk is read-only")
    monkeypatch.setattr(wren.play.store, "return_to_disk", lambda: False)
    wren.say("note: only in memory")
    warning = wren.play.close()
    (spare,) = tmp_path.glob("bound-kiosk-*/unsaved.sqlite")
    assert f"NOT saved. They are in {spare}" in warning
    assert run("restore", spare, "--data", tmp_path / "new").returncode == 0
    assert "only in memory" in run("export", "--data", tmp_path / "new").stdout


def test_a_database_deleted_during_play_is_written_again(wren):
    wren.folders.database.unlink()
    wren.say("note: after")
    assert wren.restart().asks is None
    assert (wren.hero.name, wren.journal[-1]) == ("Wren", "after")


def test_automatic_backups_that_fail_are_told_once(player):
    player.folders.backups.write_text("a file in the folder's way")
    player.say("note: one")
    player.play._data._backups.wait()
    told = [player.say("status").say for _ in range(2)]
    assert ["no automatic backup" in each for each in told].count(True) <= 1
    assert any("no automatic backup" in each.say for each in player.replies)
