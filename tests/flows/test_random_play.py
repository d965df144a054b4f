"""Random players, who press and say anything at all."""

import random

import msgspec
import pytest

from kiosk.dialog import table
from kiosk.dialog.inputs import Said
from kiosk.dialog.plain import screen_text
from tests.support.player import Player

TURNS = 700
WORDS = [
    "Guard",
    "Wren",
    "a",
    "7",
    "спящий 火 🔥",
    "x" * 600,
    "[[link]] **b**",
    "",
    "\x1b@\0",
    '"help"',
]
# Each leans on one part of the game, so that its deeper states are reached.
LEANINGS = {
    "anything": [],
    "deals": [
        "desperate deal",
        "check binding",
        "escape clause",
        "reveal binding",
        "table mode",
        "solo mode",
        "roll binding",
        "settle",
    ],
    "fights": [
        "new fight",
        "exchange",
        "exchange",
        "declare",
        "add fighter",
        "pick character",
        "collective violence",
        "quick fight",
        "set wounds",
    ],
    "contracts": [
        "pick character",
        "roll grey",
        "roll binding",
        "renegotiate",
        "new contract",
        "bindings conflict",
        "settle",
        "undo",
    ],
    "scenes": [
        "new scene",
        "close scene",
        "new thread",
        "new person",
        "physical dice",
        "kiosk dice",
    ],
}


def answer(chance, question, secrets):
    if question.kind == "secret":
        secrets.append(f"Whisper{len(secrets)}x")
        return Said(secrets[-1], chance.choice(["line", "text"]))
    if question.kind == "text" and (chance.random() < 0.4 or not question.choices):
        return Said(chance.choice(WORDS), chance.choice(["line", "text", "dictation"]))
    if question.key == "confirm" and chance.random() < 0.6:
        return Said("yes")
    return Said(chance.choice(question.choices).value, "choice")


def next_input(chance, player, leaning, secrets):
    roll, question = chance.random(), player.reply.asks
    if player.reply.standing.paused and roll < 0.7:
        return Said("resume", "phrase")
    if question and roll < 0.8:
        return answer(chance, question, secrets)
    if question and roll < 0.9:
        return Said(chance.choice(["skip", "skip", "back", "cancel"]), "phrase")
    roll = chance.random()
    if leaning and roll < 0.55:
        return Said(chance.choice(leaning), "phrase")
    if roll < 0.85:
        return Said(chance.choice(chance.choice(player.play.menu()).offers).phrase, "phrase")
    phrases = player.play.expectation().commands
    rivals = (chance.choice(phrases),) if roll > 0.98 else ()
    return Said(chance.choice(phrases), "phrase", rivals=rivals)


def still_sealed(player, secrets):
    """A GM's words, unless they lie under a seal that has since been broken."""
    store, opened = player.play.store, set()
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
    return [secret for secret in secrets if secret not in opened]


def play_at_random(folder, leaning, seed, turns=TURNS):
    chance, secrets = random.Random(seed), []
    player = Player(folder, seed=seed)
    player.play.store.db.execute("PRAGMA synchronous = OFF")
    player.folders.tables.mkdir()
    (player.folders.tables / "weather.txt").write_text("Rain\nFog\nSun\nHail\nSnow\n")
    (player.folders.tables / "bad.csv").write_text("1,a\n3,b\n")
    for _ in range(turns):
        reply = player.send(next_input(chance, player, LEANINGS[leaning], secrets))
        shown = msgspec.json.encode(reply).decode()
        if "Whisper" in shown:
            assert not [secret for secret in still_sealed(player, secrets) if secret in shown]
        assert screen_text(reply)
        for offer in reply.offers:
            assert table.canonical(offer.phrase) in player.play.expectation().commands
        if chance.random() < 0.01 and not reply.standing.paused:
            assert player.restart().asks == reply.asks or reply.asks.current

    # No dead end: a few cancels always lead home, where the Oracle answers.
    player.say("resume")
    for _ in range(30):
        if player.reply.asks:
            player.say("cancel")
    assert player.say("kiosk dice", "oracle likely").result["die"] in range(1, 7)
    kept = player.markdown + str(player.exported) + str(player.play.store.jobs.all())
    assert not [secret for secret in still_sealed(player, secrets) if secret in kept]
    player.play.close()
    return {reply.command for reply in player.replies}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("leaning", LEANINGS)
def test_no_crash_dead_end_or_leak(tmp_path, leaning, seed):
    assert len(play_at_random(tmp_path, leaning, seed)) > 30
