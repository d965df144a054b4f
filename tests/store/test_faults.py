"""Full disks, damage, newer formats, second instances and wrong clocks."""

import json
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime

import pytest

from kiosk.errors import KioskError
from kiosk.store import journal, keeper, rolling
from kiosk.store.schema import FORMAT
from tests.support.player import DEAL, Player, console, run


def test_a_read_only_disk_is_announced_and_play_goes_on(wren, monkeypatch):
    wren.deal(hidden=1)
    wren.play.store.db.execute("PRAGMA query_only = ON")
    monkeypatch.setattr(keeper, "RETRY_SECONDS", float("inf"))
    wren.play._keeper._tried = 0
    reply = wren.say("oracle likely", dice=[5])
    assert (reply.result["die"], reply.standing.unsaved) == (5, True)
    assert "read-only" in reply.say
    assert "NOT SAVED" in wren.screen
    assert "read-only" not in wren.say("spark", dice=[1, 1]).say
    assert "no seal can be made" in wren.say("check binding one", "yes").say
    assert not wren.deal(hidden=2).slips
    assert [each.deal.revealed for each in wren.hero.deals] == [False]

    monkeypatch.setattr(keeper, "RETRY_SECONDS", 0)
    reply = wren.say("settle")
    assert (reply.standing.unsaved, reply.asks.key) == (False, "confirm")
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
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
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
        kiosk.stdin.close()
    assert kiosk.returncode == 0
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


DAMAGE = {
    "garbage": lambda data: b"not a database" * 999,
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:6000],
    "pages lost": lambda data: data[:4096] + bytes(len(data) - 4096),
    "snapshot": lambda data: data.replace(b'"characters":[', b'"characters":{'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_newest_good_backup_offered(wren, damage):
    wren.deal(hidden=5)
    wren.play.close()
    database = wren.folders.database
    (wren.folders.backups / "99999999-1.sqlite").write_bytes(b"a bad backup")
    broken = DAMAGE[damage](database.read_bytes())
    database.write_bytes(broken)
    reply = wren.restart()
    assert "damaged" in reply.say
    assert reply.asks.key == "restore"
    (aside,) = wren.folders.data.glob("damaged-*")
    assert (aside / database.name).read_bytes() == broken

    wren.say("oracle likely", "skip", dice=[4])
    wren.restart()
    assert "restored" in wren.say("settle", "yes").say
    assert (aside / "played-since.sqlite").exists()
    wren.restart()
    assert wren.hero.name == "Wren"
    assert wren.say("check binding three", "yes").result["triggered"]


def test_backups_roll(player, monkeypatch):
    monkeypatch.setattr(rolling, "EVERY", 2)
    for n in range(30):
        player.say(f"note: {n}")
        player.play._keeper._rolling.wait()
    player.play.close()
    counts = [int(path.stem.split("-")[1]) for path in rolling.copies(player.folders)]
    assert counts == [30, *range(29, 12, -2)]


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
