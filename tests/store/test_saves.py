"""What each release stored must open, whole, in this one. See tests/saves/README.md."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.store.schema import FORMAT
from tests.support.player import Player

SAVES = Path(__file__).parents[1] / "saves"


def holds(now, then):
    """Later releases may add keys, but may not lose or change any."""
    if isinstance(then, dict):
        return all(key in now and (key == "date" or holds(now[key], then[key])) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_saved_campaign_opens_and_plays_on(tmp_path, version):
    shutil.copy(SAVES / f"format-{version}.sqlite", tmp_path / "kiosk.sqlite")
    player = Player(tmp_path)
    assert holds(player.exported, json.loads((SAVES / f"format-{version}.json").read_text()))
    assert player.play.settings.speech.terse
    assert [job.kind for job in player.play.store.jobs.all()] == ["sealed-binding", "spark"]
    assert player.asking == "ending"
    player.say("It was Harl")
    assert player.campaign.threads[0].ending == "It was Harl"
    assert player.say("undo", "exchange", dice=[4, 3, 3, 3, 5]).result["exchanges"] == 2
    assert player.say("check binding three", "yes").result["triggered"]
    player.play.close()


def test_an_upgrade_keeps_a_copy_and_is_no_step_to_undo(tmp_path):
    shutil.copy(SAVES / "format-1.sqlite", tmp_path / "kiosk.sqlite")
    player = Player(tmp_path)
    step = player.play.store.undo.last(1)
    player.say("status")
    assert player.play.store.undo.last(1) == step
    assert [each.number for each in player.campaign.threads + player.campaign.people] == [1, 1]
    player.play.close()
    with closing(sqlite3.connect(tmp_path / "backups/format-1.sqlite")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        assert db.execute("SELECT count(*) FROM journal").fetchone()[0] > 10


def test_an_old_journal_is_typed_and_linked(tmp_path):
    shutil.copy(SAVES / "format-1.sqlite", tmp_path / "kiosk.sqlite")
    player = Player(tmp_path)
    rows, [person] = list(player.play.store.journal.all(1)), player.campaign.people
    types = {type(row.entry.event).__name__ for row in rows}
    assert {"Met", "SceneOpened", "DealStruck", "FightBegan", "Rolled"} <= types
    for row in (each for each in rows if each.entry.kind != "exchange"):  # which has only dice
        words = player.play.view.told(row).in_full
        assert (person.id in row.entry.links) == (person.name in words), words
    player.say("cancel", f"rename {person.name} to Zed")
    assert not [each for each in player.journal if each.startswith(f"Met: {person.name}")]
    player.play.close()


def test_an_old_campaign_has_been_where_its_scenes_were_set(tmp_path):
    shutil.copy(SAVES / "format-3.sqlite", tmp_path / "kiosk.sqlite")
    player = Player(tmp_path)
    [place] = player.say("cancel", "where have I been").result["places"]
    assert "frame" in [m["kind"] for m in player.say(f"tell me about {place}").result["mentions"]]
    player.play.close()
