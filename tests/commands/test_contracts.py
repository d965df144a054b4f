import pytest

from kiosk.common.config import Settings
from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.common.english import asset

PATRON = "The Ferryman's Widow"
BEATEN = [1, 1, 6]  # a Grey roll that wakes the Arbiter


def pool(player):
    (grant,) = (c for c in player.say("roll").asks.choices if c.value == "grant")
    player.say("cancel")
    return grant.note.split(":")[0]


def test_creation_has_six_steps_with_suggestions_and_can_be_filled_in_later(player):
    player.say("new character")
    asked = []
    while question := player.reply.asks:
        assert question.choices
        asked.append((question.key, player.reply.card.title[-6:]))
        player.say("skip")
    keys = ["patron", "domain", "grant", "binding", "grey", "skills", "name"]
    assert asked == [(key, f"{n} of 6") for key, n in zip(keys, "1123456", strict=True)]
    player.say("edit contract", "binding", "Never run", "edit character", "name", "Ode")
    assert (player.hero.name, player.hero.contracts[0].binding) == ("Ode", "Never run")


def test_every_starter_is_whole(player):
    starters = asset("starters.toml")["starters"]
    assert len(starters) >= 6
    for n, starter in enumerate(starters, 1):
        player.say("pick character", str(n))
        (contract,) = player.hero.contracts
        assert player.hero.name == starter["name"]
        assert contract.grant.count(";") in (2, 3)
        assert player.hero.skills.count(",") == 2
        assert contract.binding
        assert contract.grey


def test_with_no_character_a_reckoning_changes_no_pool(player):
    reply = player.say("roll binding", dice=[6, 6])
    assert (reply.result["outcome"], reply.result["reckoning"], reply.asks) == (
        "critical",
        "severance",
        None,
    )
    assert len(player.say("roll grant", dice=[1, 1, 1]).result["dice"]) == 3


def test_the_odds_show_while_a_roll_is_chosen(wren):
    notes = {choice.value: choice.note for choice in wren.say("roll").asks.choices}
    assert notes["grant"] == "Three dice: critical 42.1%, success 28.2%, partial 29.6%"
    assert notes["grey"].endswith("Reckoning 25.5%")
    dire = wren.say("binding").asks.choices[2]
    assert dire.note == "One die: partial 50%, failure 50%, Reckoning 100%"


def test_tithes_and_frayings_stack_and_clear_one_by_one(wren):
    assert "harshest" in wren.say("roll grey", dice=[*BEATEN, 3]).asks.prompt
    wren.say("My boat", "roll grey", "skip", "roll binding", "Say sorry", dice=[*BEATEN, 4, 6, 5])
    wren.restart()
    assert wren.reply.status_bar.owed == ("Tithe ×2", "Fraying", "1 to settle")
    reply = wren.say("roll grant", dice=[1])
    assert reply.result["outcome"] == "failure"
    assert "One die: two Tithes are unpaid and your Grant is Frayed." in reply.say
    assert len(wren.say("roll mundane", dice=[2, 2]).result["dice"]) == 2
    assert "My boat" in wren.say("read my debts").say
    wren.say("pay tithe", "2")
    assert (pool(wren), wren.campaign.matters) == ("One die (Tithe −1, Fraying −1)", [])
    wren.say("make amends")
    assert pool(wren) == "Two dice (Tithe −1)"
    wren.say("pay tithe")
    assert pool(wren) == "Three dice"


def test_a_narrowing_may_wait_and_keeps_the_old_wording(wren):
    old = wren.hero.contracts[0].grey
    wren.say("roll grey", "skip", dice=[*BEATEN, 1])
    assert "must change" in wren.say("settle", old).say
    wren.say("Only coin is a fare.")
    assert wren.say("read my grey").say == f"{PATRON}: Only coin is a fare."
    assert old in wren.say("contract history").say
    assert old in wren.markdown.split("History:")[1]


def test_severance_ends_the_contract_and_its_debts(wren):
    wren.say("roll grey", "skip", "roll binding", "Wet footprints", dice=[*BEATEN, 3, 1, 6])
    assert [(mark.kind, mark.words) for mark in wren.hero.marks] == [("scar", "Wet footprints")]
    assert wren.reply.status_bar.owed == ()
    for phrase in ("roll grant", "roll grey"):
        assert "Severed" in wren.say(phrase).say
    wren.say("new contract", "The Auditor")
    assert "what anyone owes" in wren.say("skip").asks.choices[0].label
    wren.skip_all()
    assert pool(wren) == "Three dice"


def test_striking_a_roll_takes_back_its_reckoning(wren):
    wren.say("roll binding", "undo", "yes", dice=[1, 6])
    assert (wren.hero.contracts[0].ended, wren.hero.marks, wren.campaign.matters) == (None, [], [])
    assert [entry["struck"] for entry in wren.exported["journal"]] == [False, True, True]


def test_each_contract_and_character_is_tracked_apart(wren):
    wren.say("new contract", "The Tide")
    wren.skip_all()
    wren.say("roll binding", "the tide", "skip", dice=[2, 5])
    assert len(wren.say("roll grant", "1", dice=[1, 2, 3]).result["dice"]) == 3
    assert len(wren.say("roll grant", "2", dice=[1, 2]).result["dice"]) == 2
    wren.say("play as tobias", "roll grant", dice=[1, 2, 3])
    assert "Fraying" in wren.say("switch character").say
    assert wren.say("switch to character two").status_bar.character == "Tobias"
    assert wren.say("retire character", "yes").status_bar.character == "Wren"


@pytest.mark.parametrize(
    ("terms", "order"), [("wider grant", "grant binding"), ("looser binding", "binding grant")]
)
def test_renegotiation_has_its_price(wren, terms, order):
    first, second = order.split()
    before = wren.hero.contracts[0]
    assert wren.say("renegotiate", terms).asks.key == first
    assert wren.say("The gain").asks.key == second
    wren.say("skip")
    assert wren.hero.contracts[0] == before
    wren.say("settle", "The price")
    after = wren.hero.contracts[0]
    assert (getattr(after, first), getattr(after, second)) == ("The gain", "The price")


def test_a_new_grey_clause_waits_for_its_tithe(wren):
    wren.say("renegotiate", "new grey", "A song is a fare.", "My oars")
    assert "song" not in wren.hero.contracts[0].grey
    wren.say("pay tithe")
    assert wren.hero.contracts[0].grey.endswith("gives it. A song is a fare.")


def test_one_of_two_characters_bindings_must_break(wren):
    assert "two known Bindings" in wren.say("bindings conflict").say
    reply = wren.say("play as tobias", "bindings conflict", "2", dice=[5])
    assert reply.result == {"reckoning": "fraying"}
    assert [len(each.contracts[0].debts) for each in wren.campaign.characters] == [1, 0]


def test_a_gm_may_choose_the_reckoning_or_roll_it(wren):
    reply = wren.say("table mode", "roll binding", dice=[4])
    assert (reply.result["reckoning"], reply.result["reckoning_due"]) == (None, True)
    assert "harshest" not in wren.say("tithe").asks.prompt
    assert wren.say("skip", "reckoning", "roll", dice=[5]).result == {"reckoning": "fraying"}
    assert [debt.kind for debt in wren.hero.contracts[0].debts] == ["tithe", "fraying"]


def test_the_oracle_rules_on_the_grant(wren):
    assert (
        wren.say("is this within my grant?", "unlikely", dice=[5]).offers[0].phrase == "roll grant"
    )
    assert (
        wren.say("is this within my grant?", "unlikely", dice=[4]).offers[0].phrase == "roll grey"
    )


def test_house_rules_belong_to_the_campaign(player):
    assert player.say("roll dire mundane", dice=[3, 1]).result["outcome"] == "partial"
    assert (
        player.say("house rules", "plain ones", "again", dice=[3, 1]).result["outcome"] == "failure"
    )
    assert (
        player.say("new campaign", "skip", "roll mundane", dice=[1, 1]).result["outcome"]
        == "partial"
    )


@pytest.mark.parametrize("die", [1, 3, 5, 6])
def test_a_reckoning_notice_prints_once_it_has_its_words(wren, die):
    wren.settings = Settings(printer=PrinterSettings(automatic=("reckoning",)))
    wren.restart()
    reply = wren.say("reckoning", dice=[die])
    assert (reply.slips, reply.status_bar.owed.count("1 to settle")) == ((), 0)
    (notice,) = wren.say("A year of silence").slips
    assert "A year of silence" in [row.text for row in notice.card.rows]


@pytest.mark.parametrize(("die", "line"), [(3, "edit tithe"), (5, "reword the amends")])
def test_a_debt_is_reworded_and_still_owed(wren, die, line):
    wren.say("reckoning", "A lock of hare", line, "A lock of hair", dice=[die])
    assert [each.terms for each in wren.hero.contracts[0].debts] == ["A lock of hair"]
