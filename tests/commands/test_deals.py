import pytest

from kiosk.messages.request import Line
from tests.support.player import CANDIDATES, DEAL

NUMBERS = ("one", "two", "three")


def test_the_questions_come_in_order_and_nothing_prints_before_the_warning(player):
    player.say(DEAL[0], dice=[1, 6, 3, 6])
    assert player.reply.card.emblems == ("Shadow", "Oath")
    asked = []
    while player.asking != "confirm":
        asked.append(player.asking)
        assert not player.say("skip").slips
    assert asked == ["entity", "want", "harsh", "ironic", "conflicting"]
    assert "Look away" in player.reply.say
    assert [slip.kind for slip in player.say("yes", dice=[2]).slips] == ["sealed-binding"]
    assert len(set(player.hero.deals[0].deal.candidates)) == 3


def test_declining_to_seal_keeps_the_words_and_warns_again(player):
    player.say(*DEAL[:-1], "no", dice=[1, 1, 1, 1])
    assert (player.asking, player.hero.deals) == (None, [])
    assert "Look away" in player.say("settle").say
    player.say("yes", dice=[1])
    assert (player.hero.deals[0].patron, player.campaign.matters) == ("The Lodger", [])


@pytest.mark.parametrize("hidden", range(1, 7))
def test_only_the_rolled_candidate_matches_even_after_a_restart(player, hidden):
    player.deal(hidden)
    player.restart()
    bound = (hidden - 1) // 2
    for miss in sorted({0, 1, 2} - {bound}):
        assert player.say(f"check binding {NUMBERS[miss]}").result is None
        assert player.say("yes").result["triggered"] is False
    assert player.hero.deals[0].sealed
    assert player.say(f"check binding {NUMBERS[bound]}", "no").result is None
    reply = player.say(f"check binding {NUMBERS[bound]}", "yes")
    assert reply.result["triggered"] is True
    assert f"Unfold the slip. {CANDIDATES[bound]}" in reply.say
    assert "cannot be undone" in player.say("undo").say


def test_each_new_scene_recalls_the_live_candidates(wren):
    wren.deal(hidden=6)
    wren.say("check binding one", "yes", "new scene")
    say = wren.skip_all().say
    assert [each in say for each in CANDIDATES] == [False, True, True]


@pytest.mark.parametrize(
    ("die", "words", "dice_left", "ended"),
    [
        (1, "Never even doze indoors", 3, None),
        (3, "A key", 2, None),
        (5, "A vigil", 2, None),
        (6, "Cold hands", 3, "severed"),
    ],
)
def test_defiance_lands_on_the_deal(wren, die, words, dice_left, ended):
    wren.deal(hidden=1)
    reply = wren.say("check binding one", "yes", "defy", dice=[6, die])
    assert (reply.result["dice"], reply.result["outcome"]) == ([6], "critical")
    wren.say(words, "roll grant", dice=[2] * dice_left)
    grant, deal = wren.hero.contracts
    assert (grant.ended, grant.debts, deal.ended) == (None, [], ended)
    assert deal.binding == (words if die == 1 else CANDIDATES[0])


def test_the_escape_clause(wren):
    wren.deal(hidden=1)
    assert "once the Binding is revealed" in wren.say("escape clause").say
    wren.say("check binding one", "yes", "obey", "escape clause", "skip", dice=[5, 4, 5, 6])
    assert "Flame and Return" in wren.say("escape clause").say
    wren.say("Burn the house", "escape the deal", "yes")
    assert (wren.hero.deals, wren.hero.contracts[1].ended) == ([], "escaped")


def test_deals_stack_until_the_final_bargain(wren):
    assert [bool(wren.deal(hidden).asks) for hidden in (1, 3, 5)] == [False, False, True]
    wren.say("decline")
    assert wren.say("check binding two", "2", "yes").result == {
        "seal": 2,
        "candidate": 2,
        "triggered": True,
        "binding": CANDIDATES[1],
    }
    wren.deal(hidden=1)
    wren.say("accept", "The Whole")
    wren.skip_all()
    assert [(each.patron, each.grand) for each in wren.hero.live] == [("The Whole", True)]
    assert wren.campaign.matters == []


def test_a_house_rule_turns_the_spiral_off(wren):
    wren.say("house rules", "the spiral")
    assert not any(wren.deal(1).asks for _ in range(3))


def test_the_first_character_takes_on_earlier_deals(player):
    player.deal(hidden=1)
    assert player.say("play as wren").status_bar.owed == ("Seal 1",)


def everything(player):
    store = player.play.store
    tables = ("campaigns", "journal", "steps", "jobs", "kiosk")
    rows = [store.db.execute(f"SELECT * FROM {name}").fetchall() for name in tables]
    return f"{player.replies}{player.markdown}{player.exported}{rows}{player.play.expectation()}"


def test_a_gm_s_secrets_stay_in_the_vault_until_revealed(wren):
    wren.say("table mode", "desperate deal", "The Lodger", "A room")
    expectation = wren.play.expectation()
    assert (expectation.private, expectation.dictation) == (True, False)
    for refused in (
        Line("zebra " * 50),
        Line("zebra", "dictated"),
        Line("99"),
        Line("zebra", "command"),
    ):
        assert wren.send(refused).command is None
    wren.say("Never ride a zebra", "back", "Never paint a zebra")
    wren.restart()
    wren.say("Find a quagga", "no")
    assert not {"zebra", "quagga"} & set(everything(wren).replace("'", " ").split())
    reply = wren.say("settle", "yes")
    assert [slip.kind for slip in reply.slips] == ["sealed-binding", "sealed-escape"]
    wren.say(
        "status",
        "read my binding",
        "read my deals",
        "read my character",
        "check binding one",
        "quick fight",
        "end fight",
        "skip",
    )
    assert "zebra" not in everything(wren)
    assert "Never paint a zebra" in wren.say("reveal binding", "yes").say
    assert "quagga" not in everything(wren)
    assert "Find a quagga" in wren.say("obey", "escape clause", "yes").say


def test_a_gm_may_choose_by_number_and_add_the_escape_clause_later(player):
    player.folders.prepared.mkdir()
    (player.folders.prepared / "bindings.txt").write_text(
        "Mine\r\n1. No okapi\r\n\r\n2) No tapir\r\n", "utf-16"
    )
    player.say("table mode", "desperate deal", "skip", "skip", "number two", "skip", "yes")
    player.say("escape clause", "8", "yes", "print prepared lists")
    assert "tapir" not in everything(player)
    vault = player.play.store.vault
    assert (vault.open(1).text, vault.open(2).text) == ("No tapir", "Catch the patron in a lie.")


def test_a_misnumbered_list_is_refused_without_quoting_it(player):
    player.folders.prepared.mkdir()
    path = player.folders.prepared / "bindings.txt"
    path.write_text("1. No okapi\n3. No tapir\n")
    say = player.say("table mode", "desperate deal", "The Lodger", "A room").say
    assert "bindings.txt, line 2" in say
    assert "tapir" not in say
    path.unlink()
    assert player.say("settle").asks.key == "binding"
