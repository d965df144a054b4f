"""Several characters at a table, and a quick melee."""

import pytest

from kiosk.messages.request import Line


@pytest.fixture
def table(player):
    player.say("table mode", "play as wren", "play as tobias", "play as silas", "play as nadia")
    return player


def called(player, name):
    return next(each for each in player.campaign.characters if each.name == name)


def stances(player):
    return " ".join(each.stance[0] for each in player.campaign.fight.fighters)


@pytest.fixture
def melee(table):
    table.say("melee against three guards", "Get out", "Stop them")
    return table


def test_the_party_is_listed_and_is_home(table):
    reply = table.say("party")
    assert [each["name"] for each in reply.result["characters"]] == [
        "Wren",
        "Tobias",
        "Silas",
        "Nadia",
    ]
    assert table.say("home").card.party == reply.card.party
    assert "You may not tell a lie" in table.screen


def test_whatever_is_done_by_name_leaves_the_active_character(table):
    result = table.say("wren rolls hard grant", dice=[6, 1, 1]).result
    assert (result["character"], result["outcome"]) == ("Wren", "success")
    table.say("Tobias takes a reckoning", "tithe", "A ledger")
    assert "A ledger" in table.say("what does Tobias owe").say
    assert len(table.say("Tobias rolls grant", dice=[1, 2]).result["dice"]) == 2
    assert "tell a lie" in table.say("read Tobias's binding").say
    assert table.reply.card.title == "Tobias's Binding"
    assert table.say("read Silas").card.verdict == "Silas"
    assert table.say("how is Tobias").result["tithes"] == 1
    assert "has no Tithe" in table.say("pay tithe").say
    table.say("Tobias pays his tithe")
    assert not called(table, "Tobias").contracts[0].debts
    table.say("undo", "Wren is bloodied")
    assert called(table, "Tobias").contracts[0].debts
    assert called(table, "Wren").track.wounds == 1
    table.say("act for Silas", "edit the character", "skills", "Baking")
    assert called(table, "Silas").skills == "Baking"
    assert table.hero.name == "Nadia"


@pytest.mark.parametrize(
    ("line", "dice", "outcome"),
    [
        ("wren and tobias roll together", {"Wren": [1, 2], "Tobias": [5, 1]}, "success"),
        ("Tobias and Wren roll together", {"Tobias": [1, 1], "Wren": [1, 1]}, "partial"),
        (
            "Silas with his grant, Wren and Nadia roll together, it's hard",
            {"Silas": [6, 2, 3], "Wren": [1, 1], "Nadia": [2, 2]},
            "success",
        ),
        ("wren and silas roll grant together", {"Wren": [1, 2, 3], "Silas": [6, 1, 1]}, "critical"),
        ("wren and silas roll together minus one", {"Wren": [1], "Silas": [1]}, "partial"),
        (
            "we all roll together",
            dict.fromkeys(("Wren", "Tobias", "Silas", "Nadia"), (2, 3)),
            "partial",
        ),
    ],
)
def test_a_group_roll(table, line, dice, outcome):
    reply = table.say(line, dice=[die for each in dice.values() for die in each])
    assert (reply.command, reply.asks, reply.result["outcome"]) == ("group roll", None, outcome)
    assert list(reply.result["dice"].items()) == [(name, [*each]) for name, each in dice.items()]


def test_a_group_has_no_grey_and_a_breach_is_still_reckoned(table):
    assert "no Grey" in table.say("wren with her grey and tobias roll together").say
    assert "only once" in table.say("wren and wren roll together").say
    reply = table.say("wren against her binding and tobias roll together", dice=[6, 1, 1])
    assert (reply.result["reckonings"], reply.asks.key) == ({"Wren": None}, "choice")
    table.say("fraying", "Row for free")
    assert called(table, "Wren").contracts[0].debts[0].terms == "Row for free"


def test_the_recap_and_the_session_slip_leave_nobody_out(table):
    for name in ("Wren", "Tobias", "Silas"):
        table.say(f"{name} takes a reckoning", "tithe", f"The price of {name} " + "and more " * 20)
    table.say("new scene at " + "a long road " * 9, "close the scene, " + "much was lost " * 9)
    assert table.say("previously").say.count("Tithe") == 3
    table.say("end session", "print that")
    rows = {row.label: row.text for row in table.reply.slips[0].card.rows}
    assert "The price of Tobias" in rows["Tobias"]
    assert "The Pale Advocate" in rows["Nadia"]


def test_leaving_a_contract_has_a_price_and_no_scar(table):
    table.say(
        "Wren takes a reckoning", "tithe", "skip", "Wren leaves her contract", "Her voice", "yes"
    )
    wren = called(table, "Wren")
    assert (wren.contracts[0].ended, table.campaign.matters) == ("left", [])
    assert [(each.kind, each.words) for each in wren.marks] == [("price", "Her voice")]
    assert "no living Grant" in table.say("wren rolls grant").say
    assert "Her voice" in table.markdown


def test_a_lasting_grant_rolls_three_dice_and_has_no_grey(wren):
    wren.deal(hidden=1)
    wren.say("lasting grant: Walk through walls")
    assert wren.say("roll grant").asks.key == "contract"
    assert wren.say("two", dice=[1, 2, 5]).result["outcome"] == "success"
    assert wren.say("roll grey", dice=[3, 3, 1]).asks is None
    assert "Walk through walls" in wren.say("read my grant").say


def test_saved_foes_bring_their_pool_and_binding(table):
    table.say("save foe: Bog witch", "empowered", "Cannot cross salt")
    table.say(
        "melee", "without Silas", "all", "two bog witches and a hound", "mundane", "Flee", "Feed"
    )
    fighters = table.campaign.fight.fighters
    assert [(f.name, f.action, f.binding, f.stakes) for f in fighters[2:]] == [
        ("Nadia", "mundane", "", "Flee"),
        ("Bog witch", "grant", "Cannot cross salt", "Feed"),
        ("Bog witch 2", "grant", "Cannot cross salt", "Feed"),
        ("Hound", "mundane", "", "Feed"),
    ]
    table.say("two more hounds arrive")
    assert [each.name for each in table.campaign.fight.fighters[-2:]] == ["Hound 2", "Hound 3"]


def test_too_many_foes_are_asked_for_again(table):
    reply = table.say("melee", "all", "nine guards")
    assert (reply.asks.key, table.campaign.fight) == ("foes", None)
    assert "1 to 8" in reply.say


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Wren holds, Tobias maneuvers, Silas shields Wren and the guards hold", "h m s p h h h"),
        ("wren holds tobias maneuvers guard two holds", "h m p p p h p"),
        ("everyone holds, Nadia presses", "h h h p h h h"),
        ("we all maneuver and the enemies hold", "m m m m h h h"),
        (", ".join(f"fighter {n} holds" for n in range(1, 8)), "h h h h h h h"),
    ],
)
def test_all_stances_in_one_sentence(melee, line, wanted):
    assert melee.say(line).asks is None
    assert stances(melee) == wanted


def test_a_side_that_keeps_its_stance_does_not_deny_the_others_changes(melee):
    said = melee.say("Wren holds, Tobias maneuvers and the guards press").speech
    assert said.endswith("Guard 3 go on as before.")
    assert "Nobody" not in said


def test_a_line_of_too_many_commands_does_none(melee):
    reply = melee.send(Line(", ".join(f"fighter {n % 7 + 1} holds" for n in range(14))))
    assert (reply.command, stances(melee)) == (None, "p p p p p p p")
    assert "13 commands" in reply.say


def test_one_pass_sets_stances_and_pools(melee):
    reply = melee.say("stances", "pool", "grant")
    assert (reply.card.board.acting, reply.card.board.fighters[0].pool) == (1, 3)
    reply = melee.say("hold", "shield", "Wren", "skip", "done")
    assert (stances(melee), reply.asks) == ("h s p p p p p", None)
    assert reply.say == "Wren holds: Grant. Tobias shields Wren."


def test_each_clash_says_why(melee):
    melee.say("Wren uses grey", "Tobias maneuvers", "guard three holds")
    reply = melee.say("exchange", dice=[3, 1, 5, 4, 1, 5, 1, 2, 1, 3, 3, 1, 3, 1])
    assert [(each.verdict, each.why) for each in reply.card.board.blows] == [
        ("Guard beats Nadia", "Nadia is Bloodied: a Pyrrhic Press marks one stage."),
        ("Guard ties with Wren", "Guard is Bloodied, Wren is Bloodied: a tie wounds both."),
        ("Tobias beats Guard 2", "No Wound: a win in Maneuver gives Advantage."),
        ("Silas beats Guard 3", "Guard 3 is Bloodied: a Costly Press into Hold marks one stage."),
        ("A Reckoning for Wren", "The Arbiter Die's 5 beats their 3."),
    ]
    assert "Nadia is Bloodied" in reply.say
    assert len(reply.say.split()) <= 40
    rest = melee.say("more").say + melee.say("more").say
    assert "A tie wounds both" in rest


@pytest.mark.parametrize(
    "line",
    [
        "Marigold uses her healing Grant on Tobias",
        "Marigold heals Tobias with her Grant",
        "Marigold patches Tobias up with a healing grant",
    ],
)
def test_the_healer_is_whoever_is_named_first(player, line):
    player.say("table mode", "play as marigold", "play as tobias", "Tobias is staggered")
    assert player.say(line, dice=[6, 6, 6]).result["character"] == "Marigold"
    assert [each.track.wounds for each in player.campaign.cast] == [0, 1]
