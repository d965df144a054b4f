"""Random players, who press and say anything at all."""

import msgspec
import pytest

from kiosk.app.console_text import screen_text
from kiosk.common.text import spoken
from kiosk.messages.request import Line
from tests.support.player import Player
from tests.support.whim import LEANINGS, Whim

TURNS = 500


def still_sealed(player, secrets):
    """A GM's words, unless they have since been revealed."""
    store = player.play.store
    results = (each.result or {} for each in player.replies if each.command == "reveal secret")
    opened = {each["words"] for each in results if "words" in each}
    for volume in store.campaigns.all():
        campaign = store.campaigns.load(volume.id)
        for holder in (campaign.nobody, *campaign.characters):
            opened |= {
                words
                for contract in holder.contracts
                for change in contract.history
                if change.what in ("Revealed", "Escape Clause")
                for words in [change.now]
            }
    return [secret for secret in secrets if secret not in " ".join(opened)]


def play_at_random(folder, leaning, seed, turns=TURNS):
    whim = Whim(seed, leaning)
    chance, secrets = whim.chance, whim.secrets
    player = Player(folder, seed=seed)
    player.play.store.db.execute("PRAGMA synchronous = OFF")
    player.folders.tables.mkdir()
    (player.folders.tables / "weather.txt").write_text("Rain\nFog\nSun\nHail\nSnow\n")
    (player.folders.tables / "bad.csv").write_text("1,a\n3,b\n")
    for _ in range(turns):
        reply = player.send(whim.next(player.play, player.reply))
        shown = msgspec.json.encode((reply, player.play.expectation(), player.play.menu())).decode()
        if "Whisper" in shown:
            assert not [secret for secret in still_sealed(player, secrets) if secret in shown]
        assert screen_text(reply)
        for offer in reply.offers:
            assert spoken(offer.phrase) in player.play.expectation().commands
            [said] = player.play.interpreter(at_home=True).reader.read(Line(offer.phrase))
            assert (said.command, said.answers) == (offer.command, offer.answers)
        if chance.random() < 0.01 and not reply.status_bar.paused:
            assert (
                player.restart().asks == reply.asks
                or reply.asks.current
                or reply.asks.key == "guess"
            )

    # No dead end: a few cancels always lead home, where the Oracle answers.
    player.say("resume")
    for _ in range(30):
        if player.reply.asks:
            player.say("cancel")
    assert player.say("kiosk dice", "oracle likely").result["die"] in range(1, 7)
    kept = player.markdown + str(player.exported) + str(player.play.store.jobs.all())
    for table in ("campaigns", "journal", "journal_words", "steps", "kiosk"):
        kept += str(player.play.store.db.execute(f"SELECT * FROM {table}").fetchall())
    assert not [secret for secret in still_sealed(player, secrets) if secret in kept]
    player.play.close()
    return {reply.command for reply in player.replies}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("leaning", LEANINGS)
def test_no_crash_dead_end_or_leak(tmp_path, caplog, leaning, seed):
    caplog.set_level("DEBUG")
    assert len(play_at_random(tmp_path, leaning, seed)) > 30
    assert "Whisper" not in caplog.text
