"""What is GM-only, proofreading and resealing, and the lock."""

import json

import msgspec
import pytest

from kiosk.common.config import Settings
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.messages.request import Line
from kiosk.printing.layout import render
from kiosk.store import gm_lock
from kiosk.store.vault import Secret
from tests.support.player import Player, console, run

MOLE = "the abbot is the mole"
LOCK = "spark next oracle"
DEAL = ("desperate deal", "The Lodger", "A room", "Never lock a dor", "Give away the house")


@pytest.fixture
def gm(player):
    player.say("table mode", "play as wren", "I meet Osk, a helpful ferryman")
    return player


def seen(player):
    stored = [
        player.play.store.db.execute(f"SELECT * FROM {table}").fetchall()
        for table in ("campaigns", "journal", "steps", "kiosk", "jobs")
    ]
    shown = msgspec.json.encode((player.replies, player.play.expectation())).decode()
    return shown + str(stored) + player.markdown + str(player.exported)


def words_of(player):
    return [player.play.store.vault.words(each.row) for each in player.campaign.secrets]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        (f"secret note: {MOLE}", "note"),
        (f"Secret Note {MOLE}", "note"),
        (f"Arbiter, take a secret note, {MOLE}", "note"),
        (f"GM-only note: {MOLE}", "note"),
        (f"note for the GM: {MOLE}", "note"),
        (f"new secret thread: {MOLE}", "thread"),
        (f"secret want for Osk: {MOLE}", "want"),
        (f"secret can't: {MOLE}", "cant"),
    ],
)
def test_a_secret_is_nowhere_until_it_is_revealed(gm, line, kind):
    gm.say(line)
    assert (gm.campaign.secrets[0].kind, words_of(gm)) == (kind, [MOLE])
    gm.say("read that back", "previously", "read my threads", "who is Osk", "repeat", "journal")
    assert gm.say("search abbot").result["matches"] == []
    gm.say("undo", line, "end session")
    gm.restart()
    assert "mole" not in seen(gm)
    assert gm.say("reveal secret", "yes").result["words"] == MOLE
    assert gm.say("search abbot").result["matches"]
    assert not gm.campaign.secrets


def test_a_secret_is_not_taken_for_an_open_questions_answer(gm):
    gm.say("new scene", f"secret note: {MOLE}")
    assert gm.asking == "where"
    assert "mole" not in seen(gm)


def test_public_words_about_a_secret_stay_public(gm):
    gm.say("note: he left a secret note: come at dawn")
    assert gm.journal[-1] == "he left a secret note: come at dawn"


def test_secrets_are_revealed_one_at_a_time_and_keep_their_numbers(gm):
    gm.say("Osk wants his boat back", "secret note", "1204", f"secret thread: {MOLE}")
    gm.say("secret want for Osk: the bell", "reveal secret three", "yes")
    assert gm.campaign.people[0].want == "the bell"
    gm.say("edit secret 2", "the prior is the mole", "delete secret 1", "yes", "undo")
    assert words_of(gm) == ["1204", "the prior is the mole"]
    assert gm.say("reveal thread", "yes").card.verdict == "Thread 1"
    assert "1204" not in seen(gm)


def test_the_real_command_prints_exports_and_moves_secrets(tmp_path):
    data, lines = tmp_path / "a", ["table mode", f"secret thread: {MOLE} *", *DEAL, "yes"]
    replies = console(data, [*lines, "print gm sheet", "yes"])
    assert replies[-1]["slips"] == ["sealed-sheet"]
    assert len(list(data.glob("paper/*.png"))) == 3
    assert "mole" not in str(replies) + (data / "kiosk.log").read_text()
    assert "mole" not in run("export", "--data", data).stdout
    assert (
        run("backup", "--campaign", "First campaign", tmp_path / "b.zip", "--data", data).returncode
        == 0
    )
    console(tmp_path / "b", ["secret note: mine"])
    assert run("import", tmp_path / "b.zip", "--data", tmp_path / "b").returncode == 0
    options = "--gm", "--data", tmp_path / "b", "--campaign", "First campaign 2"
    text = run("export", *options).stdout
    assert f"{MOLE} \\*" in text
    assert "Never lock" not in text
    assert (
        json.loads(run("export", "--format", "json", *options).stdout)["gm"][0]["kind"] == "thread"
    )
    run("export", "--format", "vault", "--output", tmp_path / "v", *options)
    assert MOLE in (tmp_path / "v/For the GM alone.md").read_text()


@pytest.mark.parametrize("count", [1, 2, 7])
def test_the_sheet_folds_with_its_print_inside(gm, count):
    words = [f"Secret{n} " + "and so on " * (9 - n) for n in range(count)]
    gm.say(*(f"secret note: {each}" for each in words), "print gm sheet", "yes")
    lines = render.plain_text(gm.reply.slips[0], PrinterSettings(mode="text"), Secret((*words,)))
    texts = [line.text for line in lines]
    back, inward = (next(n for n, t in enumerate(texts) if f in t) for f in ("2 FOLD", "1 FOLD"))
    places = [n for n, text in enumerate(texts) if "Secret" in text]
    assert len(places) == count
    assert min(places) > back
    assert len(texts) - inward >= inward - back


def test_a_secret_is_proofread_and_resealed(gm):
    gm.say(*DEAL)
    assert [row.text for row in gm.play.proof().rows] == list(DEAL[-2:])
    slip = gm.say("proofread", "yes").slips[0]
    assert list(map(gm.play.store.vault.words, slip.hidden)) == list(DEAL[-2:])
    gm.say("yes")
    assert not gm.play.proof().rows
    assert gm.say("reseal binding", "Never lock a door", "yes").result == {"seal": 3, "was": 1}
    assert "resealed: Seal 3 replaces Seal 1" in gm.journal[-1]
    assert "cannot be undone" in gm.say("undo").say
    assert b'"number":1,' not in b"".join(job.slip for job in gm.play.store.jobs.all())
    assert "Never lock" not in seen(gm)
    assert gm.say("reveal binding", "yes").result["binding"] == "Never lock a door"


GUARDED = ["reveal binding", "escape clause", "reprint seal", "reseal", "print gm sheet"]
GUARDED += ["reveal secret", "edit secret", "delete secret", "set lock", "remove lock"]


@pytest.mark.parametrize("phrase", GUARDED)
def test_the_lock_guards(gm, phrase):
    gm.say(*DEAL, "yes", f"secret note: {MOLE}", "set lock", LOCK, LOCK, phrase)
    if phrase == "reprint seal":
        gm.say("one")
    assert gm.reply.status_bar.private
    for wrong in ("yes", "spark next", "skip me"):
        assert gm.send(Line(wrong)).asks.key == "lock"
    assert gm.restart().asks.key == "lock"
    gm.say(LOCK)
    assert gm.asking != "lock"
    assert "spark next" not in seen(gm)


def test_a_secret_left_for_later_is_not_proofread_without_the_lock(gm):
    gm.say("set lock", LOCK, LOCK, *DEAL, "no", "settle")
    assert not gm.reply.status_bar.proof
    assert not gm.play.proof().rows
    assert gm.say("proofread").asks.key == "lock"


def test_guessing_the_lock_is_slowed(gm, monkeypatch):
    gm.say("set lock", LOCK, LOCK, "remove lock")
    for _ in range(gm_lock.TRIES):
        assert "not the sequence" in gm.send(Line("roll roll roll")).say
    assert "Wait a minute" in gm.send(Line(LOCK)).say
    monkeypatch.setattr(gm_lock, "WAIT", 0)
    assert "Removed" in gm.say(LOCK).say


def test_the_owner_resets_a_forgotten_lock(tmp_path):
    replies = console(tmp_path, ["set lock", LOCK, "roll roll roll", "set lock", LOCK, LOCK])
    assert "differ" in replies[2]["say"]
    assert "is removed" in run("unlock", "--data", tmp_path).stdout
    assert "no lock" in console(tmp_path, ["remove lock"])[0]["say"]


def test_a_guest_cannot_print_the_owners_sheet(gm):
    gm.say(f"secret note: {MOLE}", "print gm sheet", "yes")
    gm.play.store.db.execute("UPDATE jobs SET state = 'held'")
    gm.play.close()
    settings = msgspec.convert({"kiosk": {"guest": True}}, Settings)
    gm.play = Player(gm.folders.data, settings).play
    assert "No sealed slip" in gm.say("print sealed slip").say
