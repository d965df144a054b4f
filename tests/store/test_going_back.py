"""What counts as a change, and what a restore or a rescue must not take back."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.messages.phones import Pair
from kiosk.store import auto_backup, gm_lock, phones
from kiosk.store.backup import write_backup
from kiosk.store.database import Store
from kiosk.store.images import read_still
from kiosk.store.schema import FORMAT
from tests.support.player import Player, console, run

pytestmark = pytest.mark.slow
FOE = ("save foe: Bog witch", "mundane", "skip")
SEAL = ("desperate deal", "Moth", "Light", "Never whistle", "skip", "yes")
NUMBERED = ("secret note: a mole", "new thread: The bell", "I meet Osk, a helpful ferryman", *SEAL)


def pair(player, digest):
    with player.play.store.transaction():
        return phones.add(player.play.store, "gm", Pair("", digest, "none"), False).id


def guards(player):
    store = player.play.store
    return [each.digest for each in phones.paired(store)], gm_lock.stored(store)


def restore(player, file):
    player.play.close()
    done = run("restore", file, "--replace", "--data", player.folders.data)
    assert done.returncode == 0, done.stderr
    player.restart()


def spoil(player, table):
    player.play.close()
    with closing(sqlite3.connect(player.folders.database)) as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
    with player.folders.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


@pytest.fixture
def older(player, tmp_path):
    """A backup with a phone that has since been dropped. A lock and a phone came after it."""
    player.say("table mode", "note: one")
    dropped = pair(player, "dropped")
    write_backup(player.play.store, player.folders, file := tmp_path / "older.zip")
    player.restart()
    pair(player, "present")
    with player.play.store.transaction():
        phones.drop(player.play.store, dropped)
        gm_lock.change(player.play.store, "since")
    return file


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_keeps_the_present_phones_and_lock(player, older, damaged):
    if damaged:
        spoil(player, "journal")
    restore(player, older)
    assert guards(player) == (["present"], b"since")
    assert pair(player, "next") == 3


def test_a_new_kiosk_takes_a_backup_s_lock_and_none_of_its_phones(player, older, tmp_path):
    write_backup(player.play.store, player.folders, older)
    restore(new := Player(tmp_path / "new"), older)
    assert guards(new) == ([], b"since")
    new.play.close()


def test_a_rescue_lets_in_no_phone_on_a_copy_s_word(player, older):
    player.say("status")
    player.play._data._backups.wait()
    kept = auto_backup.copies(player.folders)
    with player.play.store.transaction():
        phones.drop(player.play.store, 2)
    spoil(player, "kiosk")
    for path in set(auto_backup.copies(player.folders)) - set(kept):
        path.unlink()  # as if the plug had been pulled
    assert "paired again" in player.restart().say
    player.say("yes")
    assert guards(player) == ([], b"since")


def test_the_guards_hold_while_a_rescue_waits(player, older):
    spoil(player, "journal")
    player.restart()
    assert guards(player) == (["present"], b"since")
    with player.play.store.transaction():
        phones.drop(player.play.store, 2)
    player.say("yes")
    assert guards(player) == ([], b"since")


@pytest.mark.parametrize("by_way_of_another", [False, True])
def test_no_number_is_given_again_after_a_restore(player, tmp_path, by_way_of_another):
    player.say("table mode", "note: one")
    write_backup(player.play.store, player.folders, file := tmp_path / "older.zip")
    player.say(*NUMBERED, "rename campaign", "Salt")
    if by_way_of_another:
        restore(player, Path(__file__).parents[1] / "saves/format-3.sqlite")
    restore(player, file)
    seal, now = player.say(*NUMBERED).result["seal"], player.campaign
    assert [seal, *(each.number for each in now.secrets + now.threads + now.people)] == [2] * 4


def test_starting_and_looking_are_no_change(wren):
    wren.play.store.db.execute("UPDATE journal SET time = '2020-01-01T00:00:00+00:00'")
    wren.say("status")
    before = wren.play.store.commits.total
    wren.restart()
    copies = auto_backup.copies(wren.folders)
    wren.say("status", "journal", "note", "cancel")
    wren.restart()
    assert wren.campaign.session == 2
    assert (wren.play.store.commits.total, auto_backup.copies(wren.folders)) == (before, copies)


@pytest.mark.parametrize("loss", ["the file", "an index"])
def test_what_adds_no_entry_is_copied_and_rescued(player, loss):
    player.say("table mode")
    player.restart()
    player.say("secret note: a mole", *FOE)
    spoil(player, "journal_order")
    if loss == "the file":
        player.folders.database.unlink()
    else:
        shutil.rmtree(player.folders.backups)
    player.restart()
    player.say("yes")
    assert [each.name for each in player.campaign.foes] == ["Bog witch"]
    assert player.say("reveal secret", "yes").result["words"] == "a mole"


def test_a_rescue_names_the_secrets_that_it_lacks(player):
    player.say("table mode", "secret note: a mole")
    spoil(player, "vault_drafts")
    shutil.rmtree(player.folders.backups)
    assert "Secret 1 are lost" in player.restart().say


def test_a_restore_asks_before_it_replaces_a_saved_foe(older, tmp_path):
    for name, lines in {"looked": ["status"], "changed": FOE}.items():
        console(tmp_path / name, lines)
        asked = "--replace" in run("restore", older, "--data", tmp_path / name).stderr
        assert asked == (name == "changed")


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_format_is_rescued_as_the_campaign_that_it_was(player, version):
    saved = Path(__file__).parents[1] / f"saves/format-{version}.sqlite"
    player.play.close()
    shutil.copy(saved, player.folders.database)
    spoil(player, "journal_order")
    player.restart()
    player.say("yes")
    assert player.hero.deals
    with closing(Store.read(saved, read_still)) as sound:
        assert player.play.store.campaigns.identity(1) == sound.campaigns.identity(1)
