"""A setting pack in play."""

import pytest

from kiosk.packs.pack_files import BUILT_IN
from kiosk.rules import Action, DiceEffect, pool_for
from tests.support.buttons import Buttons
from tests.support.player import Player, console, run

SALT_ROAD = """
name = "The Salt Road"
[[track]]
name = "Thirst"
boxes = 5
ending = "You walk into the haze."
[[track.at]]
boxes = 3
say = "Your hands shake."
dice = { rolls = ["mundane"], set = 1 }
[[move]]
name = "dig deep"
once_per = "scene"
mark = { Thirst = 1 }
dice = { rolls = ["grant"], add = 1, until = "next roll" }
[[character]]
name = "Odile"
patron = "The Well"
skills = ["Haggling", "Camels", "Stars"]
"""
HIDDEN = "You may not answer to your own name."


def put(player, text=SALT_ROAD):
    player.folders.packs.mkdir(exist_ok=True)
    (player.folders.packs / "salt-road.toml").write_text(text)


@pytest.fixture
def odile(player):
    put(player)
    player.say("use pack salt-road", "play as odile")
    return player


@pytest.fixture
def post(player):
    player.say("use pack night post", "table mode", "play as fenwick", "play as ottoline")
    return player


def size(player, *lines, dice):
    """Fails unless just that many dice are rolled."""
    return player.say(*lines, dice=[3] * dice).say


def boxes(player):
    held = player.exported["tracks"]
    return {f"{e['character'] or ''} {e['track']}".strip(): e["boxes"] for e in held if e["boxes"]}


@pytest.mark.parametrize(
    ("effects", "more", "dice"),
    [
        ([(1, 0), (3, 0)], {}, 1),
        ([(4, 0)], {"wounds": 3}, 3),
        ([(1, 0), (None, 1)], {"wounds": 3}, 2),
        ([(None, -2), (None, 1)], {"advantage": True}, 2),
        ([(None, -3)], {}, 1),
    ],
)
def test_the_lowest_base_wins_then_penalties_then_added_dice(effects, more, dice):
    effects = [DiceEffect("It", *each) for each in effects]
    assert pool_for(Action.MUNDANE, effects=effects, **more).size == dice


def test_through_the_real_command(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/salt.toml").write_text(SALT_ROAD)
    lines = ["use pack The Salt Road", "play as odile", "mark thirst", "dig deep", "clear thirst"]
    replies = console(tmp_path, [*lines, "roll grant"], "--dice", "1,2,3,4")
    assert [(r["result"]["track"], r["result"]["boxes"]) for r in replies[2:5]] == [
        ("Thirst", 1),
        ("Thirst", 2),
        ("Thirst", 1),
    ]
    assert replies[-1]["result"]["dice"] == [1, 2, 3, 4]
    assert "**Thirst:** 1 of 5" in run("export", "--data", tmp_path).stdout


def test_a_track_changes_the_pool_and_says_why(odile):
    size(odile, "mark thirst twice", "roll mundane", dice=2)
    assert "Your hands shake" in odile.say("mark thirst").say
    assert "One die: Thirst takes one" in size(odile, "roll mundane", dice=1)
    size(odile, "roll mundane plus one", dice=2)
    size(odile, "roll grant", dice=3)
    assert "No longer" in odile.say("clear thirst").say
    size(odile, "roll mundane", dice=2)


def test_a_full_track_announces_its_ending_and_does_nothing_more(odile):
    reply = odile.say("I mark seven thirst")
    assert reply.result == {"track": "Thirst", "boxes": 5, "full": True, "character": "Odile"}
    assert "You walk into the haze" in reply.say
    assert not odile.hero.retired
    assert "no box to trade" in odile.say("dig deep").say
    assert odile.say("clear all thirst", "clear thirst").result["boxes"] == 0


def test_a_move_buys_dice_once_a_scene_and_can_be_undone(odile):
    odile.say("dig deep", "undo")
    assert (boxes(odile), odile.campaign.boons) == ({}, [])
    odile.say("I dig deep")
    assert "used this scene" in odile.say("dig deep").say
    size(odile, "roll mundane", dice=2)
    assert "Dig deep adds one" in size(odile, "roll grant", dice=4)
    size(odile, "roll grant", dice=3)
    odile.say("new scene at the well", "dig deep", "close scene, we drank", "dig deep")
    assert boxes(odile) == {"Odile Thirst": 3}


def test_a_fight_uses_and_explains_the_changed_pool(odile):
    odile.say("mark three thirst")
    reply = odile.say("press mundane against hold mundane", dice=[3, 3, 3])
    assert "Odile rolled one die: Thirst takes one" in reply.say
    you = reply.card.board.fighters[0]
    assert ("Thirst −1" in you.reasons, you.tracks[0].words) == (True, "Thirst 3 of 5")
    odile.say("dig deep")
    assert len(odile.say("press grant", dice=[3] * 6).result["dice"]["Odile"]) == 4
    assert not odile.campaign.boons


def test_the_campaign_keeps_its_copy_and_a_changed_pack_keeps_the_boxes(odile):
    odile.say("mark four thirst")
    (odile.folders.packs / "salt-road.toml").unlink()
    odile.restart()
    size(odile, "roll mundane", dice=1)
    put(odile, SALT_ROAD.replace("boxes = 5", "boxes = 3").replace("dig deep", "spit"))
    assert odile.say("use pack salt road").result["changes"] == [
        "Changed track: Thirst",
        "New move: spit",
        "Dropped move: dig deep",
    ]
    assert "Nothing has changed" in odile.say("use pack salt road").say
    put(odile, "name = 5")
    assert "salt-road.toml: name must be text" in odile.say("use pack salt road").say
    put(odile)
    odile.say("drop pack", "yes")
    size(odile, "roll mundane", dice=2)
    odile.say("use pack salt road")
    assert boxes(odile) == {"Odile Thirst": 4}


def test_an_unknown_pack_is_named_and_is_never_a_path(odile):
    assert "no pack called ../packs/salt" in odile.say("use pack: ../packs/salt").say


def test_what_depends_on_the_story_is_asked_every_time(post):
    assert post.say("mark two ink", "roll mundane").asks.prompt == "Ottoline: Are you in daylight?"
    size(post, "yes", dice=1)
    size(post, "again", "no", dice=2)
    size(post, "Fenwick rolls mundane", dice=2)
    post.say("melee against a censor")
    post.skip_all()
    post.say("exchange")
    assert post.reply.asks.default is None
    assert len(post.say("yes", dice=[3] * 5).result["dice"]["Ottoline"]) == 1
    assert post.say("exchange").asks.default == "yes"


def test_dice_for_all_for_another_and_for_the_session(post):
    post.say("new scene at the ford", "light the lantern", "lend a hand", "fenwick")
    size(post, "Fenwick rolls mundane", dice=4)
    size(post, "Fenwick rolls mundane", dice=3)
    post.say("Fenwick will sign in blood", "close scene, we crossed")
    assert post.campaign.cast[0].track.wounds == 1
    size(post, "Fenwick rolls grant", dice=4)
    size(post, "Ottoline rolls grant", dice=3)
    assert "used this session" in post.say("light the lantern").say
    post.say("end session", "go on")
    size(post, "Fenwick rolls grant", dice=3)
    assert post.say("light the lantern").result["worked"]


def test_a_reckoning_as_a_price_has_the_patrons_words_and_a_prompt(post):
    post.say("mark ink", "forge the frank")
    assert "oldest letter" in post.say("tithe").say
    post.say("1")
    assert "beg your patron" in post.reply.asks.prompt
    post.say("yes")
    assert boxes(post) == {"Dawn": 1}
    assert "oldest letter" in post.hero.contracts[0].debts[0].terms


def test_clearing_a_box_with_a_helper_or_on_a_die(post):
    post.say("mark four ink", "blot the page", "fenwick")
    assert boxes(post) == {"Ottoline Ink": 3, "Fenwick Ink": 1}
    post.say("wash at the ford", "no")
    assert not post.say("wash at the ford", "yes", dice=[3]).result["worked"]
    post.say("new scene at the ford", "wash at the ford", "yes", dice=[4])
    assert boxes(post) == {"Ottoline Ink": 1, "Fenwick Ink": 1, "Dawn": 1}


def test_a_group_roll_gains_dice_and_a_six_has_its_effect(post):
    post.say("mark two dawn")
    reply = post.say("Fenwick and Ottoline roll together", dice=[1, 1, 1, 2, 2, 6])
    assert "a shortcut" in reply.say
    assert boxes(post) == {"Dawn": 1}


def test_a_prompt_follows_a_grants_six_and_outlasts_a_restart(post):
    assert not post.say("roll hard grant", dice=[6, 1, 1]).asks
    post.say("roll grant", dice=[6, 1, 1])
    assert "see you do that" in post.restart().asks.prompt
    assert post.say("yes").result["boxes"] == 1


def test_the_gm_spends_tokens_on_a_table(post):
    assert "takes two Moths" in post.say("loose the moths").say
    post.say("light the lantern")
    assert post.say("loose the moths", dice=[3, 4]).result["word"] == "the house has moved"
    assert boxes(post) == {"Dawn": 1}
    assert post.say("roll on letters", dice=[6, 1, 1]).result["word"].endswith("an hour ago")


def test_the_menu_asks_for_whom_and_the_party_shows_every_track(post):
    post.say("mark track", "ink", "fenwick", "moves", "steam it open", "fenwick")
    card = post.say("party").card
    assert [member.tracks[0].words for member in card.party] == ["Ink 2 of 5", "Ink 0 of 5"]
    assert card.detail == "Dawn 0/6 · Moths 1"
    rows = post.say("print Fenwick").slips[0].card.rows
    assert ("Ink", "2 of 5") in [(row.label, row.text) for row in rows]


def test_a_session_opens_and_closes_with_the_packs_words(post):
    assert "open session" in [offer.phrase for offer in post.say("party").offers]
    assert "The lamps are lit" in post.say("open session").say
    assert post.say("go on").asks.prompt.startswith("Ottoline: Whose letter")
    post.say("write", "My brother's")
    assert post.journal[-1].endswith("tonight? My brother's")
    assert post.say("end session").asks.prompt.startswith("Fenwick: One letter")
    assert "Hang up the bag" in post.say("go on").say
    assert post.say("mark ink", "end session").asks.prompt.startswith("Ottoline: One letter")


def test_a_character_is_made_by_choosing(player):
    player.say("use pack night post")
    hands = Buttons(player.play)
    hands.command("new character")
    for label in (
        "The Lame Horse",
        "Hear hoofbeats before any danger on a road.",
        "You may not run.",
    ):
        hands.choose(label)
    for _ in ("the Grey", "skills"):
        hands.choose(hands.panel.view.options[1].label)
    hands.choose("Corvin")
    assert hands.presses < 30
    contract = player.hero.contracts[0]
    assert (player.hero.name, contract.patron) == ("Corvin", "The Lame Horse")
    assert (contract.domain, contract.binding) == ("The last mile", "You may not run.")


@pytest.mark.parametrize("mode", ["table mode", "solo mode"])
def test_a_ready_deal_is_sealed_unseen_and_survives_an_import(post, tmp_path, mode):
    post.say(mode, "desperate deal", dice=[1] * 4 * (mode == "solo mode"))
    reply = post.say("The Unsigned", "yes")
    assert [slip.kind for slip in reply.slips] == ["sealed-binding", "sealed-escape"]
    assert post.hero.deals[0].grant == "Write in any hand that you have seen."
    post.say("read pack", "more", "more", "more", "more", "status")
    snapshot = post.play.store.campaigns.snapshot(1).decode()
    assert HIDDEN not in repr((post.replies, post.markdown, post.exported, snapshot))
    assert HIDDEN in (BUILT_IN / "night-post.toml").read_text()
    assert run("backup", "--data", post.folders.data, tmp_path / "b.zip").returncode == 0
    console(tmp_path / "other", ["secret note: one that takes the first row"])
    assert run("import", "--data", tmp_path / "other", tmp_path / "b.zip").returncode == 0
    other = Player(tmp_path / "other")
    other.say("switch campaign", "1")
    assert other.say("roll on letters", dice=[1]).result["word"].startswith("An apology")
    assert HIDDEN in other.say("reveal binding", "yes").say
    other.play.close()
