"""Damage is told at once, and rescue keeps all that can still be read."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from kiosk.common.config.folders import Folders
from kiosk.common.errors import KioskError
from kiosk.store import auto_backup, data_folder, page_changes
from kiosk.store.database import Store
from tests.support.player import Player, console, run

pytestmark = pytest.mark.slow
PAGE = 4096
NOTES = [f"Note {n:03} " + "of the salt road " * 12 for n in range(90)]
BACKED_UP = 30  # of the notes


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A campaign with a seal, whose newest automatic copy lacks most of its notes."""
    player = Player(tmp_path_factory.mktemp("played"))
    player.say("play as wren")
    player.deal(hidden=5)
    player.say(*(f"note: {words}" for words in NOTES[:BACKED_UP]))
    player.restart()
    kept = auto_backup.copies(player.folders)
    player.say(*(f"note: {words}" for words in NOTES[BACKED_UP:]), "new thread: The bell")
    player.play.close()
    for path in set(auto_backup.copies(player.folders)) - set(kept):
        path.unlink()
    return player.folders.data


@pytest.fixture
def folders(played, tmp_path):
    return Folders(shutil.copytree(played, tmp_path / "data"))


def spoil(folders, how):
    broken = how(folders.database.read_bytes())
    folders.database.write_bytes(broken)
    return broken


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


def rescued(folders):
    player = Player(folders.data)
    assert player.asking == "restore"
    player.say("yes")
    player.play.close()
    assert player.restart().asks is None
    return player


def test_whichever_page_is_lost_only_its_own_entries_are(played, tmp_path):
    whole = (played / "kiosk.sqlite").read_bytes()
    with closing(Store.read(played / "kiosk.sqlite")) as store:
        in_use = {page - 1 for (page,) in store.db.execute("SELECT pageno FROM dbstat")}
    assert len(in_use) > len(whole) // PAGE - 5
    for page in in_use:
        folders = Folders(shutil.copytree(played, tmp_path / str(page)))
        broken = spoil(folders, lambda data, page=page: zeroed(data, page))
        player = rescued(folders)
        # A note's words are also a step's label, where no quotation mark follows them.
        readable = [n for n in NOTES if f'{n.strip()}"'.encode() in broken]
        wanted = {each.strip() for each in (*NOTES[:BACKED_UP], *readable)}
        assert wanted <= set(player.journal), f"page {page}"
        assert len(player.journal) == len(set(player.journal))
        assert player.say("check binding three", "yes").result["triggered"], f"page {page}"
        player.play.close()


def test_stray_bytes_never_give_a_traceback(played, tmp_path):
    chance, whole = random.Random(1), (played / "kiosk.sqlite").read_bytes()
    used = [at for at, byte in enumerate(whole) if byte and at > 100]
    for trial in range(25):
        folders = Folders(shutil.copytree(played, tmp_path / str(trial)))
        broken = bytearray(whole)
        for at in chance.sample(used, 4):
            broken[at] = 0xFF
        folders.database.write_bytes(broken)
        player = Player(folders.data)
        if player.asking == "restore":
            player.say("yes")
        player.say("status", "note: still here", "journal")
        assert len(player.journal) > len(NOTES) - 20
        player.play.close()


@pytest.mark.parametrize("stored", [b"First campaign", b"+00:00", b"Note 077", b"The bell"])
def test_a_bad_byte_in_a_name_a_date_or_words_costs_one_letter_at_most(folders, stored):
    spoil(folders, lambda data: data.replace(stored, stored[:-1] + b"\xff"))
    player = rescued(folders)
    assert player.exported["name"] == "First campaign"
    assert sum(each.startswith("Note") for each in player.journal) == len(NOTES)
    assert player.campaign.threads[0].words.startswith("The bel")
    player.play.close()


DAMAGE = {
    "garbage": lambda data: b"not a database" * 999,
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:6000],
    "pages lost": lambda data: data[:PAGE] + bytes(len(data) - PAGE),
    "snapshot": lambda data: data.replace(b'"characters":[', b'"characters":{'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_rescue_can_wait(folders, damage):
    (folders.backups / "99999990-1.sqlite").write_bytes(b"a bad backup")
    broken = spoil(folders, DAMAGE[damage])
    player = Player(folders.data)
    assert "damaged" in player.reply.say
    (aside,) = folders.data.glob("damaged-*")
    assert (aside / "kiosk.sqlite").read_bytes() == broken
    player.say("oracle likely", "skip", dice=[4])
    player.restart()
    assert "restored" in player.say("settle", "yes").say
    assert (aside / "played-since.sqlite").exists()
    player.restart()
    assert player.hero.name == "Wren"
    assert player.say("check binding three", "yes").result["triggered"]
    player.play.close()


def test_a_large_database_is_checked_as_play_begins(folders, monkeypatch):
    monkeypatch.setattr(data_folder, "CHECKED_FIRST", 0)
    spoil(folders, lambda data: zeroed(data, data.index(b'"words":"Note 010') // PAGE))
    player = Player(folders.data)
    player.play._data._backups.wait()
    assert (player.play.poll() or player.reply).asks.key == "restore"
    player.say("yes")
    assert {each.strip() for each in NOTES} <= set(player.journal)
    player.play.close()


def test_damage_found_on_leaving_is_told_and_rescued_at_the_next_start(folders, monkeypatch):
    monkeypatch.setattr(data_folder, "CHECKED_FIRST", 0)
    player = Player(folders.data)
    player.say("note: last words")
    player.play._data._backups.wait()
    with folders.database.open("r+b") as file:
        file.seek(file.read().index(b'"words":"Note 010') // PAGE * PAGE)
        file.write(bytes(PAGE))
    assert "is damaged" in player.play.close()
    player = rescued(folders)
    assert player.journal[-1] == "last words"
    assert not folders.damage_found.exists()
    player.play.close()


@pytest.mark.parametrize("loss", ["deleted", "emptied", "made anew"])
def test_a_lost_database_is_not_replaced_in_silence(folders, loss):
    folders.database.unlink()
    if loss == "made anew":
        Store.open(folders.database).close()
    else:
        if loss == "emptied":
            folders.database.touch()
        before = sorted(folders.data.iterdir())
        exported = run("export", "--data", folders.data)
        assert (exported.returncode, exported.stdout) == (1, "")
        assert "rescue" in exported.stderr
        assert sorted(folders.data.iterdir()) == before
    assert console(folders.data, ["yes", "status"])[-1]["result"]["character"] == "Wren"


def test_the_copies_of_another_story_lend_no_seals(folders, tmp_path):
    other = Player(tmp_path / "other")
    other.say("note: a", "note: b")
    other.deal(hidden=1)
    other.play.close()
    shutil.copy(other.folders.database, folders.backups / "00000099-3.sqlite")
    with closing(sqlite3.connect(folders.database)) as db:
        root = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'vault'").fetchone()[0]
    spoil(folders, lambda data: zeroed(data, root - 1))
    player = rescued(folders)
    assert player.say("check binding three", "yes").result["triggered"]
    player.play.close()


def test_a_lost_seal_is_named_and_its_number_is_not_used_again(folders):
    shutil.rmtree(folders.backups)
    spoil(folders, lambda data: zeroed(data, data.index(b'"die":5') // PAGE))
    player = Player(folders.data)
    assert "slip now holds Seal 1" in player.reply.say
    assert "lost to damage" in player.say("yes", "check binding one", "yes").say
    assert player.deal(hidden=1).result["seal"] == 2
    player.play.close()


def add_copies(player, count):
    for _ in range(count):
        auto_backup.add_copy(player.folders, player.play.store)
    return [int(path.stem[:8]) for path in auto_backup.copies(player.folders)]


def test_older_copies_are_thinned_by_age(player):
    assert add_copies(player, 100) == [*range(100, 90, -1), 89, 85, 81, 73, 65, 49, 33, 1]


def test_the_copies_stay_within_their_size_and_the_oldest_goes_last(player, monkeypatch):
    monkeypatch.setattr(auto_backup, "MOST_BYTES", 5 * len(player.play.store.image()))
    kept = add_copies(player, 40)
    assert (len(kept), kept[:3], kept[-1]) == (5, [40, 39, 38], 1)


def test_a_large_database_is_copied_as_its_changes_and_rescued_from_them(
    player, monkeypatch, tmp_path
):
    monkeypatch.setattr(auto_backup, "WHOLE_UP_TO", 0)
    folders = player.folders
    player.say(*[f"note: {n} {'tide ' * 700}" for n in range(60)])
    for note in ("first", "second", "third"):
        player.say(f"note: {note}")
        player.restart()
    player.play.close()
    changes, whole, *_ = auto_backup.copies(folders)
    assert (changes.suffix, whole.suffix) == (".changes", ".sqlite")
    assert changes.stat().st_size < whole.stat().st_size / 5
    assert run("restore", changes, "--data", tmp_path / "other").returncode == 0
    assert "third" in run("export", "--data", tmp_path / "other").stdout
    folders.database.unlink()
    assert console(folders.data, ["yes", "search third"])[-1]["result"]["matches"]


def test_changes_to_a_copy_that_has_gone_bad_are_refused(tmp_path):
    (base := tmp_path / "1.sqlite").write_bytes(b"a" * 9000)
    (changes := tmp_path / "1.changes").write_bytes(page_changes.changes_from(base, b"a" * 8200))
    assert page_changes.rebuilt(changes) == b"a" * 8200
    base.write_bytes(b"b" + b"a" * 8999)
    with pytest.raises(KioskError, match="damaged"):
        page_changes.rebuilt(changes)
